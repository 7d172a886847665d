package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.internal.storage.Listing;
import io.sluice.internal.storage.Pipes;
import io.sluice.internal.storage.Storages;
import io.sluice.spi.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Appending to a folder, and the writer that rows are pushed to. */
class AppendTest {
    private record Item(long n, String kind) {}

    @TempDir
    Path dir;

    private String out() {
        return dir + "/out.csv/";
    }

    private static Pipeline items(int from, int to) {
        return Sluice.fromRows(
                Item.class,
                IntStream.range(from, to)
                        .mapToObj(n -> new Item(n, "k" + n % 2))
                        .toList());
    }

    private List<Long> numbers() {
        return Sluice.read(out()).stream().map(row -> row.getLong("n")).toList();
    }

    private List<String> files() throws IOException {
        try (Stream<Path> paths = Files.walk(dir)) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> dir.relativize(path).toString())
                    .sorted()
                    .toList();
        }
    }

    @Test
    void shardsFollowTheOldOnesAndTheSidecarStaysTrue() throws IOException {
        items(0, 2).write(out(), FileOptions.append());
        items(2, 5).write(out(), FileOptions.append(), FileOptions.shardSize(2), FileOptions.sidecar(true));
        WriteResult result = items(5, 6).select("kind", "n").write(dir.resolve("out.csv"), FileOptions.append());

        assertThat(items(0, 0).write(out(), FileOptions.append()).files()).isEmpty();
        assertThat(result.files()).containsExactly(out() + "part-00003.csv");
        assertThat(Path.of(result.files().get(0))).hasContent("n,kind\n5,k1");
        assertThat(numbers()).containsExactly(0L, 1L, 2L, 3L, 4L, 5L);
        assertThat(Sluice.read(out()).check()).isEqualTo(6);
        assertThat(dir.resolve("out.csv.metadata.yaml")).content().contains("rows: 6", "part-00000.csv");
        assertThat(files()).hasSize(5);
    }

    @Test
    void theFoldersPartitionsAreTakenOver() throws IOException {
        items(0, 1).write(out(), FileOptions.partitionBy("kind"));
        items(1, 3).write(out(), FileOptions.append());

        assertThat(files())
                .containsExactly(
                        "out.csv/kind=k0/part-00000.csv",
                        "out.csv/kind=k0/part-00001.csv",
                        "out.csv/kind=k1/part-00000.csv");
        assertThatThrownBy(() -> items(3, 4).write(out(), FileOptions.append(), FileOptions.partitionBy("n")))
                .hasMessageContaining("partitioned by 'kind'");
    }

    @Test
    void aRefusalOrAFailureChangesNothing() throws IOException {
        items(0, 2).write(out(), FileOptions.sidecar(true));
        List<String> before = files();
        Map<String, Pipeline> refused = Map.of(
                "'extra'", items(2, 3).withColumn("extra", Expr.lit(1)),
                "'kind'", items(2, 3).drop("kind"),
                "'n' is string", items(2, 3).cast("n", Type.STRING),
                "late",
                        items(2, 3).concat(items(3, 4).filter(row -> {
                            throw new DataException("late");
                        })));

        refused.forEach((words, rows) -> assertThatThrownBy(
                        () -> rows.write(out(), FileOptions.append(), FileOptions.shardSize(1)))
                .hasMessageContaining(words));
        assertThatThrownBy(() -> items(2, 3).write(out(), FileOptions.append(), WriteOptions.overwrite()))
                .hasMessageContaining("--overwrite");
        assertThatThrownBy(() -> items(2, 3).write(dir + "/one.csv", FileOptions.append()))
                .hasMessageContaining("needs a folder");
        assertThat(files()).isEqualTo(before);

        Files.writeString(Path.of(out(), "stray.csv"), "n,kind\n9,k1\n");
        assertThatThrownBy(() -> items(2, 3).write(out(), FileOptions.append())).hasMessageContaining("sidecar");
        Files.writeString(Path.of(out(), "other.parquet"), "PAR1");
        assertThatThrownBy(() -> items(2, 3).write(out(), FileOptions.append())).hasMessageContaining("other.parquet");
    }

    @Test
    void writersAtOnceAllGetIn() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        List<Callable<WriteResult>> appends = IntStream.range(0, 16)
                .<Callable<WriteResult>>mapToObj(turn -> () -> items(100 + 2 * turn, 102 + 2 * turn)
                        .write(
                                out(),
                                FileOptions.append(),
                                FileOptions.sidecar(true),
                                FileOptions.shardSize(1 + turn % 2)))
                .toList();
        for (Future<WriteResult> done : threads.invokeAll(appends)) {
            assertThat(done.get().rows()).isEqualTo(2);
        }
        threads.shutdown();

        assertThat(numbers())
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(100, 132).boxed().toList());
        assertThat(Sluice.read(out()).check()).isEqualTo(32);
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("out.csv", "out.csv.metadata.yaml");
    }

    @Test
    void aReaderSeesAllOfAnAppendToSeveralPartitionsOrNone() throws Exception {
        items(0, 2).write(out(), FileOptions.partitionBy("kind"));
        CompletableFuture<Void> appends = CompletableFuture.runAsync(() -> IntStream.range(1, 30)
                .forEach(turn -> items(2 * turn, 2 * turn + 2).write(out(), FileOptions.append())));

        while (!appends.isDone()) {
            assertThat(new Listing(out(), new Storages(Plugins.load(), Map.of()), new Pipes(), true, true)
                            .files()
                            .size())
                    .isEven();
        }
        appends.get();
        assertThat(numbers()).hasSize(60);
    }

    @Test
    void aFirstAppendOfNoRowsDoesNotKeepTheFolderFromHavingPartitions() throws IOException {
        items(0, 0).write(out(), FileOptions.append(), FileOptions.partitionBy("kind"));
        items(0, 1).write(out(), FileOptions.append(), FileOptions.partitionBy("kind"));

        assertThat(files()).containsExactly("out.csv/kind=k0/part-00000.csv");
    }

    @Test
    void aPushedValueThatCannotNameAPartitionCostsNoOtherRow() {
        try (TableWriter<Item> writer = Sluice.newWriter(out(), Item.class, FileOptions.partitionBy("kind"))) {
            writer.add(new Item(0, "a"));
            assertThatThrownBy(() -> writer.add(new Item(1, "x".repeat(300)))).hasMessageContaining("too long");
            writer.add(new Item(2, null));
            writer.commit();
        }
        assertThat(numbers()).containsExactlyInAnyOrder(0L, 2L);
    }

    @Test
    void pushedRowsShowOnlyOnceTheyAreCommitted() {
        Path file = dir.resolve("one.csv");
        try (TableWriter<Item> writer = Sluice.newWriter(file, Item.class)) {
            writer.add(new Item(1, "a"));
        }
        assertThat(dir).isEmptyDirectory();

        try (TableWriter<Item> writer = Sluice.newWriter(file, Item.class)) {
            writer.add(new Item(1, "a"));
            items(2, 4).blocks().forEachRemaining(writer::addBlock);
            writer.add(new Item(4, "b"));
            assertThat(file).doesNotExist();
            assertThat(writer.commit().rows()).isEqualTo(4);
            assertThatThrownBy(() -> writer.add(new Item(5, "c"))).hasMessageContaining("closed");
        }
        assertThat(file).hasContent("n,kind\n1,a\n2,k0\n3,k1\n4,b");
    }

    @Test
    void aRowThatDoesNotFitLeavesNoTrace() {
        Schema schema = Schema.of(
                Field.of("s", Type.STRING),
                Field.of("ok", Type.BOOLEAN),
                Field.of("v", Type.list(Type.INT8)),
                Field.of("id", Type.INT64).withNullable(false));
        try (TableWriter<Object> writer = Sluice.newWriter(dir + "/one.rows", schema)) {
            writer.add(Map.of("s", "a", "v", List.of(1), "id", 1));
            for (Object bad : List.of(
                    Map.of("s", "lost", "ok", true, "v", List.of(2, 300), "id", 2),
                    Map.of("s", "lost", "ok", true),
                    Map.of("id", 2, "unknown", 1),
                    "no row")) {
                assertThatThrownBy(() -> writer.add(bad)).isInstanceOf(DataException.class);
            }
            try (var blocks = items(0, 1).blocks()) {
                assertThatThrownBy(() -> blocks.forEachRemaining(writer::addBlock))
                        .hasMessageContaining("'n'");
            }
            writer.add(Map.of("s", "b", "ok", false, "v", List.of(3), "id", 3));
            writer.commit();
        }
        assertThat(dir.resolve("one.rows")).hasContent("""
                {"s":"a","ok":null,"v":[1],"id":1}
                {"s":"b","ok":false,"v":[3],"id":3}""");
    }

    @Test
    void rolledShardsOutlastTheWriterAndTheNextGoesOn() throws IOException {
        try (TableWriter<Item> writer = Sluice.newWriter(dir.resolve("out.csv"), Item.class, RollOptions.rollRows(2))) {
            writer.add(new Item(0, "a"));
            items(1, 5).blocks().forEachRemaining(writer::addBlock);
            assertThat(writer.publishedRows()).isEqualTo(4);
        }
        try (TableWriter<Item> writer = Sluice.newWriter(out(), Item.class, RollOptions.rollBytes(100))) {
            writer.add(new Item(5, "x".repeat(100)));
            writer.add(new Item(6, "a"));
            assertThat(writer.publishedRows()).isEqualTo(1);
            writer.roll();
            assertThat(writer.commit().files()).containsExactly(out() + "part-00002.csv", out() + "part-00003.csv");
        }
        assertThat(numbers()).containsExactly(0L, 1L, 2L, 3L, 5L, 6L);
        assertThat(files()).hasSize(4);
    }

    @Test
    @Timeout(60)
    void timeRollsThoughNoMoreRowsCome() throws InterruptedException {
        try (TableWriter<Item> writer =
                Sluice.newWriter(out(), Item.class, RollOptions.rollEvery(Duration.ofMillis(5)))) {
            writer.add(new Item(7, "a"));
            while (writer.publishedRows() == 0) {
                Thread.sleep(5);
            }
        }
        assertThat(numbers()).containsExactly(7L);
    }

    @Test
    void aFailedRollEndsTheWriter() throws IOException {
        try (TableWriter<Item> writer = Sluice.newWriter(out(), Item.class, RollOptions.rollRows(1))) {
            writer.add(new Item(0, "a"));
            Files.writeString(Path.of(out(), "part-00005.csv"), "other\n1\n");

            assertThatThrownBy(() -> writer.add(new Item(1, "a"))).hasMessageContaining("cannot append");
            assertThatThrownBy(writer::commit).hasMessageContaining("after publishing 1 row");
        }
        assertThat(files()).hasSize(2);
    }
}
