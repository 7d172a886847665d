package io.sluice.reader.tfrecord;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.support.bytes.LittleEndian;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TfrecordTest {
    private static final int FLOATS = 2;
    private static final int INTEGERS = 3;

    @TempDir
    private Path folder;

    private Path write(byte[]... parts) throws IOException {
        return Files.write(folder.resolve("a.tfrecord"), Bytes.concat(parts));
    }

    private static byte[] manyRecords() {
        return Bytes.concat(
                Collections.nCopies(5000, Fixtures.example("n", INTEGERS, 8, 1)).toArray(byte[][]::new));
    }

    private static Pipeline stated(String... features) {
        return Sluice.readTfrecords(Fixtures.EXAMPLES, TfrecordOptions.features(features));
    }

    @Test
    void infersEveryFeatureAsAList() {
        List<Row> rows = Sluice.read(Fixtures.EXAMPLES).materialize();

        assertThat(rows.get(0).schema().names())
                .containsExactly("extremes", "id", "matrix", "name", "raw", "tokens", "unset", "weight");
        assertThat(rows.get(0).getList("extremes", Long.class)).containsExactly(Long.MIN_VALUE, -1L, Long.MAX_VALUE);
        assertThat(rows.get(0).getList("tokens", Long.class)).isEmpty();
        assertThat(rows.get(0).isNull("weight")).isTrue();
        assertThat(rows.get(1).getList("weight", Float.class)).containsExactly(0.25f);
    }

    @Test
    void readsStatedShapesAndDefaults() {
        Pipeline rows = stated(
                "name=string", "matrix=float32[2][2]", "weight=float32:9.5", "absent=int64[2]:1 2", "tokens=int64[]");

        assertThat(Fixtures.json(rows))
                .startsWith(
                        "{\"name\":\"café 0\",\"matrix\":[[0.0,0.5],[-1.5,2.0]],\"weight\":9.5,\"absent\":[1,2],\"tokens\":[]}",
                        "{\"name\":\"café 1\",\"matrix\":[[1.0,0.5],[-1.5,2.0]],\"weight\":0.25,\"absent\":[1,2],\"tokens\":[0]}");
    }

    @Test
    void namesTheRecordThatDoesNotFitAStatedFeature() {
        assertThatThrownBy(stated("weight=float32")::materialize)
                .hasMessageContainingAll("record 1 ", "'weight' is missing");
        assertThatThrownBy(stated("tokens=int64[][2]")::materialize).hasMessageContainingAll("record 2 ", "1 values");
        assertThatThrownBy(stated("id=float32")::materialize).hasMessageContaining("holds int64 values, not float32");
        assertThatThrownBy(stated("raw=string")::materialize).hasMessageContaining("not UTF-8");
    }

    @Test
    void refusesBadFeaturesBeforeReading() {
        assertThatThrownBy(() -> stated("id=int46")).hasMessageContaining("did you mean 'int64'");
        for (String bad : List.of("id", "id=int64[][]", "id=int64[]:0", "id=int64:x", "id=int64[3]:1 2")) {
            assertThatThrownBy(() -> stated(bad)).isInstanceOf(OptionException.class);
        }
    }

    @Test
    void readsFeatureLists() {
        Path file = Fixtures.FOLDER.resolve("sequences.tfrecord");

        assertThat(Fixtures.json(Sluice.read(file).select("id", "points")))
                .startsWith("{\"id\":[0],\"points\":[]}")
                .endsWith("{\"id\":[2],\"points\":[[0.0,2.0],[1.0,2.0]]}");
        assertThat(Sluice.read(file).schema().names()).containsExactly("id", "feature_lists/id", "points");
        assertThat(Fixtures.json(Sluice.read(file, TfrecordOptions.features("id=sequence<string>"))))
                .endsWith("{\"id\":[\"a\",\"a\"]}");
    }

    @Test
    void readsCompressedFilesWhateverTheirNamesAndThroughEveryMember() throws IOException {
        List<Row> plain = Sluice.read(Fixtures.EXAMPLES).materialize();
        for (String suffix : List.of(".gz", ".zlib")) {
            Path file = Fixtures.FOLDER.resolve("examples.tfrecord" + suffix);
            byte[] bytes = Files.readAllBytes(file);

            assertThat(Sluice.read(file).materialize()).isEqualTo(plain);
            assertThat(Sluice.read(write(bytes, bytes)).materialize())
                    .hasSize(24)
                    .endsWith(plain.get(11));
            assertThatThrownBy(
                            Sluice.read(file, TfrecordOptions.compression(TfrecordOptions.Compression.NONE))
                                    ::materialize)
                    .hasMessageContaining("compression option is wrong");
        }
    }

    @Test
    void findsNumberedFilesInFoldersAndGlobs() throws IOException {
        Files.copy(Fixtures.EXAMPLES, folder.resolve("a.tfrecords-00000-of-00002"));
        Files.copy(Fixtures.FOLDER.resolve("examples.tfrecord.gz"), folder.resolve("a.TFREC-00001-of-00002.gz"));
        Path unnamed = Files.copy(Fixtures.EXAMPLES, folder.resolve("unnamed"));

        assertThat(Sluice.read(folder).count()).isEqualTo(36);
        assertThat(Sluice.read(folder + "/a.*").count()).isEqualTo(24);
        assertThat(Sluice.read(unnamed).count()).isEqualTo(12);
    }

    @Test
    void keepsAFeatureThatFirstAppearsLate() throws IOException {
        Path file = write(manyRecords(), Fixtures.example("late", FLOATS, 13, 0, 0, 0x80, 0x3F));

        assertThat(Fixtures.json(Sluice.read(file).workers(3)))
                .hasSize(5001)
                .startsWith("{\"late\":null,\"n\":[1]}")
                .endsWith("{\"late\":[1.0],\"n\":null}");
    }

    @Test
    void namesBothRecordsWhenAFeatureChangesKind() throws IOException {
        Path file = write(manyRecords(), Fixtures.example("n", FLOATS));

        assertThatThrownBy(Sluice.read(file)::materialize)
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("is int64 in record", "float32 in record 5001");
    }

    @Test
    void reportsOrSkipsABadChecksum() throws IOException {
        byte[] good = Fixtures.example("n", INTEGERS, 8, 1);
        byte[] bad = good.clone();
        bad[bad.length - 5]++;
        Path file = write(good, bad, good);

        assertThatThrownBy(Sluice.read(file)::materialize)
                .hasMessageContainingAll("a.tfrecord", "record 2 (byte " + good.length, "CRC");
        assertThat(Sluice.read(file, ReadOptions.ON_BAD_ROWS.is(ReadOptions.BadRows.SKIP))
                        .materialize())
                .hasSize(2);
    }

    @Test
    void damagedExamplesGiveOnlyDataErrors() throws IOException {
        byte[] file = Files.readAllBytes(Fixtures.EXAMPLES);
        byte[] data = Arrays.copyOfRange(file, 12, 12 + LittleEndian.getInt(file, 0));
        ByteArrayOutputStream damaged = new ByteArrayOutputStream();
        for (int length = 1; length < data.length; length++) {
            damaged.write(Fixtures.framed(Arrays.copyOf(data, length)));
        }
        Path cut = write(damaged.toByteArray());

        assertThatThrownBy(Sluice.read(cut)::materialize).hasMessageContaining("not a valid Example");
        assertThat(Sluice.read(cut, ReadOptions.ON_BAD_ROWS.is(ReadOptions.BadRows.SKIP))
                        .count())
                .isZero();
    }

    @Test
    void refusesARecordOverTheLimit() {
        assertThatThrownBy(Sluice.read(Fixtures.EXAMPLES, ReadOptions.MAX_CELL_BYTES.is(20L))::materialize)
                .hasMessageContainingAll("record 1 ", "maxCellBytes");
    }

    @Test
    void oneRowReadsOnlyTheFirstRecord() throws IOException {
        Path file = write(Fixtures.example("n", INTEGERS, 8, 7), new byte[100]);

        assertThat(Fixtures.json(Sluice.read(file, ReadOptions.maxRows(1)))).containsExactly("{\"n\":[7]}");
    }
}
