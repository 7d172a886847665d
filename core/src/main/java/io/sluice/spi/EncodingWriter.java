package io.sluice.spi;

import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.Settings;
import io.sluice.WriteOptions;
import io.sluice.internal.datasets.sink.FileSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A writer of a format that is one file. It only encodes. Core adds shards, partitions, file names, compression, resume,
 * the sidecar, the rules for overwriting, and writing on a cluster, with the options of {@link FileOptions}.
 *
 * <pre>{@code
 * public final class LinesWriter implements EncodingWriter {
 *     public String name() { return "lines"; }
 *     public List<String> extensions() { return List.of(".lines"); }
 *
 *     public OutputFormat format(WriteRequest request) {
 *         return (schema, out) -> FileEncoder.ofRows(out, request.workers(), JsonLines::encode);
 *     }
 * }
 * }</pre>
 *
 * <p>List it in {@code META-INF/services/io.sluice.spi.Writer}. Shards get the first of its {@link #extensions()}. An
 * override of {@link #prepare} or {@link #prepareParts} must call the one here.
 */
public interface EncodingWriter extends Writer {
    /** The format for one write, which holds what its files share. It is asked for before any file is touched. */
    OutputFormat format(WriteRequest request);

    /** How one write arranges its rows, and what it keeps beside them. By default rows are stored as they come. */
    default DatasetLayout layout(WriteRequest request) {
        return request::schema;
    }

    /** Whether the format has compression of its own. If not, core compresses whole files, as {@code .gz} or {@code .zst}. */
    default boolean compressesItself() {
        return false;
    }

    /** The format's name in messages, such as {@code JSON Lines}. */
    default String formatName() {
        return name();
    }

    /** The reader of its files, for {@code validateRoundTrip} and {@code append}. */
    default String readerName() {
        return name();
    }

    /** Endings of other formats that its files may have too, as {@code .json} for JSON Lines. They never choose this writer. */
    default List<String> toleratedExtensions() {
        return List.of();
    }

    @Override
    default List<Option<?>> commonOptions() {
        List<Option<?>> options = new ArrayList<>(FileOptions.all());
        if (!compressesItself()) {
            options.addAll(FileOptions.ofCompression());
        }
        options.addAll(WriteOptions.all());
        return options;
    }

    @Override
    default Set<Need> prepare(String output, Settings settings) {
        return FileSink.prepare(this, output, settings);
    }

    @Override
    default void prepareParts(String output, Settings settings) {
        FileSink.prepareParts(output, settings);
    }

    @Override
    default Sink open(WriteRequest request) throws IOException {
        return new FileSink(this, request);
    }
}
