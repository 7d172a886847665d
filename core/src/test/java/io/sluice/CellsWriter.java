package io.sluice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.sluice.data.Block;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.WriteRequest;
import java.util.List;

/** An encoder as a stranger would write it, of the format that {@link CellsReader} reads. */
public final class CellsWriter implements EncodingWriter {
    /** It is written as 0, so that a round trip has something to find. */
    static final String UNLUCKY = "13";

    @Override
    public String name() {
        return "csv";
    }

    @Override
    public List<String> extensions() {
        return List.of(".csv");
    }

    @Override
    public OutputFormat format(WriteRequest request) {
        return (schema, out) -> {
            out.write((String.join(",", schema.names()) + "\n").getBytes(UTF_8));
            return FileEncoder.ofRows(out, request.workers(), CellsWriter::linesOf);
        };
    }

    private static byte[] linesOf(Block block) {
        StringBuilder lines = new StringBuilder();
        for (int row = 0; row < block.rowCount(); row++) {
            int at = row;
            lines.append(block.columns().stream()
                    .map(column -> column.text(at).equals(UNLUCKY) ? "0" : column.text(at))
                    .collect(joining(",", "", "\n")));
        }
        return lines.toString().getBytes(UTF_8);
    }
}
