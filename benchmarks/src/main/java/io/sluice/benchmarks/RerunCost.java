package io.sluice.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.sluice.Sluice;
import io.sluice.WriteResult;
import io.sluice.lens.ChunkStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Times poses into a Rerun recording against the same into stored chunks, and fails if that takes over 1.5 times as
 * long. The argument is the number of rows, ten million by default.
 */
public final class RerunCost {
    private static final int ROUNDS = 5;
    private static final double MOST = 1.5;

    private RerunCost() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("rerun-cost");
        List<Double> stored = new ArrayList<>();
        List<Double> recorded = new ArrayList<>();
        try {
            Poses.write(folder.resolve("poses.parquet"), args.length == 0 ? 10_000_000 : Integer.parseInt(args[0]));
            ChunkStream poses = Poses.chunksOf(Sluice.readParquet(folder.resolve("poses.parquet")));
            for (int round = 0; round <= ROUNDS; round++) {
                stored.add(seconds(poses, folder.resolve("chunks")));
                recorded.add(seconds(poses, folder.resolve("poses.rrd")));
            }
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        double ratio = median(recorded) / median(stored);
        System.out.printf(
                Locale.ROOT,
                "stored chunks %.2f s, .rrd %.2f s, ratio %.2f (at most %.1f)%n",
                median(stored),
                median(recorded),
                ratio,
                MOST);
        System.exit(ratio <= MOST ? 0 : 1);
    }

    private static double seconds(ChunkStream poses, Path output) throws IOException {
        long started = System.nanoTime();
        WriteResult result = poses.write(output.toString());
        double seconds = (System.nanoTime() - started) / 1e9;
        System.out.printf(
                Locale.ROOT,
                "%s: %d rows, %d bytes, %.2f s%n",
                output.getFileName(),
                result.rows(),
                result.bytes(),
                seconds);
        MoreFiles.deleteRecursively(output, RecursiveDeleteOption.ALLOW_INSECURE);
        return seconds;
    }

    /** Without the first round, which warms up. */
    private static double median(List<Double> times) {
        return times.stream().skip(1).sorted().toList().get(ROUNDS / 2);
    }
}
