package io.sluice.reader.parquet;

import static io.sluice.expr.Expr.col;
import static io.sluice.expr.Expr.lit;
import static io.sluice.reader.parquet.Fixtures.rows;
import static io.sluice.reader.parquet.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.expr.Expr;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SkippingTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void pushedFilterGivesTheRowsOfTheSameFilterAfterwards(int seed) throws IOException {
        Random random = new Random(seed);
        String fields =
                "required int32 u (INTEGER(32,false)); optional double x; optional binary s (STRING); optional group g { optional int64 n; } repeated int32 l; required float f;";
        Path file = write(
                dir.resolve("a.parquet"),
                fields,
                1_200,
                (group, row) -> {
                    group.append("u", row * 3_500_000)
                            .append("f", row / 100 / 10f)
                            .append("l", row)
                            .append("l", -row);
                    if (row / 70 % 3 != 0) {
                        group.add(
                                "x",
                                random.nextInt(150) == 0 || row / 50 == 5
                                        ? Double.NaN
                                        : row < 100 ? -0.0 : row / 100 - 6);
                        group.add("s", "prefé" + row / 100 * 2);
                    }
                    if (row < 400 || random.nextBoolean()) {
                        group.addGroup("g").add("n", (long) row / 40);
                    }
                },
                builder -> builder.withDictionaryEncoding(seed % 2 == 0));

        for (int round = 0; round < 150; round++) {
            Expr filter = condition(random, 2);
            Pipeline all = Sluice.read(file).workers(1);
            // Nothing is pushed past a callback.
            assertThat(rows(all.filter(row -> true).filter(filter)))
                    .as("%s", filter)
                    .isEqualTo(
                            rows(Sluice.read(file, ReadOptions.filter(filter)).workers(1)))
                    .isEqualTo(rows(all.filter(filter)));
        }
    }

    private static Expr condition(Random random, int depth) {
        if (depth > 0 && random.nextBoolean()) {
            Expr left = condition(random, depth - 1);
            return List.of(left.not(), left.and(condition(random, depth - 1)), left.or(condition(random, depth - 1)))
                    .get(random.nextInt(3));
        }
        int choice = random.nextInt(5);
        Expr column = col(List.of("u", "x", "s", "g.n", "f").get(choice));
        Supplier<Object> values = () -> switch (choice) {
            case 0 -> (random.nextInt(1_400) - 100) * 3_500_000L;
            case 1 -> random.nextInt(8) == 0 ? Double.NaN : random.nextInt(14) - 7.0;
            case 2 -> "prefé" + random.nextInt(24);
            case 3 -> random.nextInt(64) / 2.0;
            default -> random.nextInt(13) / 10.0;
        };
        Object value = values.get();
        return List.of(
                        column.eq(value),
                        column.ne(value),
                        column.lt(value),
                        column.le(value),
                        column.gt(value),
                        column.ge(value),
                        lit(value).lt(column),
                        column.isNull(),
                        column.isIn(value, values.get()))
                .get(random.nextInt(9));
    }

    /** The damaged page is the second of the first row group, whose tags are only "even" and "odd". */
    @ParameterizedTest
    @CsvSource(
            delimiterString = " | ",
            quoteCharacter = '~',
            value = {
                "id >= 400 | 400",
                "id < 50 or id between 100 and 109 | 60",
                "tag = 'middle' | 400",
                "ends_with(tag, 'dle') | 400"
            })
    void neverReadsWhatStatisticsPagesOrDictionariesRuleOut(String filter, long count) throws IOException {
        Path file = write(
                dir.resolve("a.parquet"),
                "required int32 id; required binary tag (STRING); required binary body;",
                800,
                (group, row) -> group.append("id", row)
                        .append("tag", row >= 400 ? "middle" : row % 2 == 0 ? "even" : "odd")
                        .append("body", "body" + row + "."),
                builder -> builder.withDictionaryEncoding("body", false));
        Fixtures.damage(file, "body77.");

        assertThat(Sluice.read(file, ReadOptions.filter(Expr.parse(filter))).check())
                .isEqualTo(count);
        assertThat(Sluice.read(file).filter(Expr.parse(filter)).materialize()).hasSize((int) count);
        assertThatThrownBy(() -> Sluice.read(file).filter(Expr.parse(filter)).check())
                .hasMessageContaining("checksum");
    }

    @Test
    void neverSkipsByAColumnWhoseTypeIsChanged() throws IOException {
        Path file = write(dir.resolve("a.parquet"), "required int32 n;", 2, (group, row) -> group.add("n", 9 + row));

        assertThat(rows(Sluice.read(file, Setting.of("dtypes", "n=string"), ReadOptions.filter(col("n").lt("2")))))
                .containsExactly("{'n':'10'}");
    }
}
