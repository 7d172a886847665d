package io.sluice.lens;

import static io.sluice.lens.Samples.cells;
import static io.sluice.lens.Samples.file;
import static io.sluice.lens.Samples.into;
import static io.sluice.lens.Samples.lines;
import static io.sluice.lens.Samples.table;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Lens;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
    private static final TableOptions DEFAULTS = TableOptions.defaults();
    private static final String POSE = "{'A_pos_x':1,'A_w':2,'speed':3}";

    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    private ChunkStream stream(TableOptions options, String... rows) {
        return Chunks.stream(table(dir, rows).listener(into(warnings)), options);
    }

    private ChunkStream indexed(IndexColumn index, Type type, Object... values) {
        List<Map<String, Object>> rows =
                Arrays.stream(values).map(value -> Map.of("t", value, "x", 0)).toList();
        return Chunks.stream(
                Sluice.fromRows(rows, Field.of("t", type)).listener(into(warnings)), DEFAULTS.indexColumns(index));
    }

    private static long firstTime(ChunkStream stream) {
        return stream.toChunks().get(0).times("t").getLong(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            world//arm/  | /world/arm
            a b          | /a\\ b
            °C           | /\\u{00B0}C
            //           | /
            größe/a\\/b\\n | /größe/a\\/b\\n
            """)
    void pathsArePrintedWithEscapesAndParsedBack(String given, String printed) {
        assertThat(EntityPath.parse(given)).hasToString(printed).isEqualTo(EntityPath.parse(printed));
    }

    @Test
    void aSharedPrefixMakesAStructAndAnyOtherColumnIsLone() {
        assertThat(lines(stream(DEFAULTS, POSE)))
                .containsExactly("/A {'row_index':0} {'data':{'pos_x':1,'w':2}}", "/speed {'row_index':0} {'speed':3}");
    }

    @Test
    void withoutStructsEachFieldIsAComponent() {
        assertThat(lines(stream(DEFAULTS.useStructs(false), POSE)))
                .first()
                .isEqualTo("/A {'row_index':0} {'pos_x':1,'w':2}");
    }

    @Test
    void individualGroupingGivesAnEntityForEachColumn() {
        assertThat(stream(DEFAULTS.columnGrouping(ColumnGrouping.INDIVIDUAL), POSE)
                        .toChunks())
                .extracting(chunk -> chunk.schema().entity().toString())
                .containsExactly("/A_pos_x", "/A_w", "/speed");
    }

    @Test
    void wholeGroupingGivesOneStructAtThePrefixEvenForOneColumn() {
        assertThat(lines(stream(DEFAULTS.columnGrouping(ColumnGrouping.WHOLE).entityPathPrefix("w"), "{'a_b':1}")))
                .containsExactly("/w {'row_index':0} {'data':{'a_b':1}}");
    }

    @Test
    void theOnlyColumnOfAKeyKeepsItsFullName() {
        assertThat(lines(stream(DEFAULTS, "{'grip_pos':1,'x/y z':2}")))
                .containsExactly("/grip_pos {'row_index':0} {'grip_pos':1}", "/x/y\\ z {'row_index':0} {'x/y z':2}");
    }

    @Test
    void aNameWithAnEmptySideIsItsOwnKey() {
        assertThat(lines(stream(DEFAULTS, "{'a':1,'a_b':2,'a_':3}")))
                .containsExactly("/a {'row_index':0} {'data':{'a':1,'b':2}}", "/a_ {'row_index':0} {'a_':3}");
        assertThatThrownBy(() -> stream(DEFAULTS, "{'a':1,'a_a':2}")).hasMessageContaining("both be the field 'a'");
    }

    @Test
    void theLongestExplicitPrefixWinsAndNoDelimiterIsRemoved() {
        TableOptions options =
                DEFAULTS.columnGrouping(ColumnGrouping.EXPLICIT_PREFIXES).prefixes("cat", "catalog");
        assertThat(lines(stream(options, "{'cata':1,'cat_b':2,'catalog':3}")))
                .containsExactly(
                        "/cat {'row_index':0} {'data':{'a':1,'_b':2}}", "/catalog {'row_index':0} {'catalog':3}");
    }

    @Test
    void prefixesGoOnlyWithTheirGrouping() {
        assertThatThrownBy(() -> stream(DEFAULTS.prefixes("A"), POSE)).isInstanceOf(OptionException.class);
        assertThatThrownBy(() -> stream(DEFAULTS.columnGrouping(ColumnGrouping.EXPLICIT_PREFIXES), POSE))
                .hasMessageContaining("prefixes");
    }

    @Test
    void aMissingOrRepeatedIndexOrStaticColumnFailsEagerly() {
        assertThatThrownBy(() -> stream(DEFAULTS.indexColumns(IndexColumn.sequence("sped")), POSE))
                .hasMessageContaining("did you mean 'speed'");
        assertThatThrownBy(() -> stream(DEFAULTS.staticColumns("kind"), POSE))
                .hasMessageContaining("unknown column 'kind'");
        assertThatThrownBy(
                        () -> stream(DEFAULTS.staticColumns("speed").indexColumns(IndexColumn.sequence("speed")), POSE))
                .hasMessageContaining("listed twice");
    }

    @Test
    void rowIndexRunsOnAcrossFiles() {
        file(dir, "a.csv", "x\n0\n1\n");
        file(dir, "b.csv", "x\n2\n3\n4\n");
        assertThat(lines(
                        Chunks.stream(Sluice.read(dir, ReadOptions.batchSize(1)).workers(4))))
                .isEqualTo(IntStream.range(0, 5)
                        .mapToObj("/x {'row_index':%1$d} {'x':%1$d}"::formatted)
                        .toList());
    }

    @Test
    void integersAreScaledFromTheirInputUnit() {
        assertThat(firstTime(indexed(IndexColumn.timestamp("t", Unit.MILLIS), Type.INT64, 2)))
                .isEqualTo(2_000_000);
    }

    @Test
    void timesDefaultToTheirOwnUnitAndAStatedOneWinsWithAWarning() {
        Type micros = Type.timestamp(Unit.MICROS, "Asia/Tokyo");
        Instant two = Instant.EPOCH.plusNanos(2_000);
        assertThat(firstTime(indexed(IndexColumn.timestamp("t"), micros, two))).isEqualTo(2_000);
        assertThat(firstTime(indexed(IndexColumn.timestamp("t"), Type.DATE, LocalDate.of(1970, 1, 2))))
                .isEqualTo(86_400_000_000_000L);
        assertThat(warnings).isEmpty();
        assertThat(firstTime(indexed(IndexColumn.timestamp("t", Unit.MILLIS), micros, two)))
                .isEqualTo(2_000_000);
        assertThat(warnings).singleElement().asString().contains("taken as ms");
    }

    @Test
    void floatsAreScaledExactlyAndRoundedHalfToEven() {
        assertThat(firstTime(indexed(IndexColumn.duration("t", Unit.SECONDS), Type.FLOAT64, 0.5)))
                .isEqualTo(500_000_000);
        Random random = new Random(3);
        for (Unit unit : Unit.values()) {
            long factor = 1_000_000_000 / unit.perSecond();
            // Halves and their neighbours are where a rounded product goes wrong.
            List<Double> values = IntStream.range(0, 5_000)
                    .mapToObj(n -> ((random.nextLong() >> (2 + n % 60)) + 0.5) / factor)
                    .flatMap(value -> Stream.of(value, Math.nextUp(value)))
                    .toList();
            FixedColumn times = indexed(IndexColumn.duration("t", unit), Type.FLOAT64, values.toArray())
                    .toChunks()
                    .get(0)
                    .times("t");
            assertThat(IntStream.range(0, values.size()).mapToObj(times::getLong))
                    .isEqualTo(values.stream()
                            .map(value -> new BigDecimal(value)
                                    .multiply(BigDecimal.valueOf(factor))
                                    .setScale(0, RoundingMode.HALF_EVEN)
                                    .longValueExact())
                            .toList());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"10000000000|overflows", "1e10|overflows", "null|cannot be null", "NaN|not a time"})
    void aTimeThatCannotBeFailsLazilyAndNamesFileRowAndColumn(String time, String problem) {
        ChunkStream stream = stream(
                DEFAULTS.indexColumns(IndexColumn.timestamp("t", Unit.SECONDS)),
                "{'t':1,'x':0}",
                "{'t':" + time + ",'x':0}");
        assertThatThrownBy(stream::toChunks)
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("table.jsonl: row 2, column 't'", problem);
    }

    @Test
    void aSequenceTakesNoFractionAndNoUint64PastInt64() {
        assertThatThrownBy(indexed(IndexColumn.sequence("t"), Type.FLOAT64, 1.0, 1.5)::toChunks)
                .hasMessageContaining("1.5 is not whole");
        assertThatThrownBy(indexed(IndexColumn.sequence("t"), Type.UINT64, BigInteger.TWO.pow(63))::toChunks)
                .hasMessageContaining("overflows");
    }

    @Test
    void aFractionWithoutAUnitIsNotRoundedToNanoseconds() {
        assertThatThrownBy(indexed(IndexColumn.duration("t"), Type.FLOAT64, 1.0, 1.5)::toChunks)
                .hasMessageContainingAll("1.5 is not whole", "inputUnit");
    }

    @Test
    void aStringIndexFailsEagerly() {
        assertThatThrownBy(() -> indexed(IndexColumn.sequence("t"), Type.STRING, "1"))
                .isInstanceOf(OptionException.class)
                .hasMessageContaining("is string");
    }

    @Test
    void equalStaticValuesGiveOneRowAfterTheData() {
        String row = "{'s':'a','n':[NaN,null],'x':1}";
        assertThat(lines(stream(DEFAULTS.staticColumns("s", "n"), row, row)))
                .hasSize(3)
                .last()
                .isEqualTo("/ {} {'s':'a','n':['NaN',null]}");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100})
    void aStaticValueThatVariesFailsLazilyAndShowsBoth(int batchSize) {
        file(dir, "a.csv", "s,x\na,1\n");
        file(dir, "b.csv", "s,x\na,1\nb,1\n");
        ChunkStream stream =
                Chunks.stream(Sluice.read(dir, ReadOptions.batchSize(batchSize)), DEFAULTS.staticColumns("s"));
        assertThatThrownBy(stream::toChunks)
                .hasMessageContainingAll("b.csv: row 2, column 's'", "holds 'b', but held 'a' at", "a.csv: row 1");
    }

    @Test
    void metadataComesFirstAndIgnoresThePrefix() {
        Block block = Block.of(
                Schema.of(Field.of("x", Type.INT8)).withMetadata(Map.of("k", "v")), Column.of(Type.INT8, List.of(1)));
        assertThat(lines(Chunks.stream(
                        table(dir, "{'n':1}").mapTable(unused -> block), DEFAULTS.entityPathPrefix("/w"))))
                .containsExactly(
                        "/__properties {} {'file_metadata':[{'first':'k','second':'v'}]}",
                        "/w/x {'row_index':0} {'x':1}");
    }

    @Test
    void noRowsGiveNoChunks() {
        assertThat(Chunks.stream(Sluice.read(file(dir, "a.csv", "s,x\n")), DEFAULTS.staticColumns("s"))
                        .toChunks())
                .isEmpty();
    }

    @Test
    void columnsThatNoOutputNeedsAreNotRead() throws IOException {
        Path file = dir.resolve("a.parquet");
        table(dir, "{'A_x':1,'A_note':'needle','other':'thread'}")
                .writeParquet(file, Setting.of("compression", "none"));
        Files.writeString(
                file,
                Files.readString(file, ISO_8859_1)
                        .replaceFirst("needle", "noodle")
                        .replaceFirst("thread", "threat"),
                ISO_8859_1);
        ChunkStream all = Chunks.stream(Sluice.read(file));
        Lens x = DeriveLens.of("data").toComponent("x", ".x");

        assertThat(cells(all.lenses(x))).containsExactly("{'x':1}");
        assertThat(cells(all.lenses(List.of(x), OutputMode.FORWARD_ALL)
                        .filter(Match.any().components("x"))))
                .containsExactly("{'x':1}");
        assertThat(cells(all.lenses(DeriveLens.of("data").toComponent("n", ".note"))
                        .drop(Match.any())))
                .isEmpty();
        assertThatThrownBy(all.lenses(List.of(x), OutputMode.FORWARD_UNMATCHED)::toChunks)
                .hasMessageContainingAll("other", "checksum");
        assertThatThrownBy(all.filter(Match.content("/A"))::toChunks).hasMessageContainingAll("A_note", "checksum");
    }
}
