package io.sluice.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.luben.zstd.ZstdInputStream;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.FileOptions;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.SluiceException;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.data.Row;
import io.sluice.expr.Expr;
import io.sluice.spi.Cluster;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.Plugins;
import io.sluice.spi.Writer;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every {@link Writer} must do. It is found as users find it, so it must be listed in {@code META-INF/services}. An
 * {@link EncodingWriter} is also checked with shards, partitions, resume, compression and a cluster. Each of its files is
 * then given to {@link #readBack} alone and uncompressed, so Sluice needs no reader of the format.
 *
 * <pre>{@code
 * class MyWriterTest extends WriterContract {
 *     protected String writer() { return "mine"; }
 *     protected List<Row> readBack(Path file) throws IOException { return parse(Files.readString(file)); }
 * }
 * }</pre>
 */
public abstract class WriterContract {
    private static final int ROWS = 40;

    private Path folder;
    private WatchedFolder watched;

    /** The writer's name. */
    protected abstract String writer();

    /** The rows of an output, best read by other code than the writer's. */
    protected abstract List<Row> readBack(Path output) throws IOException;

    /** The name to write to. A folder's ends in a slash. */
    protected String output() {
        return "out" + Plugins.load().writer(writer()).extensions().get(0);
    }

    protected List<Setting> settings() {
        return List.of();
    }

    /** Row number {@code n} of the data to write: a map, record or {@link Row} that {@link #readBack} gives again. */
    protected Object row(long n) {
        return new Sample(n, n % 3 == 0 ? null : "größe \"" + n + "\"\n", n + 0.5, List.of(n, -n));
    }

    /** The column of {@link #row} to partition by: a string, integer, boolean or date. By default the first. */
    protected String partitionColumn() {
        return rows(0).schema().field(0).name();
    }

    private record Sample(long id, @Nullable String text, double score, List<Long> pair) {}

    @BeforeEach
    final void watch(@TempDir Path empty) {
        folder = empty;
        watched = new WatchedFolder(folder);
    }

    @AfterEach
    final void leavesNothingOpen() {
        try (WatchedFolder closing = watched) {
            Contracts.assertNothingLeaked(closing);
        }
    }

    private Pipeline rows(long first) {
        return Sluice.fromRows(
                LongStream.range(first, first + ROWS).mapToObj(this::row).toList());
    }

    @CanIgnoreReturnValue
    private WriteResult write(Pipeline rows, Setting... more) {
        return writeTo(output(), rows, more);
    }

    @CanIgnoreReturnValue
    private WriteResult writeTo(String output, Pipeline rows, Setting... more) {
        return rows.writeAs(writer(), watched.url(output), settingsWith(more));
    }

    private Setting[] settingsWith(Setting... more) {
        return Stream.concat(settings().stream(), Stream.of(more)).toArray(Setting[]::new);
    }

    private List<Row> stored() throws IOException {
        return readBack(folder.resolve(output()));
    }

    @Test
    final void describesItself() {
        Writer writer = Plugins.load().writer(writer());
        Contracts.assertWellDescribed(writer, writer.commonOptions());
    }

    @Test
    final void writesEveryRowInOrder() throws IOException {
        WriteResult result = write(rows(0));
        assertThat(stored()).isEqualTo(rows(0).materialize());
        assertThat(result.rows()).isEqualTo(ROWS);
        assertThat(result.files()).isNotEmpty();
    }

    @Test
    final void writesNoRows() throws IOException {
        assertThat(write(rows(0).filter(Expr.lit(false))).rows()).isZero();
        assertThat(stored()).isEmpty();
    }

    @Test
    final void bytesDoNotDependOnWorkers() throws IOException {
        write(rows(0).workers(1));
        Map<String, String> alone = Contracts.contentsOf(folder);
        write(rows(0).workers(4), WriteOptions.overwrite());
        assertThat(Contracts.contentsOf(folder)).isEqualTo(alone);
    }

    @Test
    final void replacesAnOutputOnlyWhenAsked() throws IOException {
        write(rows(0));
        assertThatThrownBy(() -> write(rows(ROWS)))
                .isInstanceOf(SluiceException.class)
                .hasMessageContaining("overwrite");
        assertThat(stored()).isEqualTo(rows(0).materialize());
        write(rows(ROWS), WriteOptions.overwrite());
        assertThat(stored()).isEqualTo(rows(ROWS).materialize());
    }

    @Test
    final void failingInputLeavesTheOldOutputAndNothingElse() throws IOException {
        write(rows(0));
        Map<String, String> before = Contracts.contentsOf(folder);
        Pipeline failing = rows(ROWS).filter(row -> {
            throw new DataException("the input broke");
        });
        assertThatThrownBy(() -> write(failing, WriteOptions.overwrite())).hasMessageContaining("the input broke");
        assertThat(Contracts.contentsOf(folder)).isEqualTo(before);
    }

    @Test
    final void aFailureAtAnyStorageCallLeavesTheOldOutputOrTheNew() throws IOException {
        List<Row> older = rows(0).materialize();
        List<Row> newer = rows(ROWS).materialize();
        boolean hasFailed = true;
        for (int call = 0; hasFailed; call++) {
            watched.beforeEachCall(name -> {});
            write(rows(0), WriteOptions.overwrite());
            BooleanSupplier failure = watched.failCall(call);
            try {
                write(rows(ROWS).workers(1), WriteOptions.overwrite());
                assertThat(stored()).as("after a write that succeeded").isEqualTo(newer);
            } catch (SluiceException reported) {
                assertThat(reported).hasMessageContaining("injected failure");
                assertThat(stored()).as("after: %s", reported.getMessage()).isIn(older, newer);
            }
            Contracts.assertNothingLeaked(watched);
            hasFailed = failure.getAsBoolean();
            assertThat(hasFailed || call > 0)
                    .as("the writer goes through the output's storage")
                    .isTrue();
        }
    }

    private EncodingWriter encoder() {
        Writer writer = Plugins.load().writer(writer());
        assumeTrue(writer instanceof EncodingWriter, "it is no encoder");
        return (EncodingWriter) writer;
    }

    /** The rows of each file of a result. */
    private List<List<Row>> filesOf(WriteResult result) throws IOException {
        List<List<Row>> files = new ArrayList<>();
        for (String file : result.files()) {
            files.add(readBack(Path.of(file)));
        }
        return files;
    }

    @Test
    final void anEncoderWritesShards() throws IOException {
        String extension = encoder().extensions().get(0);

        WriteResult result = writeTo("shards/", rows(0), FileOptions.shardSize(15));

        assertThat(result.files()).allMatch(file -> file.endsWith(extension)).isSorted();
        assertThat(filesOf(result)).isEqualTo(Lists.partition(rows(0).materialize(), 15));
    }

    @Test
    final void anEncoderWritesPartitions() throws IOException {
        EncodingWriter unused = encoder();
        String key = partitionColumn();
        List<Row> whole = rows(0).materialize();

        WriteResult result = writeTo("parts/", rows(0), FileOptions.partitionBy(key), FileOptions.shardSize(ROWS));

        List<List<Row>> files = filesOf(result);
        boolean keepsKey = files.get(0).get(0).schema().indexOf(key) >= 0;
        List<Row> stored = keepsKey ? whole : rows(0).drop(key).materialize();
        Map<@Nullable Object, List<Row>> byKey = new HashMap<>();
        for (int row = 0; row < ROWS; row++) {
            byKey.computeIfAbsent(whole.get(row).get(key), value -> new ArrayList<>())
                    .add(stored.get(row));
        }
        assertThat(files).containsExactlyInAnyOrderElementsOf(byKey.values());
        assertThat(result.files().stream().map(file -> Path.of(file).getParent()))
                .doesNotHaveDuplicates()
                .allMatch(partition -> String.valueOf(partition).contains("="));
    }

    @Test
    final void anEncoderResumesAfterAFailureWithTheBytesOfAnUnbrokenRun() throws IOException {
        EncodingWriter unused = encoder();
        Setting[] resuming = {FileOptions.shardSize(10), FileOptions.resume()};
        AtomicInteger created = new AtomicInteger();
        AtomicInteger failing = new AtomicInteger();
        watched.beforeEachCall(call -> {
            if (call.equals("Staging.create") && created.incrementAndGet() == failing.get()) {
                throw new IOException("injected failure");
            }
        });
        writeTo("unbroken/", rows(0), resuming);
        int filesOfAWholeRun = created.getAndSet(0);
        failing.set(3);
        assertThatThrownBy(() -> writeTo("resumed/", rows(0), resuming)).hasMessageContaining("injected failure");
        assertThat(folder.resolve("resumed")).doesNotExist();

        created.set(0);
        failing.set(0);
        writeTo("resumed/", rows(0), resuming);

        assertThat(created).as("files written, with two shards kept").hasValue(filesOfAWholeRun - 2);
        assertThat(Contracts.contentsOf(folder.resolve("resumed")))
                .isEqualTo(Contracts.contentsOf(folder.resolve("unbroken")));
    }

    @Test
    final void anEncoderIsCompressedByASuffixUnlessItCompressesItself() throws IOException {
        EncodingWriter encoder = encoder();
        String extension = encoder.extensions().get(0);
        for (String suffix : List.of(".gz", ".zst")) {
            String name = "packed" + extension + suffix;
            if (encoder.compressesItself()) {
                assertThatThrownBy(() -> writeTo(name, rows(0))).hasMessageContaining(suffix);
                continue;
            }
            String output = name + (output().endsWith("/") ? "/" : "");
            List<Row> found = new ArrayList<>();
            for (String file : writeTo(output, rows(0)).files()) {
                assertThat(file).endsWith(extension + suffix);
                Path plain = folder.resolve("plain" + extension);
                try (InputStream stored = Files.newInputStream(Path.of(file));
                        InputStream in =
                                suffix.equals(".gz") ? new GZIPInputStream(stored) : new ZstdInputStream(stored)) {
                    Files.write(plain, in.readAllBytes());
                }
                found.addAll(readBack(plain));
            }
            assertThat(found).isEqualTo(rows(0).materialize());
        }
    }

    @Test
    final void anEncoderRunsOnACluster() throws IOException {
        String output = folder + "/cluster" + encoder().extensions().get(0) + "/";

        // Rows in memory cannot be shipped, so only the receipts are.
        Cluster cluster = new Cluster() {
            @Override
            public <T extends Serializable> List<T> run(int count, Cluster.Task<T> task) {
                List<T> results = new ArrayList<>();
                try {
                    for (int number = 0; number < count; number++) {
                        results.add(task.run(number));
                        results.set(number, Shipping.copyOf(task.run(number)));
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                return results;
            }
        };

        WriteResult result = rows(0).writeOn(cluster, output, settingsWith(FileOptions.shardSize(15)));

        assertThat(filesOf(result)).isEqualTo(Lists.partition(rows(0).materialize(), 15));
    }
}
