package io.sluice.lens.internal.store;

import io.sluice.Flow;
import io.sluice.OptionException;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.lens.ChunkFormat;
import io.sluice.lens.internal.run.ChunkSource;
import io.sluice.lens.internal.step.Need;
import io.sluice.lens.internal.step.Piece;
import io.sluice.lens.internal.step.Shapes;
import io.sluice.spi.Messages;
import io.sluice.spi.Operator;
import io.sluice.spi.Plugins;
import io.sluice.spi.Writer;
import io.sluice.support.bytes.Suffixes;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The chunks in a file of a {@link ChunkFormat}. Only reading it tells their schemas. */
public record FormatSource(ChunkFormat format, String location, List<Setting> settings) implements ChunkSource {
    /**
     * The format that a name asks for, if it is not that of a folder.
     *
     * @throws OptionException naming the module to add, if that of a known format is missing
     */
    public static Optional<ChunkFormat> formatOf(String location) {
        String extension = "." + Suffixes.of(location);
        if (extension.equals(".") || location.endsWith("/")) {
            return Optional.empty();
        }
        Plugins plugins = Plugins.load();
        Stream<Writer> writers =
                extension.equals(".rrd") ? Stream.of(plugins.writer("rerun")) : plugins.writers().stream();
        return writers.filter(writer ->
                        writer instanceof ChunkFormat && writer.extensions().contains(extension))
                .map(ChunkFormat.class::cast)
                .findFirst();
    }

    @Override
    public Shapes shapes() {
        return new Shapes(List.of(), true);
    }

    @Override
    public Flow<Piece> open(long firstRow, Function<ChunkSchema, Need> needs, RunListener listener) {
        String file = Messages.location(location);
        Operator<Chunk, Piece> place = (chunk, output) -> output.accept(new Piece(
                chunk,
                row -> file + ": row " + (row + 1) + " of a chunk of "
                        + chunk.schema().entity()));
        return format.read(location, settings, listener).then(() -> place);
    }
}
