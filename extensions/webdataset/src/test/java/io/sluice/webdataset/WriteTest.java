package io.sluice.webdataset;

import static io.sluice.webdataset.Tars.rows;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.FileOptions;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.TableWriter;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriteTest {
    @TempDir
    Path dir;

    /** The cells are given row by row. */
    private static Pipeline table(String columns, @Nullable Object... cells) {
        Field[] fields = Type.parse("struct<" + columns + ">").fields().toArray(Field[]::new);
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        for (int at = 0; at < cells.length; at++) {
            if (at % fields.length == 0) {
                rows.add(new LinkedHashMap<>());
            }
            rows.get(rows.size() - 1).put(fields[at % fields.length].name(), cells[at]);
        }
        return Sluice.fromRows(rows, fields);
    }

    private Path write(Pipeline table, Setting... settings) {
        Path file = dir.resolve("out.tar");
        table.write(file.toString(), settings);
        return file;
    }

    private void assertRefused(Pipeline table, String... words) {
        assertThatThrownBy(() -> write(table)).hasMessageContainingAll(words);
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void eachCellIsAMemberAndANullIsNone() throws IOException {
        String key = "v1.2/" + "猫".repeat(60);
        Pipeline table = table(
                "__key__: string, txt: string, cls: int64, seg.png: binary",
                "./a",
                "",
                7,
                new byte[] {-1},
                key,
                "x",
                null,
                null);
        Path file = write(table);

        assertThat(Tars.membersOf(file))
                .containsExactly(
                        entry("./a.txt", ""),
                        entry("./a.cls", "7"),
                        entry("./a.seg.png", "ÿ"),
                        entry(key + ".txt", "x"));
        assertThat(rows(Sluice.read(file))).isEqualTo(rows(table));
        assertThat(Arrays.copyOfRange(Files.readAllBytes(file), 136, 147))
                .as("the time of the first member")
                .containsOnly('0');
    }

    @Test
    void anyColumnKeepsItsNameAndType() throws IOException {
        Pipeline table = table(
                "caption: string, __key__: int32, x: float32, price: decimal(5, 2), at: timestamp[ms, UTC], ok: boolean,"
                        + " hash: binary(2), none: null, json: struct<tags: list<string>, m: map<int8, float64>, e: list<null>>",
                " é ",
                5,
                Float.NaN,
                new BigDecimal("1.50"),
                Instant.EPOCH,
                true,
                new byte[] {1, 2},
                null,
                Map.of("tags", List.of("null", " \"a\"\n", ""), "m", Map.of(1, -0.0), "e", List.of()));
        Path file = write(table.rename("caption", "a \"b\", c>"), FileOptions.validateRoundTrip());

        assertThat(Sluice.read(file).rename("a \"b\", c>", "caption").schema()).isEqualTo(table.schema());
        assertThat(rows(Sluice.read(file).rename("a \"b\", c>", "caption"))).isEqualTo(rows(table));
        assertThat(Tars.membersOf(file)).contains(entry("5.price", "1.50"), entry("5.hash", "\1\2"));
    }

    @Test
    void rowsWithoutKeysAreNumberedAcrossShards() throws IOException {
        table("txt: string", "a", "b", "c").write(dir + "/out.tar/", FileOptions.shardSize(2));

        assertThat(Tars.membersOf(dir.resolve("out.tar/part-00001.tar"))).containsExactly(entry("000000002.txt", "c"));
    }

    @Test
    void anAppendNeedsKeysOfItsOwn() {
        String shards = dir + "/out.tar/";
        table("__key__: string, x: float32", "a", 0.5f).write(shards, FileOptions.append());
        table("__key__: string, x: float32", "b", 1.5f).write(shards, FileOptions.append());

        assertThatThrownBy(() -> table("x: float32", 2.5f).write(shards, FileOptions.append()))
                .hasMessageContaining("add a column __key__");
        assertThat(rows(Sluice.read(shards)))
                .containsExactly("{\"__key__\":\"a\",\"x\":0.5}", "{\"__key__\":\"b\",\"x\":1.5}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.b", "d/a.b", "../a", "a/../../b", "/etc/a", "", "d/", "__meta__/a", "a\0b", "a\\b"})
    void aKeyThatWouldNotReadBackIsRefused(String key) {
        assertRefused(table("__key__: string, txt: string", "ok", "x", key, "y"), "row 2", "the key");
    }

    @Test
    void rowsThatWouldNotReadBackAreRefused() {
        String columns = "__key__: string, txt: string, cls: string";

        assertRefused(table(columns, null, "x", "1"), "row 1", "is null");
        assertRefused(table(columns, "a", null, null), "'a' has only nulls");
        assertRefused(table(columns, "a", "x", "1", "a", "y", "2"), "the row before it");
        assertRefused(table(columns, "a", "x", null, "b", "y", null, "a", null, "1"), "an earlier row");
        assertRefused(table(columns, "a", "x", "cat"), "'cat'", "'cls.txt'");
    }

    @Test
    void columnsThatWouldNotReadBackAreRefused() {
        assertRefused(table("a: string", "x").rename("a", "a/b"), "'a/b'");
        assertRefused(table("__url__: string", "x"), "'__url__'");
        assertRefused(table("a: string, A: string", "x", "y"), "only in case");
        assertRefused(table("__key__: float64, txt: string", 0.5, "y"), "a key is text");
        assertRefused(table("image: struct<bytes: binary>", Map.of("bytes", new byte[1])), "cannot hold its bytes");
    }

    @Test
    void anAppendTakesTheFoldersTypesOrIsRefused() {
        String folder = dir + "/out.tar/";
        table("__key__: string, n: int32, at: string", "a", 1, "x").write(folder);
        table("__key__: string, n: int64, at: string", "b", 2, "y").write(folder, FileOptions.append());

        assertThatThrownBy(() -> table("__key__: string, n: int32, at: date", "c", 3, LocalDate.EPOCH)
                        .write(folder, FileOptions.append()))
                .hasMessageContaining("'at' is date, but string in the folder");
        assertThat(Sluice.read(folder).stream().map(row -> row.get("n"))).containsExactly(1, 2);
    }

    @Test
    void aPushedRowThatWouldNotReadBackCostsNoOther() {
        Path file = dir.resolve("out.tar");
        Schema schema = Schema.of(Field.of("__key__", Type.STRING), Field.of("id", Type.STRING));
        try (TableWriter<Object> writer = Sluice.newWriter(file, schema)) {
            writer.add(Map.of("__key__", "a", "id", "1"));
            for (Object bad : List.of(
                    Map.of("__key__", "b.c", "id", "2"), Map.of("__key__", "b"), Map.of("__key__", "b", "id", "x"))) {
                assertThatThrownBy(() -> writer.add(bad)).isInstanceOf(DataException.class);
            }
            writer.add(Map.of("__key__", "c", "id", "3"));
            assertThat(writer.commit().rows()).isEqualTo(2);
        }
    }
}
