package io.sluice.spi;

import io.sluice.StorageException;
import io.sluice.internal.storage.AreaStaging;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The private place in which one output is written. Nobody sees it until it is published, and only one writer has it.
 *
 * <p>A file is named by what follows the output's name in its final location: {@link #OUTPUT} for an output that is
 * one file, {@code /a=1/part.parquet} for a file inside a folder, and {@code .metadata.yaml} for a companion beside it.
 *
 * <pre>{@code
 * try (Staging staging = request.stage()) {
 *     Draft file = staging.create(Staging.OUTPUT);
 *     file.write(bytes, 0, bytes.length);
 *     file.seal();
 *     staging.publish(List.of(), "");
 * }
 * }</pre>
 *
 * <p>A new storage need not implement all of this: see {@link StagingArea} and {@link SpooledStaging}.
 */
public interface Staging extends Closeable {
    /** The name of an output that is one file. */
    String OUTPUT = "";

    /**
     * A storage that cannot publish a folder at once puts a file of this name in it first, and deletes or empties that
     * last. A folder is not read while the file has any bytes.
     */
    String UNFINISHED = "_sluice_unfinished";

    /**
     * What a writer may do with what is already there.
     *
     * @param resumes whether the files that the journal vouches for outlast a failure, and are found by the next run
     * @param mayReplace which relative paths an old folder may hold and still be replaced; those of folders end in a slash
     * @param onPublished takes the note of a publication once its files are in place. After a kill, it is the next
     *     run's that is called, so it may see one note twice
     */
    record Terms(boolean overwrites, boolean resumes, Predicate<String> mayReplace, Consumer<String> onPublished) {
        /** The terms for one file with no companion. */
        public static Terms ofFile(boolean overwrites) {
            return new Terms(overwrites, false, path -> false, note -> {});
        }
    }

    /**
     * A whole staging from the four things that only a storage can do. It holds what is there to the terms, now and before
     * publishing, and discards what was not published on closing. It takes no lock, and keeps no journal.
     *
     * @param location as {@link Storage#stage} was given it
     * @throws StorageException if something is there that the terms do not let it replace
     */
    static Staging of(Storage storage, String location, Terms terms, StagingArea area) throws IOException {
        return new AreaStaging(storage, location, terms, area);
    }

    /** The absolute path or URL that the output will have, without a final slash. */
    String location();

    /** Up to so many first bytes of the companion that is beside the output now, if there is one. */
    Optional<byte[]> peek(String companion, int length) throws IOException;

    /** Starts a file. One of this name must not be staged yet. */
    Draft create(String name) throws IOException;

    /** Opens a sealed file afresh. It stays readable even if it is discarded. */
    RandomAccess open(String name) throws IOException;

    /** A location at which a reader finds a sealed file until it is published. */
    String stagedLocation(String name);

    void discard(String name) throws IOException;

    /** A folder, without a final slash, in which other machines may publish files for this output. It is removed on closing. */
    default String scratch() throws IOException {
        throw new IOException("its storage cannot gather files from several machines");
    }

    /** Stages a file from the {@link #scratch()} folder, without its bytes passing through this machine. */
    default void adopt(String name, String location) throws IOException {
        throw new IOException("its storage cannot gather files from several machines");
    }

    /** The lines that an earlier run recorded, if this one resumes it. By default nothing outlasts a run. */
    default List<String> journal() throws IOException {
        return List.of();
    }

    /** Forgets all but the first lines of the journal, and discards all but some files. */
    default void rewind(int lines, Set<String> keptFiles) throws IOException {}

    /** Durably adds a line to the journal, which then vouches for every file sealed so far. */
    default void record(String line) throws IOException {}

    /**
     * Puts the output in place, all at once, and then its companions. If this fails, the old output is there or the new.
     *
     * @param companions every companion that such an output can have: one that is not staged is deleted as stale
     * @param note one line for {@link Terms#onPublished}, or none if it is empty
     */
    void publish(List<String> companions, String note) throws IOException;

    /** Puts one companion in place, and leaves the old output as it is. */
    void publishOnly(String companion) throws IOException;

    /** Removes what was not published, and lets the next writer in. */
    @Override
    void close() throws IOException;
}
