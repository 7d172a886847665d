package io.sluice.spi;

import io.sluice.Cursor;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.WriteOptions;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a user asked a writer for. */
public interface WriteRequest {
    /**
     * Where the rows come from. The digests are the same in every run for as long as what they cover is.
     *
     * @param reader the reader's name
     * @param name the inputs, for messages
     * @param inputsDigest covers each file's location, size and time of change
     * @param optionsDigest covers the reader's settings, but not the pipeline's steps
     */
    record Origin(String reader, String name, String inputsDigest, String optionsDigest) implements Serializable {}

    /**
     * What the pipeline changed of its input. It tells how much of the schema's metadata, which is the first file's, is still true.
     *
     * @param hasInputColumns whether the columns are just those of the input
     * @param hasRowsOfOneFile whether the rows are all those of a single file, in order
     * @param disputedKeys the metadata keys that not all files have with one value
     * @param inputColumns by the name of each column that was neither cast nor computed, the input's column that it is.
     *     It is empty if the input has no metadata
     */
    record Provenance(
            boolean hasInputColumns,
            boolean hasRowsOfOneFile,
            Set<String> disputedKeys,
            Map<String, Field> inputColumns)
            implements Serializable {
        /** For rows none of whose columns is known to be an input's. */
        public Provenance(boolean hasInputColumns, boolean hasRowsOfOneFile, Set<String> disputedKeys) {
            this(hasInputColumns, hasRowsOfOneFile, disputedKeys, Map.of());
        }
    }

    /** The output as it was given. A folder ends in a slash. */
    String output();

    /**
     * Whether a cluster writes the output. Each task then opens a sink for one part, and gives its files names that no other
     * part's have. One more sink takes no part, finds all those files in its staging, and commits.
     */
    default boolean isInParts() {
        return false;
    }

    /** The schema of every block. */
    Schema schema();

    /** By default nothing is known of the input. */
    default Provenance provenance() {
        return new Provenance(false, false, Set.of());
    }

    Origin origin();

    /** The writer's own options, and its {@link Writer#commonOptions()}. */
    Settings settings();

    /** The storage options of the input, for a writer that opens the files that rows name. */
    default Map<String, String> inputStorage() {
        return Map.of();
    }

    /** The run's threads, which the readers share. */
    Workers workers();

    /** Tells the user something. Only the thread that feeds the sink may call this. */
    void warn(String message);

    /** A file that the rows name, such as a video, with the storage options of the input. */
    default Location input(String pathOrUrl) {
        return Location.of(pathOrUrl, inputStorage());
    }

    /** Opens a file that is in the output folder now, by its relative path, to tell whether it may be replaced. */
    default RandomAccess openOld(String name) throws IOException {
        throw new NoSuchFileException(output() + name);
    }

    /** Reads a file with the reader of this name, as to check one at its {@link Staging#stagedLocation}. */
    default Cursor<Block> read(String reader, String location, List<Setting> settings) {
        throw new OptionException("this write cannot read its files back");
    }

    /** Claims the output on its storage. */
    Staging stage(Staging.Terms terms) throws IOException;

    /** Claims an output that is one file, honouring {@code overwrite}. */
    default Staging stage() throws IOException {
        return stage(Staging.Terms.ofFile(settings().get(WriteOptions.OVERWRITE)));
    }
}
