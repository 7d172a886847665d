package io.sluice.cli;

import static io.sluice.expr.Expr.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text that is read as records is parsed as their components say. */
class TextRecordsTest {
    record Order(
            String zipCode,
            BigDecimal price,
            List<Float> scores,
            UUID id,
            Instant at,
            OffsetDateTime local,
            Optional<String> note) {}

    record Price(BigDecimal price) {}

    record Item(String skuCode, float weight) {}

    record Cart(List<Item> items, Map<String, Item> byShelf, Optional<Item> gift) {}

    record Visit(int n, DayOfWeek day, LocalDate date, BigDecimal price) {}

    public static class Parcel {
        public String zipCode;
        public BigDecimal price;
    }

    private static final String TIME = "2026-01-01T09:00:00+09:00";

    @TempDir
    Path dir;

    private Pipeline read(String name, String text, Setting... settings) throws IOException {
        return Sluice.read(Files.writeString(dir.resolve(name), text.replace('\'', '"')), settings);
    }

    @Test
    void aBeansPropertiesSayHowTextIsParsed() throws IOException {
        Path csv = Files.writeString(dir.resolve("parcels.csv"), "zip_code,price\n90210,19.90\n");
        Path json = Files.writeString(dir.resolve("parcels.jsonl"), "{\"zipCode\":90210,\"price\":19.90}\n");
        for (Path file : List.of(csv, json)) {
            Parcel parcel = Sluice.read(file).stream(Parcel.class).toList().get(0);
            assertThat(parcel.zipCode).isEqualTo("90210");
            assertThat(parcel.price).hasToString("19.90");
        }
    }

    @Test
    void componentsSayHowTextIsParsed() throws IOException {
        UUID id = new UUID(1, 2);
        OffsetDateTime local = OffsetDateTime.parse(TIME);
        Order order = new Order(
                "90210", new BigDecimal("19.90"), List.of(0.1f), id, local.toInstant(), local, Optional.empty());
        String csv = "zip_code,price,scores,id,at,local\n90210,19.90,[0.1],%s,%s,%s\n".formatted(id, TIME, TIME);
        String json = "{'zipCode':90210,'price':19.90,'scores':[0.1],'id':'%s','at':'%s','local':'%s'}\n"
                .formatted(id, TIME, TIME);

        assertThat(read("a.csv", csv).stream(Order.class)).containsExactly(order);
        assertThat(read("a.jsonl", json).stream(Order.class)).containsExactly(order);
    }

    @Test
    void nestedRecordsTakeEitherSpellingAndLeaveOtherKeysOut() throws IOException {
        String json =
                "{'items':[{'sku_code':1,'weight':0.1,'other':true}],'by_shelf':{'%s':{'sku_code':2,'weight':0.2}}}\n";
        List<Item> items = List.of(new Item("1", 0.1f));
        Item shelved = new Item("2", 0.2f);

        assertThat(read("a.jsonl", json.formatted("a") + json.formatted("b")).stream(Cart.class))
                .containsExactly(
                        new Cart(items, Map.of("a", shelved), Optional.empty()),
                        new Cart(items, Map.of("b", shelved), Optional.empty()));
    }

    @Test
    void typesReachTheReaderThroughSteps() throws IOException {
        Pipeline items = read("a.jsonl", "{'sku':1.10,'weight':[0.1,0.3]}\n")
                .rename("sku", "skuCode")
                .explode("weight")
                .filter(col("weight").lt(0.2))
                .filter(row -> !row.isNull("weight"));

        assertThat(items.stream(Item.class)).containsExactly(new Item("1.10", 0.1f));
    }

    @Test
    void aDecimalIsTheNumberThatTheTextSpells() throws IOException {
        Price price = new Price(new BigDecimal("19.99"));
        Pipeline plain = read("a.csv", "price,k\n19.99,a\n");

        assertThat(plain.take(1).get(0).as(Price.class)).isEqualTo(price);
        assertThat(plain.filter(col("price").gt(10)).stream(Price.class)).containsExactly(price);
        assertThat(read("b.csv", "price;k\n19,99;a\n").stream(Price.class)).containsExactly(price);
        assertThat(read("c.csv", "price;k\n1.234;a\n", Setting.of("decimalSeparator", ",")).stream(Price.class))
                .containsExactly(new Price(new BigDecimal("1234")));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
        3000000000,monday,2026-01-01,1 | 3000000000
        ,monday,2026-01-01,1 | column 'n': it is null
        1,someday,2026-01-01,1 | 'someday'
        1,monday,soon,1 | 'soon'
        1,monday,2026-01-01,free | 'free'
        """)
    void aMisfitNamesTheFileTheLineAndTheValue(String bad, String named) throws IOException {
        Pipeline visits = read("a.csv", "n,day,date,price,k\n1,friday,2026-01-02,2,'two\nlines'\n" + bad + ",x\n");

        assertThatThrownBy(() -> visits.stream(Visit.class).toList())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("a.csv: line 4", named);
    }

    @Test
    void theLineOfAMisfitIsThatOfARowThatPassedTheFilter() throws IOException {
        String good = "{'skuCode':'a','weight':1}\n".repeat(100_000);
        Pipeline items = read("a.jsonl", "{'skuCode':'dropped'}\n\n" + good + "{'skuCode':'b'}\n")
                .filter(col("skuCode").ne("dropped"));

        assertThatThrownBy(() -> items.stream(Item.class).toList())
                .hasMessageContaining("a.jsonl: line 100003: column 'weight': it is null");
    }

    @Test
    void aStatedNameThatMatchesNothingIsAnErrorThoughItsColumnIsNotRead() throws IOException {
        Setting typo = Setting.of("dtypes", "zpi=string");
        Pipeline csv = read("a.csv", "zip,k\n1,a\n", typo);
        Path parquet = dir.resolve("a.parquet");
        Sluice.read(dir.resolve("a.csv")).writeParquet(parquet);

        assertThatThrownBy(() -> csv.select("k").check())
                .isInstanceOf(OptionException.class)
                .hasMessageContaining("'zpi'; did you mean 'zip'");
        assertThatThrownBy(() -> csv.select("k").take(1)).hasMessageContaining("'zpi'");
        assertThatThrownBy(() -> Sluice.read(parquet, typo).count()).hasMessageContaining("'zpi'");
    }

    @Test
    void aStatedColumnThatIsNotReadMayComeLate() throws IOException {
        String rows = "{'k':1}\n".repeat(50_000);
        Pipeline late = read(
                "a.jsonl",
                rows + "{'late':1}\n" + rows,
                Setting.of("dtypes", "late=int8"),
                ReadOptions.columnsToRead("k"));

        assertThat(late.check()).isEqualTo(100_001);
    }
}
