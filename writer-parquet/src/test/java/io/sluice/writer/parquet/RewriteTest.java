package io.sluice.writer.parquet;

import static io.sluice.writer.parquet.Outputs.query;
import static io.sluice.writer.parquet.Outputs.settings;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A rewrite keeps what its input says of its values, as far as that is still true. */
class RewriteTest {
    @TempDir
    Path dir;

    private int fileCount;

    private static Path stored(String name) {
        return Path.of("src/test/resources", name + ".parquet");
    }

    private Path newFile() {
        return dir.resolve(fileCount++ + ".parquet");
    }

    private Path rewrite(Pipeline input) {
        Path file = newFile();
        input.writeParquet(file);
        return file;
    }

    private Path withKeys(MessageType schema, Consumer<Group> fill, Map<String, String> keys) throws IOException {
        Path file = newFile();
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withExtraMetaData(keys)
                .build()) {
            Group row = new SimpleGroup(schema);
            fill.accept(row);
            writer.write(row);
        }
        return file;
    }

    private Path withKeys(Map<String, String> keys) throws IOException {
        return withKeys(
                MessageTypeParser.parseMessageType("message m { required int32 a; required binary b; }"),
                row -> row.append("a", 1).append("b", "x"),
                Maps.transformValues(keys, value -> value.replace('\'', '"')));
    }

    private static MessageType schemaOf(Path file) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
            return reader.getFileMetaData().getSchema();
        }
    }

    private static Map<String, String> keysOf(Path file) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
            Map<String, String> keys = new HashMap<>(reader.getFileMetaData().getKeyValueMetaData());
            keys.keySet().removeAll(List.of("ARROW:schema", "sluice.format_version", "sluice.layout"));
            keys.replaceAll((key, value) -> value.replace('"', '\''));
            return keys;
        }
    }

    private static List<String> dictionaryOf(Path file, String column) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
            ColumnDescriptor leaf = reader.getFileMetaData().getSchema().getColumnDescription(new String[] {column});
            DictionaryPage page = reader.readNextRowGroup().getPageReader(leaf).readDictionaryPage();
            Dictionary entries = page.getEncoding().initDictionary(leaf, page);
            return IntStream.rangeClosed(0, entries.getMaxId())
                    .mapToObj(id -> entries.decodeToBinary(id).toStringUsingUTF8())
                    .toList();
        }
    }

    @Test
    void logicalTypesAndIdsAreKeptAtAnyDepth() throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("""
            message schema {
              optional binary j (JSON) = 1;
              optional binary e (ENUM) = 0;
              optional binary b (BSON);
              optional binary g (GEOMETRY(EPSG:3857));
              optional binary h (GEOGRAPHY(EPSG:4269,KARNEY));
              optional int64 t (TIME(MICROS,true));
              optional group v (VARIANT(1)) = 2 { required binary metadata; required binary value; }
              optional group l (LIST) = 3 { repeated group list { optional binary element (JSON) = 4; } }
              optional group m (MAP) = 5 {
                repeated group key_value { required binary key (ENUM) = 6; optional int32 value = 7; }
              }
            }""");

        assertThat(schemaOf(rewrite(Sluice.read(withKeys(schema, row -> row.append("j", "{}"), Map.of())))))
                .hasToString(schema.toString());
    }

    @Test
    void anIdThatTwoColumnsHaveIsDropped() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String name : List.of("a", "b")) {
            files.add(withKeys(
                    MessageTypeParser.parseMessageType("message m { optional int32 " + name + " = 1; }"),
                    row -> {},
                    Map.of()));
        }

        assertThat(schemaOf(rewrite(Sluice.read(files))).getFields()).allMatch(field -> field.getId() == null);
    }

    @Test
    void aKeyIsKeptWhileItIsTrue() throws IOException {
        Path input = withKeys(
                Map.of("licence", "CC0", "num_rows", "1", "iceberg.schema", "{}", "org.apache.spark.version", "4.0.0"));

        assertThat(keysOf(rewrite(Sluice.read(input)))).containsOnlyKeys("licence", "num_rows", "iceberg.schema");
        assertThat(keysOf(rewrite(Sluice.read(input).filter(Expr.parse("a > 0")))))
                .containsOnlyKeys("licence", "iceberg.schema");
        assertThat(keysOf(rewrite(Sluice.read(input).select("a")))).containsOnlyKeys("licence");
        assertThat(keysOf(rewrite(Sluice.read(input).map(row -> Map.of("c", 1)))))
                .containsOnlyKeys("licence");
        assertThat(keysOf(rewrite(Sluice.read(List.of(input, withKeys(Map.of("licence", "CC0")))))))
                .containsOnlyKeys("licence");
        assertThat(keysOf(rewrite(Sluice.read(List.of(input, withKeys(Map.of("licence", "MIT")))))))
                .isEmpty();
    }

    @Test
    void keysThatDescribeColumnsFollowThem() throws IOException {
        Pipeline input = Sluice.read(withKeys(Map.of(
                "geo",
                        "{'primary_column':'b','columns':{'b':{'encoding':'WKB','geometry_types':['Point'],'bbox':[0,0,1,1]}}}",
                "huggingface", "{'info':{'features':{'a':{'_type':'ClassLabel','names':['cat','dog']}}}}",
                "org.apache.spark.sql.parquet.row.metadata",
                        "{'fields':[{'name':'a','type':'integer'},{'name':'b','type':'binary'}]}")));

        assertThat(keysOf(rewrite(input.select("b").rename("b", "shape"))))
                .containsOnly(
                        Map.entry(
                                "geo",
                                "{'primary_column':'shape','columns':{'shape':{'encoding':'WKB','geometry_types':[]}}}"),
                        Map.entry(
                                "org.apache.spark.sql.parquet.row.metadata",
                                "{'fields':[{'name':'shape','type':'binary'}]}"));
        assertThat(keysOf(rewrite(input.rename("a", "pet").cast("b", Type.STRING))))
                .containsOnly(Map.entry(
                        "huggingface", "{'info':{'features':{'pet':{'_type':'ClassLabel','names':['cat','dog']}}}}"));
        assertThat(keysOf(rewrite(input.withColumn("a", Expr.col("a"))))).containsOnlyKeys("geo");
    }

    @Test
    void categoriesAreWrittenInOrderWhetherUsedOrNot() throws IOException {
        Path file = rewrite(Sluice.read(stored("tail")).filter(Expr.parse("n = 3")));

        assertThat(dictionaryOf(file, "grade")).containsExactly("low", "mid", "high");
        assertThat(dictionaryOf(file, "kind")).containsExactly("a", "q", "z");
        assertThat(Sluice.read(file).schema().field("grade").categories()).contains(List.of("low", "mid", "high"));
    }

    @Test
    void aValueOutsideTheCategoriesEndsTheirOrderInEveryFile() {
        Field grade = Field.of("grade", Type.STRING).withCategories(List.of("low", "high"));
        Outputs.pipelineOf(Block.of(Schema.of(grade), Column.of(Type.STRING, List.of("low", "other"))))
                .writeParquet(dir + "/out/", settings("shardSize=1"));

        assertThat(Sluice.read(dir + "/out/part-00000.parquet")
                        .schema()
                        .field("grade")
                        .metadata())
                .isEmpty();
        assertThat(Sluice.read(dir + "/out/").check()).isEqualTo(2);
    }

    @Test
    void aRangeStaysInTheKeyForTheSameRowsAndBecomesAColumnForOthers() throws IOException, SQLException {
        Pipeline input = Sluice.read(stored("named_range"));

        Path copy = rewrite(input);
        assertThat(schemaOf(copy).containsField("id")).isFalse();
        assertThat(keysOf(copy)).isEqualTo(keysOf(stored("named_range")));
        assertThat(keysOf(rewrite(input.select("n"))).get("pandas"))
                .contains("'start':10")
                .doesNotContain("grade");

        Path some = rewrite(input.filter(Expr.parse("n > 2")).rename("id", "key"));
        assertThat(query("select key from ?", some)).containsExactly("14", "16");
        assertThat(keysOf(some).get("pandas")).contains("'index_columns':['key']", "{'name':'key','field_name':'key'");
    }

    @Test
    void rangesWithoutANameBecomeAColumnUnlessTheyOnlyNumberTheRows() throws IOException, SQLException {
        assertThat(schemaOf(rewrite(Sluice.read(List.of(stored("head"), stored("tail")))))
                        .getFieldCount())
                .isEqualTo(3);

        assertThat(keysOf(rewrite(Sluice.read(stored("head")).filter(Expr.parse("n > 1"))))
                        .get("pandas"))
                .startsWith("{'index_columns': [], 'column_indexes'");

        Path swapped = rewrite(Sluice.read(List.of(stored("tail"), stored("head"))));
        assertThat(query("select __index_level_0__ from ?", swapped)).containsExactly("2", "3", "0", "1");
        assertThat(keysOf(swapped).get("pandas")).contains("'index_columns':['__index_level_0__']");
    }

    @Test
    void thePandasKeyOfAUnionHasTheWidenedType() throws IOException {
        assertThat(keysOf(rewrite(Sluice.read(List.of(stored("head"), stored("wide")))))
                        .get("pandas"))
                .contains("'field_name':'n','pandas_type':'int64','numpy_type':'Int64'");
    }

    @Test
    void duckDbFindsNanAboveEveryNumber() throws SQLException {
        record Point(float x) {}
        record Sample(double x, Point point) {}
        Path file = rewrite(
                Sluice.fromRows(List.of(new Sample(1, new Point(Float.NaN)), new Sample(Double.NaN, new Point(1)))));

        assertThat(query("select count(*) from ? where x > 5", file)).containsExactly("1");
        assertThat(query("select count(*) from ? where point.x > 5", file)).containsExactly("1");
    }
}
