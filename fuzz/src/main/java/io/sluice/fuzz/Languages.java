package io.sluice.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.lens.Mapping;
import io.sluice.lens.Selector;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Parses what users type, and runs it on a small table. */
final class Languages {
    private static final Type POINT = Type.parse("struct<x: float64, y: int32, tags: list<string>>");
    private static final Column POINTS = Column.of(
            Type.struct(Field.of("p", Type.list(POINT)), Field.of("s", Type.STRING)),
            List.of(Map.of("p", List.of(point(0.5), point(Double.NaN)), "s", "7"), Map.of()));

    private static final Pipeline TABLE = Sluice.fromRows(List.of(
                    new Sample(
                            Long.MIN_VALUE, -0.0, "né", true, Instant.EPOCH, new BigDecimal("0.01"), 1, 2, List.of()),
                    new Sample(
                            3,
                            Double.NaN,
                            "",
                            false,
                            Instant.ofEpochSecond(1L << 32),
                            BigDecimal.TEN,
                            0,
                            -1,
                            List.of(1.5))))
            .workers(1)
            .listener(Reads.SILENCE);

    private record Sample(
            long n, double x, String s, boolean b, Instant t, BigDecimal d, int pos_x, float pos_y, List<Double> l) {}

    private Languages() {}

    private static Map<String, Object> point(double x) {
        return Map.of("x", x, "y", Integer.MAX_VALUE, "tags", List.of("a"));
    }

    static void filter(byte[] input) {
        Expr expression = Expr.parse(new String(input, UTF_8));
        try (Cursor<Block> blocks = TABLE.withColumn("result", expression).blocks()) {
            blocks.forEachRemaining(Reads::spell);
        }
    }

    static void selector(byte[] input) {
        Selector selector = Selector.parse(new String(input, UTF_8));
        if (!Selector.parse(selector.toString()).toString().equals(selector.toString())) {
            throw new AssertionError(selector + " does not parse back");
        }
        selector.execute(POINTS).ifPresent(result -> result.cells().text(0));
    }

    static void mapping(byte[] input) {
        Mapping.parse(new String(input, UTF_8)).stream(TABLE)
                .listener(Reads.SILENCE)
                .toChunks()
                .forEach(chunk -> Reads.spell(chunk.toBlock()));
    }
}
