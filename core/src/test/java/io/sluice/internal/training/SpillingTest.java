package io.sluice.internal.training;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.JsonLines;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.internal.data.Columns;
import io.sluice.internal.data.Concatenation;
import io.sluice.internal.engine.WorkerPool;
import io.sluice.internal.spill.Spill;
import io.sluice.spi.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Shuffling and deduplicating give the same blocks with any budget and any number of threads. */
class SpillingTest {
    private static final Schema SCHEMA = Schema.of(
            Field.of("n", Type.INT32),
            Field.of("s", Type.STRING),
            Field.of("coded", Type.STRING),
            Field.of("flag", Type.BOOLEAN),
            Field.of("nothing", Type.NULL),
            Field.of("v", Type.list(Type.FLOAT32)),
            Field.of("grid", Type.list(Type.fixedList(Type.UINT8, 2))),
            Field.of(
                    "m", Type.map(Type.STRING, Type.struct(Field.of("x", Type.FLOAT64), Field.of("b", Type.BOOLEAN)))));

    private static Object maybe(Random random, Object value) {
        return random.nextInt(5) == 0 ? null : value;
    }

    /** Rows with an equal number are equal. */
    private static List<Object> rowOf(int number) {
        Random random = new Random(number * 7919L);
        Map<String, Object> fields = new HashMap<>();
        fields.put("x", maybe(random, number % 3 == 0 ? Double.NaN : -0.0));
        fields.put("b", maybe(random, random.nextBoolean()));
        return Arrays.asList(
                number,
                maybe(random, "é".repeat(number == 77 ? 300_000 : random.nextInt(20))),
                null,
                maybe(random, random.nextBoolean()),
                null,
                maybe(random, Arrays.asList(0.5f, maybe(random, 1.5f))),
                maybe(random, Arrays.asList(List.of(1, 200), maybe(random, Arrays.asList(3, maybe(random, 4))))),
                maybe(random, Collections.singletonMap("k", maybe(random, fields))));
    }

    private static List<Block> blocksOf(int[] numbers) {
        List<Block> blocks = new ArrayList<>();
        for (int from = 0; from < numbers.length; from += 997) {
            List<List<Object>> rows = Arrays.stream(
                            numbers, Math.max(0, from - 3), Math.min(numbers.length, from + 997))
                    .mapToObj(SpillingTest::rowOf)
                    .toList();
            List<Column> columns = IntStream.range(0, SCHEMA.size())
                    .mapToObj(at -> at == 2
                            ? Column.repeat(Type.STRING, "shared", rows.size())
                            : Column.of(SCHEMA.field(at).type(), Lists.transform(rows, row -> row.get(at))))
                    .toList();
            blocks.add(new Block(SCHEMA, rows.size(), columns).slice(from == 0 ? 0 : 3, rows.size()));
        }
        return blocks;
    }

    private static List<String> textsOf(Iterator<Block> blocks) {
        return Lists.newArrayList(Iterators.transform(blocks, block -> new String(JsonLines.encode(block), UTF_8)));
    }

    private static List<String> linesOf(List<String> texts) {
        return texts.stream().flatMap(String::lines).toList();
    }

    /** Runs a step with plenty, with little and with nothing, and returns the rows on which all agree. */
    private static List<String> agreed(BiFunction<Spill, Workers, Iterator<Block>> step) {
        List<List<String>> results = new ArrayList<>();
        for (long budget : new long[] {1L << 30, 200_000, 0}) {
            try (WorkerPool workers = new WorkerPool(1 + results.size());
                    Spill spill = new Spill(budget, /* encrypts= */ budget == 200_000)) {
                results.add(textsOf(step.apply(spill, workers)));
            }
        }
        assertThat(results.stream().distinct().count()).isEqualTo(1);
        return linesOf(results.get(0));
    }

    @Test
    void aShuffleSortsTheRowsByTheirRandomNumbers() {
        List<Block> blocks = blocksOf(IntStream.range(0, 12_000).toArray());
        List<String> rows = linesOf(textsOf(blocks.iterator()));
        RowNumbers numbers = new RowNumbers(7, "shuffle");

        assertThat(agreed((spill, workers) -> Shuffle.of(blocks.iterator(), 7, 5000, spill, workers)))
                .isEqualTo(IntStream.range(0, rows.size())
                        .boxed()
                        .sorted((first, second) -> Long.compareUnsigned(numbers.of(first), numbers.of(second)))
                        .map(rows::get)
                        .toList());
    }

    @Test
    void distinctKeepsTheFirstOfEqualRows() {
        List<Block> blocks = blocksOf(new Random(1).ints(15_000, 0, 9000).toArray());

        assertThat(agreed((spill, workers) -> new Distinct(blocks.iterator(), List.of(), spill, workers)))
                .isEqualTo(List.copyOf(new LinkedHashSet<>(linesOf(textsOf(blocks.iterator())))));
    }

    @Test
    void distinctByNestedColumnsAgreesWithGrouping() {
        List<Block> blocks = blocksOf(IntStream.range(0, 5000).toArray());
        Block all = Concatenation.of(blocks);
        List<String> keys = List.of("v", "grid", "m", "flag");
        int[] firsts = Columns.select(all, keys).groups().stream()
                .mapToInt(rows -> rows[0])
                .toArray();

        assertThat(linesOf(textsOf(List.of(all).iterator()))).isEqualTo(linesOf(textsOf(blocks.iterator())));
        assertThat(agreed((spill, workers) -> new Distinct(blocks.iterator(), keys, spill, workers)))
                .isEqualTo(linesOf(textsOf(List.of(all.take(firsts)).iterator())));
    }

    @Test
    void keysWithOneHashStayApart() {
        KeySet keys = new KeySet(1 << 20);
        for (int turn = 0; turn < 2; turn++) {
            for (int length = 0; length < 100; length++) {
                assertThat(keys.add(42, new byte[100], 0, length)).isEqualTo(turn == 0);
            }
        }
    }

    @Test
    void aSampleOfRowsIsExact() {
        List<Block> blocks = blocksOf(IntStream.range(0, 3000).toArray());

        assertThat(agreed((spill, workers) -> Picking.count(blocks.iterator(), 100, 5, spill)))
                .hasSize(100)
                .isSubsetOf(linesOf(textsOf(blocks.iterator())));
    }
}
