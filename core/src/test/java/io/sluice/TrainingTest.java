package io.sluice;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.expr.Expr;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The steps that make a training set. */
class TrainingTest {
    private record Item(long n, String kind) {}

    @TempDir
    Path dir;

    private static Pipeline items(int count) {
        return Sluice.fromRows(
                Item.class,
                IntStream.range(0, count)
                        .mapToObj(n -> new Item(n, "k" + n % 3))
                        .toList());
    }

    private static List<Long> numbers(Pipeline rows) {
        return rows.materialize().stream().map(row -> row.getLong("n")).toList();
    }

    private static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }

    @Test
    void aSeedKeepsItsOrder() {
        assertThat(numbers(items(8).shuffle(7))).isEqualTo(List.of(3L, 2L, 0L, 4L, 5L, 6L, 7L, 1L));
        assertThat(numbers(items(8).shuffle(7).select("n"))).isEqualTo(numbers(items(8).shuffle(7)));
        assertThat(numbers(items(8).shuffle(8))).isNotEqualTo(numbers(items(8).shuffle(7)));
        assertThat(items(8).shuffle(7).take(2).get(1).getLong("n"))
                .isEqualTo(numbers(items(8).shuffle(7)).get(1));
        assertThat(items(8).shuffle(7).count()).isEqualTo(8);
        assertThat(numbers(items(0).shuffle(7).distinct().sampleRows(3, 1))).isEmpty();
    }

    @Test
    void everyOrderIsAboutAsLikely() {
        Map<List<Long>, Long> counts = LongStream.range(0, 300)
                .mapToObj(seed -> numbers(items(3).workers(1).shuffle(seed)))
                .collect(Collectors.groupingBy(order -> order, Collectors.counting()));

        assertThat(counts).hasSize(6);
        assertThat(counts.values()).allMatch(count -> count > 25 && count < 75);
    }

    @Test
    void distinctTellsNullAndZerosApartButNoNans() {
        List<Double> values = Arrays.asList(0.0, -0.0, null, Double.NaN, Double.longBitsToDouble(-1L), null, 0.0);
        Pipeline rows = Sluice.fromRows(values.stream()
                .map(value -> Collections.singletonMap("x", value))
                .toList());

        assertThat(rows.distinct().stream().map(row -> row.get("x"))).containsExactly(0.0, -0.0, null, Double.NaN);
        assertThat(numbers(items(10).distinctBy("kind").select("n"))).isEqualTo(range(0, 3));
        assertThatThrownBy(() -> items(0).distinctBy("kin").count()).hasMessageContainingAll("'kin'", "kind");
    }

    @Test
    void valuesAreEqualThoughACallbackWidensTheirType() {
        Pipeline widening =
                items(200).mapAsync(row -> Map.of("k", row.getLong("n") < 100 ? (Object) 1 : (Object) 1.0), 2);

        assertThat(numbers(widening.distinctBy("k"))).containsExactly(0L);
        assertThat(widening.shuffle(1).stream().map(row -> row.get("k")))
                .hasSize(200)
                .containsOnly(1.0);
    }

    @Test
    void skipAndLimitCountAfterTheStepsBeforeThem() {
        Pipeline rows = items(100).filter(Expr.col("kind").eq("k0"));

        assertThat(numbers(rows.skip(2).limit(3))).containsExactly(6L, 9L, 12L);
        assertThat(numbers(rows.limit(3).skip(2))).containsExactly(6L);
        assertThat(numbers(items(100).limit(5).filter(Expr.col("kind").eq("k0"))))
                .containsExactly(0L, 3L);
        assertThat(rows.skip(1000).count()).isZero();
        assertThat(rows.limit(0).schema().names()).containsExactly("n", "kind");
        assertThat(rows.skip(2).limit(3).explain()).endsWith("skip 2\nlimit 3\n");
    }

    @Test
    void aLimitSparesACallbackTheRowsAfterIt() {
        AtomicInteger calls = new AtomicInteger();

        assertThat(numbers(items(1000)
                        .map(row -> Map.of("c", calls.incrementAndGet()))
                        .skip(1)
                        .limit(2)))
                .containsExactly(1L, 2L);
        assertThat(calls).hasValue(3);
    }

    @Test
    void aSampleIsInOrderAndGrowsWithItsFraction() {
        List<Long> tenth = numbers(items(10_000).sample(0.1, 3));

        assertThat(tenth)
                .isSorted()
                .hasSizeBetween(900, 1100)
                .isSubsetOf(numbers(items(10_000).sample(0.2, 3)));
        assertThat(numbers(items(5).sampleRows(9, 3))).isEqualTo(range(0, 5));
        assertThat(numbers(items(10_000).sampleRows(200, 3)).stream()
                        .mapToLong(n -> n)
                        .average()
                        .orElseThrow())
                .isBetween(4300.0, 5700.0);
        assertThatThrownBy(() -> items(1).sample(100, 1)).hasMessageContaining("sampleRows");
    }

    @Test
    void concatUnitesFormatsByColumnName() throws IOException {
        Path file = Files.writeString(dir.resolve("more.csv"), "extra,n\nx,2\ny,3\n");
        List<Thread> threads = new ArrayList<>();
        Pipeline all = items(2).concat(Sluice.read(file), items(1).map(row -> {
            threads.add(Thread.currentThread());
            return Map.of("late", true);
        }));

        assertThat(all.materialize().stream()
                        .map(row -> row.toMap().values().stream()
                                .map(String::valueOf)
                                .collect(joining(" "))))
                .containsExactly("0 k0 null", "1 k1 null", "2 null x", "3 null y", "0 k0 null true");
        assertThat(threads).containsExactly(Thread.currentThread());
        assertThat(all.schema().names()).containsExactly("n", "kind", "extra", "late");
        assertThat(numbers(items(2).concat(Sluice.read(file))
                        .filter(Expr.col("extra").eq("y"))))
                .containsExactly(3L);
        assertThatThrownBy(() -> all.write(file, WriteOptions.overwrite())).hasMessageContaining("never its own input");
        assertThatThrownBy(() -> items(1).cast("n", Type.STRING)
                        .concat(Sluice.read(file))
                        .count())
                .hasMessageContainingAll("more.csv", "'n'", "cast");
    }

    @Test
    @SuppressWarnings("FutureReturnValueIgnored") // The step waits for it.
    void slowCallsOverlapAndKeepTheirOrder() {
        CyclicBarrier together = new CyclicBarrier(4);
        ThreadLocal<long[]> reused = ThreadLocal.withInitial(() -> new long[1]);
        Pipeline mapped = items(400)
                .mapAsync(
                        row -> {
                            try {
                                together.await(1, TimeUnit.MINUTES);
                            } catch (Exception e) {
                                throw new AssertionError(e);
                            }
                            reused.get()[0] = row.getLong("n");
                            return CompletableFuture.completedFuture(Map.of("echo", reused.get()));
                        },
                        4);

        assertThat(mapped.stream().<Object>map(row -> ((List<?>) row.get("echo")).get(0)))
                .isEqualTo(range(0, 400));
    }

    @Test
    void aFailedCallStopsTheLaterOnes() {
        AtomicInteger calls = new AtomicInteger();
        Pipeline failing = items(1000)
                .mapAsync(
                        row -> calls.incrementAndGet() == 3
                                ? CompletableFuture.failedFuture(new IllegalStateException("quota"))
                                : Map.of(),
                        1);

        assertThatThrownBy(failing::materialize)
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("quota");
        assertThat(calls).hasValue(3);
    }

    @Test
    void batchesHaveOneSizeAcrossBlocks() {
        List<long[]> batches = new ArrayList<>();
        items(3).concat(items(2), items(5))
                .batches(4)
                .forEachRemaining(batch -> batches.add(batch.tensor("n").longs()));

        assertThat(batches).containsExactly(new long[] {0, 1, 2, 0}, new long[] {1, 0, 1, 2}, new long[] {3, 4});
    }

    private static Block blockOf(List<Map<String, ?>> rows) {
        try (Cursor<Block> batches = Sluice.fromRows(rows).batches(10)) {
            return batches.next();
        }
    }

    @Test
    void aTensorIsFlatWithItsShape() {
        Block block = blockOf(List.of(
                Map.of("image", new int[][] {{1, 2, 3}, {4, 5, 6}}, "x", 0.5, "ok", true),
                Map.of("image", new int[][] {{7, 8, 9}, {10, 11, 255}}, "x", 1.5, "ok", false)));

        assertThat(block.tensor("image").shape()).containsExactly(2, 2, 3);
        assertThat(block.slice(1, 2).tensor("image").unsignedBytes()).containsExactly(7, 8, 9, 10, 11, -1);
        assertThat(block.tensor("ok").ints()).containsExactly(1, 0);
        assertThat(block.tensor("x", "image").shape()).containsExactly(2, 7);
        assertThat(block.tensor("x", "ok").floats()).containsExactly(0.5f, 1, 1.5f, 0);
        assertThat(block.tensor("x").doubles()).containsExactly(0.5, 1.5);
        assertThatThrownBy(() -> block.tensor("x").longs()).hasMessageContainingAll("'x'", "0.5");
    }

    @Test
    void aTensorRefusesWhatItWouldChange() {
        Block block = blockOf(List.of(
                Map.of("ragged", List.of(1), "holed", List.of(1, 2), "id", 16_777_217, "s", "a"),
                Map.of("ragged", List.of(1, 2), "holed", Arrays.asList(3, null), "id", 1, "s", "b")));

        assertThatThrownBy(() -> block.tensor("ragged")).hasMessageContainingAll("'ragged'", "row 1");
        assertThatThrownBy(() -> block.tensor("holed")).hasMessageContainingAll("'holed'", "null in row 1");
        assertThatThrownBy(() -> block.tensor("id").floats()).hasMessageContaining("16777217");
        assertThatThrownBy(() -> block.tensor("s")).hasMessageContaining("string");
    }

    private Set<Object> valuesIn(String folder, String column) {
        return Sluice.read(dir + "/" + folder).stream()
                .map(row -> row.get(column))
                .collect(Collectors.toSet());
    }

    @Test
    void aGroupKeepsItsSideAsRowsComeAndItsTypeWidens() {
        Setting[] split = {FileOptions.split("train=80%,holdout=20%"), FileOptions.splitBy("user")};
        Function<Integer, Pipeline> users = count -> items(count).withColumn("user", Expr.parse("n // 4 + 100"));
        WriteResult result = users.apply(2000).write(dir + "/a.csv/", split);
        users.apply(4000).cast("user", Type.STRING).workers(3).write(dir + "/b.csv/", split);

        assertThat(valuesIn("a.csv/holdout", "user"))
                .hasSizeBetween(70, 130)
                .doesNotContainAnyElementsOf(valuesIn("b.csv/train", "user"));
        assertThat(valuesIn("a.csv/train", "user")).doesNotContainAnyElementsOf(valuesIn("b.csv/holdout", "user"));
        assertThat(Sluice.read(dir + "/a.csv").check()).isEqualTo(result.rows()).isEqualTo(2000);
        assertThat(result.notes()).singleElement().asString().matches("train: [\\d,]+ rows, holdout: \\d+ rows");
        assertThat(dir.resolve("a.csv/README.md")).content().contains("- split: \"holdout\"\n    path: \"holdout/**\"");
    }

    @Test
    void aSplitFolderIsReplacedUnlessItsCardWasEdited() throws IOException {
        String out = dir + "/out.csv/";
        items(100).write(out, FileOptions.split("a=0.5,b=0.5"));
        items(100)
                .write(
                        out,
                        FileOptions.split("c=0.5,d=0.5"),
                        FileOptions.partitionBy("kind"),
                        WriteOptions.overwrite());
        assertThat(new File(out).list()).containsExactlyInAnyOrder("README.md", "c", "d");

        Files.writeString(Path.of(out, "README.md"), "Mine.\n", StandardOpenOption.APPEND);
        assertThatThrownBy(() -> items(1).write(out, WriteOptions.overwrite())).hasMessageContaining("README.md");

        items(100).write(out, FileOptions.split("c=0.5,d=0.5"), FileOptions.append());
        assertThat(Sluice.read(out + "c").count() + Sluice.read(out + "d").count())
                .isEqualTo(200);
        assertThatThrownBy(() -> items(9).write(out, FileOptions.split("c=0.1,d=0.9"), FileOptions.append()))
                .hasMessageContaining("README.md");
        assertThatThrownBy(() -> items(9).write(out, FileOptions.append())).hasMessageContaining("--split");
    }

    @ParameterizedTest
    @ValueSource(strings = {"train=0.9", "a=0.5,A=0.5", "../a=1", "a=1,b=0", "all=1", "train", "a=x"})
    void sharesAreChecked(String shares) {
        assertThatThrownBy(() -> FileOptions.split(shares))
                .isInstanceOf(OptionException.class)
                .hasMessageContaining("split");
    }

    @Test
    void anEmptySplitWritesNothing() {
        assertThatThrownBy(() -> items(1).write(dir + "/out.csv/", FileOptions.split("a=0.5,b=0.5")))
                .hasMessageContaining("none of the 1 row");
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void aFractionOrADayKeepsItsSideAsItsTypeWidens() {
        Map<Type, IntFunction<Object>> fractions = Map.of(
                Type.FLOAT64,
                n -> (10 * n + 1) / 100.0,
                Type.decimal(9, 3),
                n -> BigDecimal.valueOf(10 * n + 1, 2),
                Type.STRING,
                n -> BigDecimal.valueOf(10 * n + 1, 2).toString());
        Map<Type, IntFunction<Object>> days = Map.of(
                Type.DATE,
                LocalDate::ofEpochDay,
                Type.timestamp(Unit.MICROS),
                n -> LocalDate.ofEpochDay(n).atStartOfDay());

        for (Map<Type, IntFunction<Object>> alike : List.of(fractions, days)) {
            Set<Set<Object>> sides = new HashSet<>();
            alike.forEach((type, valueOf) -> {
                List<Map<String, Object>> rows = IntStream.range(0, 50)
                        .mapToObj(n -> Map.of("n", n, "k", valueOf.apply(n)))
                        .toList();
                Sluice.fromRows(rows, Field.of("k", type))
                        .write(
                                dir + "/a.csv/",
                                FileOptions.split("a=0.5,b=0.5"),
                                FileOptions.splitBy("k"),
                                WriteOptions.overwrite());
                sides.add(valuesIn("a.csv/a", "n"));
            });
            assertThat(sides).hasSize(1);
        }
    }
}
