package io.sluice.cli;

import static io.sluice.ReadOptions.batchSize;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.primitives.Bytes;
import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.SluiceException;
import io.sluice.data.Row;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ManyRunsTest {
    /** {@code -Druns=50000} makes a leak of native memory show in the size of the process. */
    private static final int RUNS = Integer.getInteger("runs", 1_000);

    private static final int ENDINGS = 5;
    private static final Path HANDLES = Path.of("/proc/self/fd");

    @TempDir
    Path dir;

    @Test
    void runsThatFailOrCloseEarlyLeaveNoThreadHandleOrFile() throws IOException {
        assumeTrue(Files.isDirectory(HANDLES));
        Files.createDirectory(dir.resolve("out"));
        // The first round opens the jars.
        endEarly(Formats.values().length * ENDINGS, () -> {});
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        List<String> handles = openFiles();

        // Listed after each run, since a collection would close what was leaked.
        endEarly(RUNS, () -> assertThat(openFiles()).isSubsetOf(handles));

        assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(threads);
        assertThat(dir.resolve("out")).isEmptyDirectory();
    }

    /** Leaves out the system's own files, which the JVM opens now and then. */
    private static List<String> openFiles() {
        List<String> files = new ArrayList<>();
        for (File handle : HANDLES.toFile().listFiles()) {
            try {
                files.add(Files.readSymbolicLink(handle.toPath()).toString());
            } catch (IOException closed) {
                // Such as the one that listed the others.
            }
        }
        files.removeIf(file -> file.startsWith("/proc/") || file.startsWith("/sys/"));
        return files;
    }

    private void endEarly(int runs, Runnable afterEach) throws IOException {
        List<Formats> formats = List.of(Formats.values());
        for (int run = 0; run < runs; run++) {
            Formats format = formats.get(run / ENDINGS % formats.size());
            Pipeline rows = format.read(batchSize(1)).workers(3);
            switch (run % ENDINGS) {
                case 0 -> assertThat(rows.take(1)).hasSize(1);
                case 1 -> {
                    try (Cursor<Row> cursor = rows.iterator()) {
                        assertThat(cursor.hasNext()).isTrue();
                    }
                }
                case 2 -> assertThatThrownBy(failing(rows)::materialize).isInstanceOf(CancellationException.class);
                case 3 ->
                    assertThatThrownBy(() -> failing(rows).writeParquet(dir + "/out/rows/"))
                            .isInstanceOf(CancellationException.class);
                default -> {
                    Pipeline broken = format.read(cut(format)).workers(3);
                    assertThatThrownBy(() -> broken.writeParquet(dir + "/out/a.parquet"))
                            .isInstanceOf(SluiceException.class);
                }
            }
            afterEach.run();
        }
    }

    /** Fails at the second row, by when a write has begun, or at the first of an input that has only one. */
    private static Pipeline failing(Pipeline rows) {
        AtomicInteger left = new AtomicInteger(rows.take(2).size());
        return rows.filter(row -> {
            if (left.decrementAndGet() <= 0) {
                throw new CancellationException();
            }
            return true;
        });
    }

    /** The sample, cut off and with an unclosed quote at its end; or nothing, where no such file would be refused. */
    private Path cut(Formats format) throws IOException {
        Path copy = dir.resolve(format + "-" + format.sample().getFileName());
        if (Files.isRegularFile(format.sample()) && format != Formats.FILES && !Files.exists(copy)) {
            byte[] whole = Files.readAllBytes(format.sample());
            Files.write(copy, Bytes.concat(Arrays.copyOf(whole, whole.length * 2 / 3), "\n\"".getBytes(UTF_8)));
        }
        return copy;
    }

    @ParameterizedTest
    @EnumSource
    void onePipelineRunsOnManyThreadsAtOnce(Formats format) throws Exception {
        Pipeline shared = format.read(batchSize(2)).workers(2);
        String expected = shared.materialize().toString();
        List<Callable<String>> runs = new ArrayList<>();
        for (int run = 0; run < 6; run++) {
            Path output = dir.resolve(run + ".parquet");
            runs.add(() -> shared.materialize().toString());
            runs.add(() -> Sluice.read(shared.writeParquet(output).output())
                    .materialize()
                    .toString());
        }

        ExecutorService threads = Executors.newFixedThreadPool(6);
        try {
            for (Future<String> rows : threads.invokeAll(runs)) {
                assertThat(rows.get()).isEqualTo(expected);
            }
        } finally {
            threads.shutdown();
        }
    }
}
