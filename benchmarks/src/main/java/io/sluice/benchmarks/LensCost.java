package io.sluice.benchmarks;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Chunk;
import io.sluice.lens.ChunkStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Times grouping and a pose lens against a plain scan of the same columns, and fails if they cost over 1.3 times as much. */
public final class LensCost {
    private static final int ROWS = 10_000_000;
    private static final int WARM_UPS = 2;
    private static final int ROUNDS = 9;
    private static final double MOST = 1.3;

    private LensCost() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("lens-cost");
        Path file = folder.resolve("poses.parquet");
        double ratio;
        try {
            Poses.write(file, ROWS);
            ratio = compare(Sluice.readParquet(file));
        } finally {
            Files.deleteIfExists(file);
            Files.delete(folder);
        }
        System.exit(ratio <= MOST ? 0 : 1);
    }

    private static double compare(Pipeline table) {
        ChunkStream poses = Poses.chunksOf(table);
        List<Double> scans = new ArrayList<>();
        List<Double> lenses = new ArrayList<>();
        for (int round = 0; round < WARM_UPS + ROUNDS; round++) {
            scans.add(seconds(table::blocks, Block::rowCount));
            lenses.add(seconds(poses::iterator, Chunk::rowCount));
        }
        double ratio = median(lenses) / median(scans);
        System.out.printf(
                Locale.ROOT,
                "scan %.3f s, lens %.3f s, ratio %.2f (at most %.1f)%n",
                median(scans),
                median(lenses),
                ratio,
                MOST);
        return ratio;
    }

    private static <T> double seconds(Supplier<Cursor<T>> run, ToIntFunction<T> rowsOf) {
        long started = System.nanoTime();
        long rows = 0;
        try (Cursor<T> cursor = run.get()) {
            while (cursor.hasNext()) {
                rows += rowsOf.applyAsInt(cursor.next());
            }
        }
        if (rows != ROWS) {
            throw new IllegalStateException("saw " + rows + " rows");
        }
        return (System.nanoTime() - started) / 1e9;
    }

    private static double median(List<Double> times) {
        return times.stream().skip(WARM_UPS).sorted().toList().get(ROUNDS / 2);
    }
}
