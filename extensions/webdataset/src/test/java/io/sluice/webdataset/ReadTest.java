package io.sluice.webdataset;

import static io.sluice.webdataset.Tars.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.sluice.Cursor;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Source;
import io.sluice.webdataset.WebDatasetOptions.ScatteredKeys;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadTest implements RunListener {
    private static final Path RESOURCES = Path.of("src/test/resources");

    @TempDir
    Path dir;

    private final List<String> warnings = new ArrayList<>();

    @Override
    public void warning(String message) {
        warnings.add(message);
    }

    private Pipeline read(byte[] tar, Setting... settings) throws IOException {
        return read("a.tar", tar, settings);
    }

    private Pipeline read(String name, byte[] tar, Setting... settings) throws IOException {
        Path file = dir.resolve(name);
        try (OutputStream stored = Files.newOutputStream(file);
                OutputStream out = name.endsWith("gz") ? new GZIPOutputStream(stored) : stored) {
            out.write(tar);
        }
        return Sluice.read(file, settings).listener(this);
    }

    @ParameterizedTest
    @CsvSource({"pax.tar, a.tar", "gnu.tar, a.tar.gz", "gnu.tar, a.tgz", "pax.tar, unnamed"})
    void readsWhatTarfileWrote(String fixture, String name) throws IOException {
        Pipeline shard = read(name, Files.readAllBytes(RESOURCES.resolve(fixture)));

        assertThat(shard.materialize())
                .extracting(row -> row.toMap().values().toArray())
                .containsExactly(
                        new Object[] {"./a", "Zürich\n", 7L, "{\"n\": 0.10, \"big\": 12345678901234567890}", null},
                        new Object[] {"./é?", "", null, null, null},
                        new Object[] {
                            "./" + "größe/".repeat(30) + "v1.2/猫?", null, -1L, null, new byte[] {-119, 'P', 'N', 'G'}
                        });
        assertThat(shard.schema().names()).containsExactly("__key__", "txt", "cls", "json", "seg.PNG");
        assertThat(shard.schema().field("seg.PNG").metadata()).containsEntry(Field.ASSET, "image");
        assertThat(warnings).singleElement().asString().contains("'./README' and 1 more");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.tar", "a.tar.gz"})
    void aKeyThatComesBackWithOtherSuffixesHasTwoReadings(String name) throws IOException {
        byte[] tar = Tars.of("a.txt=x", "b.txt=y", "a.cls=1");

        assertThatThrownBy(() -> read(name, tar).count()).hasMessageContainingAll("'a'", "scatteredKeys=merge");
        Pipeline merged = read(name, tar, WebDatasetOptions.scatteredKeys(ScatteredKeys.MERGE));
        assertThat(rows(merged))
                .containsExactly(
                        "{\"__key__\":\"a\",\"txt\":\"x\",\"cls\":1}",
                        "{\"__key__\":\"b\",\"txt\":\"y\",\"cls\":null}");
        assertThat(merged.count()).isEqualTo(2);
        assertThat(read(name, tar, WebDatasetOptions.scatteredKeys(ScatteredKeys.APART))
                        .materialize())
                .hasSize(3);
    }

    @Test
    void joinedArchivesAreReadToTheEnd() throws IOException {
        byte[] tar = Tars.of("0.txt=x", "1.txt=y");

        assertThat(read(Bytes.concat(tar, tar)).materialize())
                .extracting(row -> row.get("__key__"))
                .containsExactly("0", "1", "0", "1");
    }

    @Test
    void shardsUniteTheirSuffixesAndARangeNeedsThemAll() throws IOException {
        Files.write(dir.resolve("s-08.tar"), Tars.of("a.txt=x"));
        Files.write(dir.resolve("s-09.tar"), Tars.of());
        Files.write(dir.resolve("s-10.tar"), Tars.of("b.cls=1"));

        assertThat(rows(Sluice.read(dir + "/s-{08..10}.tar")))
                .isEqualTo(rows(Sluice.read(dir)))
                .containsExactly(
                        "{\"__key__\":\"a\",\"txt\":\"x\",\"cls\":null}", "{\"__key__\":\"b\",\"txt\":null,\"cls\":1}");
        assertThatThrownBy(() -> Sluice.read(dir + "/s-{08..11}.tar").count()).hasMessageContaining("s-11.tar");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
        a.txt=x a.txt=y | 'a.txt' is in it twice
        a.txt=x b.txt>a.txt | 'b.txt' is a link
        a.txt=x b=y | 'b' has no suffix
        a.__key__=x | names the column of keys
        a.cls=cat | member 'a.cls'
        a.cls= | it is blank
        a.txt=x b.txt=é | member 'b.txt': it is not UTF-8
        """)
    void nothingIsDroppedOrChanged(String members, String message) {
        assertThatThrownBy(() -> read(Tars.of(members.split(" ", -1))).materialize())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("a.tar", message);
    }

    @Test
    void optionsSettleWhatWasRefused() throws IOException {
        byte[] tar = Tars.of("a.cls=cat", "a.txt=é", "a.json={\"n\": [1]}", "b.txt>a.txt", "c=x");
        Setting types = Setting.of("dtypes", "cls=string,txt=binary,json=struct<n: list<int8>>");

        assertThat(rows(read(tar, types, WebDatasetOptions.skipOtherMembers())))
                .containsExactly("{\"__key__\":\"a\",\"cls\":\"cat\",\"txt\":\"6Q==\",\"json\":{\"n\":[1]}}");
    }

    @Test
    void damageIsNoticed() throws IOException {
        byte[] tar = Tars.of("a.txt=x", "b.txt=y");
        byte[] renamed = tar.clone();
        renamed[1024] = 'c';

        assertThatThrownBy(() -> read(Arrays.copyOf(tar, 1024)).count()).hasMessageContaining("it is cut");
        assertThatThrownBy(() -> read(renamed).count()).hasMessageContaining("header at byte 1024 is corrupt");
        assertThatThrownBy(() -> Sluice.read(RESOURCES.resolve("latin1.tar")).count())
                .hasMessageContaining("is not UTF-8");
    }

    @Test
    void membersThatAreNotWantedAreNotRead() throws IOException {
        byte[] tar = Tars.of("a.cls=1", "a.jpg=" + "x".repeat(5_000));
        Setting smallCells = ReadOptions.MAX_CELL_BYTES.is(2_000L);

        assertThat(rows(read(tar, smallCells, ReadOptions.columnsToRead("cls"))))
                .containsExactly("{\"cls\":1}");
        assertThatThrownBy(() -> read(tar, smallCells).materialize()).hasMessageContaining("maxCellBytes");
    }

    private static int piecesOf(BlockStream stream) throws IOException {
        try (stream) {
            int pieces = 0;
            for (BlockStream piece = stream.trySplit(); piece != null; piece = stream.trySplit()) {
                pieces += piecesOf(piece);
            }
            return Math.max(1, pieces);
        }
    }

    @Test
    void aLargeShardIsHandedOutInPieces() throws IOException {
        byte[] tar = Tars.of(
                IntStream.range(0, 10_000).mapToObj(n -> n + ".cls=" + n).toArray(String[]::new));
        Source source = read(tar).source();

        assertThat(piecesOf(source.read(source.plan().get(0)))).isEqualTo(3);
        assertThat(read(tar).workers(3).materialize())
                .extracting(row -> ((Long) row.get("cls")).intValue())
                .isEqualTo(IntStream.range(0, 10_000).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"absolute-pax.tar", "absolute-gnu.tar"})
    void aLongNameKeepsItsLeadingSlashAndSoItsSample(String name) {
        assertThat(rows(Sluice.read(RESOURCES.resolve(name))))
                .containsExactly("{\"__key__\":\"/" + "k".repeat(95) + "\",\"txt\":\"x\",\"json\":\"1\"}");
    }

    @Test
    void gnuTarsOwnMembersAreNoSamples() {
        assertThat(rows(Sluice.read(RESOURCES.resolve("incremental.tar"))))
                .containsExactly("{\"__key__\":\"d/a\",\"txt\":\"x\"}");
        assertThatThrownBy(Sluice.read(RESOURCES.resolve("volume.tar"))::count).hasMessageContaining("another volume");
    }

    @Test
    void oneSampleIsHeldToTheLimitOnColumnsBeforeItEnds() throws IOException {
        byte[] cut = Arrays.copyOf(Tars.of("a.x=", "a.y=", "a.z="), 3 * 512);

        assertThatThrownBy(() -> read(cut, ReadOptions.MAX_COLUMNS.is(2L)).count())
                .hasMessageContaining("maxColumns");
    }

    @Test
    void nullsOfAFixedWidthCountTowardsTheSizeOfABlock() throws IOException {
        byte[] tar = Tars.of(IntStream.range(0, 10)
                .mapToObj(n -> n + (n < 9 ? ".txt=x" : ".bin=" + "x".repeat(1 << 20)))
                .toArray(String[]::new));

        try (Cursor<Block> blocks =
                read(tar, Setting.of("dtypes", "bin=binary(1048576)")).blocks()) {
            assertThat(blocks.next().rowCount()).isEqualTo(4);
        }
    }
}
