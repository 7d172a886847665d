package io.sluice.reader.parquet;

import static io.sluice.reader.parquet.Fixtures.rows;
import static io.sluice.reader.parquet.Fixtures.stored;
import static io.sluice.reader.parquet.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.expr.Expr;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import org.apache.parquet.example.data.simple.NanoTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stored numbers are what Spark 4.3 wrote in LEGACY mode, and the values what it read back. */
class LegacyCalendarTest {
    private static final int FIRST_JULIAN_DAY = -719_164;
    private static final String LEGACY = "org.apache.spark.version=3.5.0 org.apache.spark.legacyDateTime=";

    @TempDir
    Path dir;

    private Path file(String keys, String fields, long... values) throws IOException {
        return write(
                dir.resolve("a.parquet"),
                fields,
                values.length,
                (group, row) -> {
                    if (fields.contains("int96")) {
                        long micros = Math.floorMod(values[row], 86_400_000_000L);
                        group.add(
                                0,
                                new NanoTime(
                                        (int) Math.floorDiv(values[row], 86_400_000_000L) + 2_440_588, 1000 * micros));
                    } else if (fields.contains("int32")) {
                        group.add(0, (int) values[row]);
                    } else {
                        group.add(0, values[row]);
                    }
                },
                builder -> builder.withExtraMetaData(
                        Splitter.on(' ').withKeyValueSeparator('=').split(keys)));
    }

    @ParameterizedTest
    @CsvSource({
        LEGACY + ", 0001-01-01",
        "org.apache.spark.version=2.4.8, 0001-01-01",
        "writer.date.proleptic=false, 0001-01-01",
        "org.apache.spark.version=3.5.0, 0000-12-30",
        "org.apache.spark.version=3.5.0 org.apache.spark.legacyINT96=, 0000-12-30",
        "org.apache.spark.sql.parquet.row.metadata={}, 0000-12-30"
    })
    void theKeysSayWhichCalendarDatesAreIn(String keys, String date) throws IOException {
        assertThat(rows(Sluice.read(file(keys, "repeated int32 d (DATE);", FIRST_JULIAN_DAY, -141_427))))
                .containsExactly("{'d':['" + date + "']}", "{'d':['1582-10-15']}");
    }

    @Test
    void sparkFromBeforeTheVersionKeyIsKnownByItsWriter() throws IOException {
        Path file = file("org.apache.spark.sql.parquet.row.metadata={}", "required int32 d (DATE);", -141_428);
        Fixtures.editFooter(file, footer -> footer.setCreated_by("parquet-mr version 1.10.1 (build a)"));

        assertThat(rows(Sluice.read(file))).containsExactly("{'d':'1582-10-04'}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        UTC          | int64 t (TIMESTAMP(MICROS,true))  | -30999397999877000 | 0987-08-27T16:06:40.123Z
        Europe/Paris | int64 t (TIMESTAMP(MICROS,true))  | -4599697038877000  | 1824-03-29T19:13:20.123Z
        Europe/Paris | int64 t (TIMESTAMP(MILLIS,true))  | -30999401038877    | 0987-08-27T16:06:40.123Z
        Europe/Paris | int96 t                           | -30999401038877000 | 0987-08-27T16:06:40.123
        Europe/Paris | int64 t (TIMESTAMP(MICROS,false)) | -4599693999877000  | 1824-03-29T19:13:20.123
        """)
    void timestampsAreRebasedInTheWritersZone(String zone, String field, long stored, String value) throws IOException {
        String keys = LEGACY + " org.apache.spark.legacyINT96= org.apache.spark.timeZone=" + zone;

        assertThat(rows(Sluice.read(file(keys, "required " + field + ";", stored))))
                .containsExactly("{'t':'" + value + "'}");
    }

    @Test
    void anOldTimestampInAnUnnamedZoneNeedsTheOption() throws IOException {
        Path file = file("org.apache.spark.version=3.0.3", "required int96 t;", 0, -4_599_697_038_877_000L);

        assertThatThrownBy(() -> Sluice.read(file).check()).hasMessageContaining("sparkTimeZone");
        assertThat(rows(Sluice.read(file, Setting.of("sparkTimeZone", "Europe/Paris"))))
                .containsExactly("{'t':'1970-01-01T00:00:00'}", "{'t':'1824-03-29T19:13:20.123'}");
    }

    @Test
    void filtersSeeRebasedValuesAndNoKeyAsksForThatAgain() throws IOException {
        long[] days = new long[100];
        Arrays.fill(days, FIRST_JULIAN_DAY);
        Pipeline first = Sluice.read(
                file(LEGACY, "required int32 d (DATE);", days),
                ReadOptions.filter(Expr.col("d").eq(LocalDate.of(1, 1, 1))));

        assertThat(first.count()).isEqualTo(100);
        assertThat(first.schema().metadata()).doesNotContainKey("org.apache.spark.legacyDateTime");
    }
}
