package io.sluice.spi;

import io.sluice.DataException;
import io.sluice.Experimental;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.internal.spi.SourceDescription;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Opens one format. List the class in {@code META-INF/services/io.sluice.spi.Reader}.
 *
 * <pre>{@code
 * public final class FloatsReader implements Reader {
 *     public String name() { return "floats"; }
 *     public List<String> extensions() { return List.of(".f32"); }
 *     public Source open(ReadRequest request) { return Source.ofRows(request, new FloatsFormat()); }
 * }
 * }</pre>
 *
 * <p>{@link AbstractReader} takes the constants in its constructor.
 */
public interface Reader extends Plugin {
    /** How sure a reader is that a file is its own. */
    enum Recognition {
        NO,
        /** The file could be, as any text could be CSV. */
        MAYBE,
        YES
    }

    /** Where the types of a format's values come from. */
    enum Typing {
        /** The files state them. */
        STATED,
        /** Each value is plain text, as in CSV. */
        TEXT,
        /** Each value is JSON. */
        JSON
    }

    /** Unless types are stated, {@code stream(recordClass)} hands a record's types to this reader as {@code dtypes}. */
    default Typing typing() {
        return Typing.STATED;
    }

    /** Lower-case endings such as {@code .csv}. They pick the files of a folder, and the reader for a file. None takes every file. */
    default List<String> extensions() {
        return List.of();
    }

    /**
     * Whether a file's name marks it as this format. Override it if an extension need not come last.
     *
     * @param path in lower case, and without a compression suffix such as {@code .gz}
     */
    default boolean recognizesName(String path) {
        return extensions().stream().anyMatch(path::endsWith);
    }

    /** Judges a file by its first bytes. Called for a file whose name does not settle its format. */
    default Recognition recognizes(Input file) throws IOException {
        return Recognition.NO;
    }

    /** Whether a folder as a whole is a dataset of this format. It is asked before the files in it are looked at. */
    default boolean recognizesFolder(Storage storage, Storage.Entry folder) throws IOException {
        return false;
    }

    /**
     * Opens the inputs for one run. It may read metadata, but must leave no handle open. Several runs may call it at once.
     *
     * @throws DataException if the inputs are not in this format
     */
    Source open(ReadRequest request) throws IOException;

    /** What reads the summary of a folder, if the format has one. Core holds the folder's files to it. */
    default Optional<SummaryReader> summaries(ReadRequest request) {
        return Optional.empty();
    }

    /**
     * Describes the inputs from their metadata, as one tree for each file or one for them all. {@link Pipeline#describe()}
     * calls it. By default that is the schema, the number of files, their size, and the rows if metadata tells them.
     */
    default void describe(ReadRequest request, Consumer<Description> trees) throws IOException {
        trees.accept(SourceDescription.of(name(), request.inputs(), open(request)));
    }

    /**
     * Checks what reading the rows would not, apart from a {@link Manifest}, which core checks. {@link Pipeline#check()} calls it
     * before {@link #open}.
     *
     * @throws DataException naming what does not match; a {@link io.sluice.CheckException} lists several faults
     */
    default void verify(ReadRequest request, Consumer<String> warnings) throws IOException {}

    /** Whether {@link #verify} decodes every value, so that {@link Pipeline#check()} need only count the rows after it. */
    default boolean verifiesValues() {
        return false;
    }

    /**
     * A way to read episodes as a row for each frame, with the columns under the same names.
     *
     * @param defaults settings that yield to the user's
     * @param episodeColumn the column that tells the episodes of one file apart, if the rows have it
     */
    @Experimental
    record AsFrames(List<Setting> defaults, String episodeColumn) {}

    /** How a writer of episodes can have them in steady memory, if it can with these settings. */
    @Experimental
    default Optional<AsFrames> asFrames(Settings given) {
        return Optional.empty();
    }
}
