package io.sluice.spi;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.Setting;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.datasets.sink.NestedFiles;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/**
 * A folder of files in any formats, which are published together. It is for a writer that chooses each file's name and
 * columns itself. One thread at a time calls it.
 *
 * <pre>{@code
 * try (Staging staging = request.stage()) {
 *     StagedDataset dataset = StagedDataset.in(staging, request.workers(), request::warn);
 *     StagedDataset.Member frames = dataset.create("/data/frames.parquet", "parquet", schema, List.of());
 *     frames.write(block);
 *     frames.finish();
 *     staging.create("/meta/info.json").write(info, 0, info.length);
 *     return dataset.publish();
 * }
 * }</pre>
 */
public interface StagedDataset {
    /** A file that is being written. Any number may be open. */
    interface Member {
        void write(Block block) throws IOException;

        /** The bytes so far, by which to tell when to start another file. They do not depend on the workers. */
        long size();

        /** Ends the file, and checks it as its format does. */
        @CanIgnoreReturnValue
        EncodedFile finish() throws IOException;
    }

    /** A dataset in the staging of a folder. The caller closes the staging, and may put files of its own in it. */
    static StagedDataset in(Staging staging, Workers workers, Consumer<String> warnings) {
        return new NestedFiles(staging, workers, warnings);
    }

    /**
     * Starts a file.
     *
     * @param name its path in the folder, after a slash. A suffix such as {@code .gz} compresses it
     * @param writer the name of an {@link EncodingWriter}
     * @param settings that writer's options for one file
     */
    Member create(String name, String writer, Schema schema, List<Setting> settings) throws IOException;

    /**
     * Takes in a file that a task of a cluster published below {@link Staging#scratch()}.
     *
     * @param folder where that task's dataset was published
     */
    void adopt(String name, String folder, EncodedFile file) throws IOException;

    /**
     * Publishes all that is staged. The result lists the files that were finished or adopted here, in that order.
     *
     * @throws IllegalStateException if a file is not finished
     */
    WriteResult publish() throws IOException;
}
