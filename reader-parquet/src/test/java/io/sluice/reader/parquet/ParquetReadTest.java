package io.sluice.reader.parquet;

import static io.sluice.ReadOptions.batchSize;
import static io.sluice.ReadOptions.columnsToRead;
import static io.sluice.ReadOptions.numShards;
import static io.sluice.ReadOptions.targetShardBytes;
import static io.sluice.reader.parquet.Fixtures.rows;
import static io.sluice.reader.parquet.Fixtures.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Unit;
import io.sluice.testkit.Shipping;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ParquetReadTest {
    private static final String MIXED = """
        optional int64 n; required double x; optional binary s (STRING); required boolean b; required fixed_len_byte_array(2) d (DECIMAL(4,1));
        optional group l (LIST) { repeated group list { optional int32 element; } }""";

    @TempDir
    Path dir;

    private Path mixed(
            int seed,
            List<Map<String, Object>> expected,
            WriterVersion version,
            CompressionCodecName codec,
            boolean dictionary)
            throws IOException {
        Random random = new Random(seed);
        return write(
                dir.resolve(seed + ".parquet"),
                MIXED,
                1_000,
                (group, row) -> {
                    Long n = random.nextInt(4) == 0
                            ? null
                            : random.nextLong() >> (row % 400 < 100 ? 60 : random.nextInt(64));
                    String s = random.nextInt(4) == 0 ? null : "né" + random.nextInt(row % 400 < 100 ? 5 : 5_000);
                    short unscaled = (short) (random.nextInt(2_000) - 1_000);
                    Map<String, Object> values = new HashMap<>(Map.of(
                            "x",
                            random.nextGaussian(),
                            "b",
                            random.nextBoolean(),
                            "d",
                            BigDecimal.valueOf(unscaled, 1)));
                    group.append("x", (double) values.get("x"))
                            .append("b", (boolean) values.get("b"))
                            .append(
                                    "d",
                                    Binary.fromConstantByteArray(ByteBuffer.allocate(2)
                                            .putShort(unscaled)
                                            .array()));
                    Optional.ofNullable(n).ifPresent(value -> group.add("n", value));
                    Optional.ofNullable(s).ifPresent(value -> group.add("s", value));
                    values.put("n", n);
                    values.put("s", s);
                    values.put("l", random.nextInt(5) == 0 ? null : addList(group.addGroup("l"), random));
                    expected.add(values);
                },
                builder -> builder.withWriterVersion(version)
                        .withCompressionCodec(codec)
                        .withDictionaryEncoding(dictionary)
                        .withByteStreamSplitEncoding(!dictionary));
    }

    private static List<Integer> addList(Group list, Random random) {
        List<Integer> elements = new ArrayList<>();
        for (int left = random.nextInt(4); left > 0; left--) {
            Group slot = list.addGroup("list");
            Integer element = random.nextInt(4) == 0 ? null : random.nextInt();
            Optional.ofNullable(element).ifPresent(value -> slot.add("element", value));
            elements.add(element);
        }
        return elements;
    }

    @ParameterizedTest
    @CsvSource({
        "1,PARQUET_1_0,UNCOMPRESSED,true",
        "2,PARQUET_1_0,GZIP,false",
        "3,PARQUET_2_0,SNAPPY,true",
        "4,PARQUET_2_0,ZSTD,false",
        "5,PARQUET_1_0,LZ4_RAW,true"
    })
    void readsEveryEncodingInAnyShards(int seed, WriterVersion version, CompressionCodecName codec, boolean dictionary)
            throws IOException {
        List<Map<String, Object>> expected = new ArrayList<>();
        Path file = mixed(seed, expected, version, codec, dictionary);

        assertThat(Sluice.read(file, batchSize(37 * seed)).workers(3).materialize())
                .map(Row::toMap)
                .isEqualTo(expected);
        assertThat(Sluice.read(file).count()).isEqualTo(1_000);
        for (Setting plan : List.of(numShards(seed + 1), numShards(41 * seed), targetShardBytes(997L * seed))) {
            assertThat(Shipping.readShardsAlone(Sluice.read(file, plan).source()))
                    .map(Row::toMap)
                    .isEqualTo(expected);
            assertThat(Shipping.readShardsAlone(Sluice.read(file, plan, ParquetReadOptions.splitRowGroups())
                            .source()))
                    .map(Row::toMap)
                    .isEqualTo(expected);
        }
    }

    @Test
    void losesNoRowOfAWellCompressedFileAndRepeatsNoneAmongManyShards() throws IOException {
        Path squeezed = write(
                dir.resolve("a.parquet"),
                "required binary s;",
                4_000,
                (group, row) -> group.add("s", "a".repeat(900) + row),
                builder -> builder.withCompressionCodec(CompressionCodecName.ZSTD));
        Path tiny = write(dir.resolve("b.parquet"), "required int32 n;", 3, (group, row) -> group.add("n", row));

        assertThat(Shipping.readShardsAlone(Sluice.read(squeezed, numShards(7)).source()))
                .hasSize(4_000);
        assertThat(Shipping.readShardsAlone(Sluice.read(tiny, numShards(20), ParquetReadOptions.splitRowGroups())
                        .source()))
                .map(row -> row.getInt("n"))
                .containsExactly(0, 1, 2);
    }

    @Test
    void readsTheOldFormsOfListsAndMaps() throws IOException {
        String fields = """
            repeated int32 bare; required group two (LIST) { repeated int32 item; } required group avro (LIST) { repeated group array { required int32 x; } }
            required group map (MAP_KEY_VALUE) { repeated group map { required binary key (UTF8); optional int32 value; } }""";
        Path file = write(dir.resolve("a.parquet"), fields, 1, (group, row) -> {
            group.append("bare", 1).append("bare", 2).addGroup("two").add("item", 3);
            group.addGroup("avro").addGroup("array").add("x", 4);
            group.addGroup("map").addGroup("map").add("key", "k");
        });

        assertThat(rows(Sluice.read(file)))
                .containsExactly("{'bare':[1,2],'two':[3],'avro':[{'x':4}],'map':{'k':null}}");
    }

    @Test
    void int96ReachesEveryYearAndNeverDropsDigits() throws IOException {
        Path far = write(
                dir.resolve("a.parquet"),
                "required int96 t;",
                2,
                (group, row) -> group.add("t", new NanoTime(row == 0 ? 1_721_426 : 5_373_484, 1_000)));
        Path fine = write(
                dir.resolve("b.parquet"),
                "required int96 t;",
                1,
                (group, row) -> group.add("t", new NanoTime(2_440_588, 1)));

        assertThat(rows(Sluice.read(far)))
                .containsExactly("{'t':'0001-01-01T00:00:00.000001'}", "{'t':'9999-12-31T00:00:00.000001'}");
        assertThatThrownBy(() -> Sluice.read(fine).check()).hasMessageContaining("int96Unit=ns");
        assertThat(rows(Sluice.read(fine, ParquetReadOptions.int96Unit(Unit.NANOS))))
                .containsExactly("{'t':'1970-01-01T00:00:00.000000001'}");
    }

    @Test
    void unitesFilesByNameOrSaysWhichDisagrees() throws IOException {
        write(
                dir.resolve("a.parquet"),
                "required int32 n; required float x;",
                1,
                (group, row) -> group.append("n", 1).append("x", 0.5f));
        write(
                dir.resolve("b.parquet"),
                "required boolean ok; required int64 n;",
                1,
                (group, row) -> group.append("ok", true).append("n", 1L << 40));
        assertThat(rows(Sluice.read(dir)))
                .containsExactly("{'n':1,'x':0.5,'ok':null}", "{'n':1099511627776,'x':null,'ok':true}");

        write(dir.resolve("c.parquet"), "required binary n (STRING);", 1, (group, row) -> group.add("n", "many"));
        assertThatThrownBy(() -> Sluice.read(dir).schema())
                .hasMessageContaining("c.parquet: column 'n' is string, but was int64");
        assertThat(rows(Sluice.read(dir, Setting.of("dtypes", "n=string"), columnsToRead("n"))))
                .containsExactly("{'n':'1'}", "{'n':'1099511627776'}", "{'n':'many'}");
    }

    @Test
    void projectionReadsOnlyItsLeaves() throws IOException {
        Path file = write(
                dir.resolve("a.parquet"),
                "optional group input { required binary user (STRING); required binary system (STRING); }",
                2,
                (group, row) -> {
                    if (row == 0) {
                        group.addGroup("input").append("user", "hello").append("system", "victim");
                    }
                });
        Fixtures.damage(file, "victim");

        assertThat(rows(Sluice.read(file, columnsToRead("input.user"))))
                .containsExactly("{'input.user':'hello'}", "{'input.user':null}");
        assertThat(rows(Sluice.read(file).select("input.user"))).hasSize(2);
        assertThatThrownBy(() -> Sluice.read(file).check())
                .hasMessageContaining("a.parquet: row group 0: column 'input.system': the checksum");
    }

    @Test
    void saysSoWhenALogicalTypeIsUnknown() throws IOException {
        Path file = write(
                dir.resolve("a.parquet"), "required binary doc (BSON);", 1, (group, row) -> group.add("doc", "abc"));
        Fixtures.editFooter(file, footer -> footer.getSchema().get(1).unsetConverted_type());
        // BSON is member 13 of Thrift's union, and no type is member 9.
        Files.writeString(file, Files.readString(file, ISO_8859_1).replace("\334\0\0", "\234\0\0"), ISO_8859_1);
        List<String> warnings = new ArrayList<>();

        assertThat(rows(Sluice.read(file).listener(new RunListener() {
                    @Override
                    public void warning(String message) {
                        warnings.add(message);
                    }
                })))
                .containsExactly("{'doc':'YWJj'}");
        assertThat(warnings).singleElement().asString().contains("'doc'", "binary");
    }

    @Test
    void textThatIsNotUtf8CanBeReadAsBytes() throws IOException {
        Path file = write(
                dir.resolve("a.parquet"),
                "required binary s (STRING);",
                1,
                (group, row) -> group.add("s", Binary.fromConstantByteArray(new byte[] {-1})));

        assertThatThrownBy(() -> Sluice.read(file).check()).hasMessageContaining("UTF-8");
        assertThat(rows(Sluice.read(file, Setting.of("dtypes", "s=binary")))).containsExactly("{'s':'/w=='}");
    }

    @ParameterizedTest
    @CsvSource({
        "'',empty",
        "PAR1 and no more than this,cut",
        "PARE....0000PARE,encrypted",
        "version https://git-lfs.github.com/spec/v1,Git LFS",
        "PAR1....zzzzPAR1,corrupt"
    })
    void saysWhyAFileIsNotParquet(String content, String cause) throws IOException {
        Path file = Files.writeString(dir.resolve("a.parquet"), content);

        assertThatThrownBy(() -> Sluice.read(file).check())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("a.parquet")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @EnumSource(WriterVersion.class)
    void anyDamagedByteGivesTheSameRowCountOrAnErrorThatNamesTheFile(WriterVersion version) throws IOException {
        Path file = write(
                dir.resolve("a.parquet"),
                "optional binary s (STRING); repeated int64 l; optional int32 n;",
                60,
                (group, row) ->
                        group.append("s", "v" + row % 7).append("l", (long) row).append("l", 1L),
                builder -> builder.withWriterVersion(version).withPageWriteChecksumEnabled(false));
        byte[] sound = Files.readAllBytes(file);
        Random random = new Random(1);
        for (int at = 0; at < sound.length; at++) {
            byte[] damaged = sound.clone();
            damaged[at] ^= (byte) (1 + random.nextInt(255));
            Files.write(file, damaged);
            try {
                assertThat(Sluice.readParquet(file).workers(1).check())
                        .as("byte %d", at)
                        .isEqualTo(60);
            } catch (DataException e) {
                assertThat(e).hasMessageContaining("a.parquet");
            }
        }
    }

    @Test
    void aVariantIsReadAsItIsStoredAndKeepsItsLogicalType() throws IOException {
        Path file = write(
                dir.resolve("variant.parquet"),
                "required group v (VARIANT(1)) { required binary metadata; required binary value; }",
                1,
                (group, row) -> group.addGroup("v").append("metadata", "m").append("value", "v"));

        assertThat(rows(Sluice.read(file))).containsExactly("{'v':{'metadata':'bQ==','value':'dg=='}}");
        assertThat(Sluice.read(file).schema().field("v").metadata()).containsEntry(Field.LOGICAL_TYPE, "VARIANT");
    }
}
