package io.sluice.reader.parquet;

import static io.sluice.reader.parquet.Fixtures.rows;
import static io.sluice.reader.parquet.Fixtures.stored;
import static io.sluice.reader.parquet.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a file says of its values beyond their types. */
class MeaningTest {
    @TempDir
    Path dir;

    private Path interval(int months) throws IOException {
        byte[] bytes = ByteBuffer.allocate(12)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(months)
                .putInt(2)
                .putInt(-1)
                .array();
        return write(
                dir.resolve(months + ".parquet"),
                "repeated fixed_len_byte_array(12) i (INTERVAL);",
                1,
                (group, row) -> group.add(0, Binary.fromConstantByteArray(bytes)));
    }

    @Test
    void anIntervalWithoutMonthsIsADuration() throws IOException {
        assertThat(rows(Sluice.read(interval(0)))).containsExactly("{'i':['PT4467767.295S']}");
    }

    @Test
    void anIntervalWithMonthsIsReadOnlyAsBytes() throws IOException {
        Path file = interval(1);

        assertThatThrownBy(() -> Sluice.read(file).check()).hasMessageContainingAll("months", "intervalBytes");
        assertThat(rows(Sluice.read(file, Setting.of("intervalBytes", "true"))))
                .containsExactly("{'i':['AQAAAAIAAAD/////']}");
    }

    @Test
    void columnsOfOneNameKeepTheirOwnArrowTypes() {
        assertThat(Sluice.read(stored("twins")).schema().fields().stream()
                        .map(field -> field.type().toString()))
                .containsExactly("duration[s]", "duration[ms]", "struct<d: duration[s], d_2: duration[ms]>");
    }

    private static Pipeline both(Path first, Path second, Setting... settings) {
        return Sluice.read(List.of(first, second), settings);
    }

    @Test
    void orderedCategoriesUniteOnlyIfOneOrderHoldsTheOther() {
        assertThat(both(stored("grades_some"), stored("grades_rising"))
                        .schema()
                        .field("grade")
                        .categories())
                .contains(List.of("low", "mid", "high"));
        assertThatThrownBy(() ->
                        both(stored("grades_rising"), stored("grades_falling")).check())
                .hasMessageContainingAll("grades_falling.parquet", "high < mid < low");
    }

    @Test
    void unlikeExtensionsUniteOnlyAsTheTypeThatIsStated() {
        assertThatThrownBy(() -> both(stored("period_M"), stored("period_D")).check())
                .hasMessageContainingAll("period_D.parquet", "'x'", "pandas.period", "dtypes");
        assertThat(both(stored("period_M"), stored("period_D"), Setting.of("dtypes", "x=int64"))
                        .schema()
                        .fields())
                .containsExactly(Field.of("x", Type.INT64));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        huggingface | {"info":{"features":{"x":{"_type":"ClassLabel","names":["%s"]}}}}
        geo         | {"columns":{"x":{"encoding":"WKB","crs":{"id":{"authority":"EPSG","code":%s}}}}}
        """)
    void filesWhoseKeysExplainAColumnDifferentlyDoNotUnite(String key, String value) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String code : List.of("3857", "3857", "2154")) {
            files.add(write(
                    dir.resolve(files.size() + ".parquet"),
                    "required int32 x;",
                    1,
                    (group, row) -> group.add(0, 0),
                    builder -> builder.withExtraMetaData(Map.of(key, value.formatted(code)))));
        }

        assertThat(both(files.get(0), files.get(1)).check()).isEqualTo(2);
        assertThatThrownBy(() -> both(files.get(0), files.get(2)).check()).hasMessageContainingAll("2.parquet", "2154");
    }

    @Test
    void aNamedRangeIndexIsAColumn() {
        Path file = stored("named_range");

        assertThat(rows(Sluice.read(file))).hasSize(200).endsWith("{'n':199,'id':602}");
        assertThat(rows(Sluice.read(file, ReadOptions.filter(Expr.parse("n = 70")))))
                .containsExactly("{'n':70,'id':860}");
        assertThat(rows(Sluice.read(file, ReadOptions.filter(Expr.parse("id = 860")))
                        .select("id")))
                .containsExactly("{'id':860}");
        assertThat(Sluice.read(file, Setting.of("rangeIndex", "none")).schema().names())
                .containsExactly("n");
    }
}
