package io.sluice.spark;

import static io.sluice.spark.LocalSpark.sluice;
import static io.sluice.spark.LocalSpark.spark;
import static io.sluice.spark.LocalSpark.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Setting;
import io.sluice.Sluice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code .schema(..)}, and tables of the catalog. */
class StatedSchemaTest {
    @TempDir
    Path dir;

    private String file(String name, String text) throws IOException {
        return Files.writeString(dir.resolve(name), text).toString();
    }

    @Test
    void textIsParsedAsTheStatedTypesByName() throws IOException {
        String csv = file("a.csv", "id,price,Exact,x,unused\n1,1.50,0.25,0.1,u\n,2.00,1e-3,0.100000001,v\n");
        Dataset<Row> rows = sluice().schema("exact decimal(9, 4), PRICE string, id int not null, x float")
                .load(csv);

        assertThat(texts(rows)).containsExactly("[0.2500,1.50,1,0.1]", "[0.0010,2.00,null,0.1]");
        assertThat(texts(
                        rows.where("price = '2.00' and x = 0.1F and id is null").select("exact")))
                .containsExactly("[0.0010]");
    }

    @Test
    void aStructShowsItsStatedFields() throws IOException {
        String json = file("a.jsonl", """
                {"pose":{"x":1,"y":[2.5],"z":3},"counts":{"k":1},"none":null}
                """);

        assertThat(sluice().schema(
                                "pose struct<Z: tinyint, y: array<float>>, counts map<string, int>, none array<date>")
                        .load(json)
                        .toJSON()
                        .collectAsList())
                .containsExactly("{\"pose\":{\"Z\":3,\"y\":[2.5]},\"counts\":{\"k\":1}}");
    }

    @Test
    void aTypeThatWouldChangeAValueIsAnError() throws IOException {
        String csv = file("a.csv", """
                big,fine,money,ns,ms
                3000000000,0.123456789012,1.2345678901234567891,2026-01-01T00:00:00.000000001Z,2026-01-01T00:00:00.5Z
                """);
        String parquet = dir + "/a.parquet";
        Sluice.read(csv, Setting.of("dtypes", "money=decimal(30, 19)")).writeParquet(parquet);

        for (String input : List.of(csv, parquet)) {
            for (String column : List.of(
                    "big int",
                    "big timestamp",
                    "big void",
                    "fine float",
                    "fine bigint",
                    "money decimal(5, 2)",
                    "ns timestamp",
                    "ms bigint",
                    "ms date",
                    "absent int")) {
                assertThatThrownBy(() -> texts(sluice().schema(column).load(input)), "%s of %s", column, input)
                        .hasMessageContaining(column.substring(0, column.indexOf(' ')));
            }
        }
        assertThatThrownBy(() -> texts(sluice().schema("money double").load(parquet)))
                .hasMessageContainingAll("'money'", "rounded");
        assertThat(texts(sluice().schema("fine float")
                        .option("dtypes", "fine=float32")
                        .load(parquet)))
                .containsExactly("[0.12345679]");
    }

    @Test
    void aTimeWithoutAZoneIsAnInstantOnlyInUtc() throws IOException {
        String csv = file("a.csv", "at\n2026-01-01 09:00:00\n");

        assertThat(texts(sluice().schema("at timestamp").load(csv))).containsExactly("[2026-01-01T09:00:00Z]");
        LocalSpark.with(
                "spark.sql.session.timeZone",
                "Asia/Tokyo",
                () -> assertThatThrownBy(() -> sluice().schema("at timestamp").load(csv))
                        .hasMessageContainingAll("'at'", "cast it in the query"));
    }

    @Test
    void aCollationIsLeftToSpark() throws IOException {
        Dataset<Row> rows = sluice().schema("s string collate utf8_lcase").load(file("a.csv", "s\nCard\ncash\n"));

        assertThat(texts(rows.where("s = 'card'"))).containsExactly("[Card]");
    }

    @Test
    void aTableOfTheCatalogReadsTheFilesOfTheMoment() throws IOException {
        file("a.csv", "id;name\n1;a\n");
        spark.sql("CREATE TABLE guessed USING sluice OPTIONS (delimiter ';') LOCATION '" + dir
                + "' COMMENT 'trips' TBLPROPERTIES (team 'a')");
        spark.sql("CREATE TABLE stated (id STRING) USING sluice OPTIONS (path '" + dir + "/*.csv')");
        assertThat(texts(spark.table("guessed"))).containsExactly("[1,a]");
        file("b.csv", "id;name\n2;b\n");

        assertThat(texts(spark.sql("SELECT name FROM guessed WHERE id > 1"))).containsExactly("[b]");
        assertThat(texts(spark.sql("SELECT length(id) FROM stated"))).containsExactly("[1]", "[1]");
        spark.sql("DROP TABLE guessed");
        spark.sql("DROP TABLE stated");
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("a.csv", "b.csv");
    }

    @Test
    void theOlderInterfaceGivesTheSameRows() throws IOException {
        String trips = Inputs.trips(dir, 100, "");

        LocalSpark.with("spark.sql.sources.useV1SourceList", "sluice", () -> {
            Dataset<Row> rows = sluice().option("numShards", 3).load(trips);
            assertThat(rows.count()).isEqualTo(100);
            assertThat(texts(rows.where("payment = 'card' and id > 93").selectExpr("fare", "id", "input_file_name()")))
                    .containsExactly("[24.0,96,file://" + trips + "]", "[24.75,99,file://" + trips + "]");
        });
    }
}
