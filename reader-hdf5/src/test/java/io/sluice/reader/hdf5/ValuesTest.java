package io.sluice.reader.hdf5;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.testkit.WatchedFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    private static final Comparator<JsonNode> EXACTLY = (first, second) -> first.equals(second) ? 0 : 1;
    private static final Comparator<JsonNode> AS_FLOATS = Comparator.comparing(JsonNode::floatValue);

    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource({
        "types,earliest",
        "types,latest",
        "chunks,earliest",
        "chunks,latest",
        "holes,earliest",
        "holes,latest",
        "bitshuffle,earliest",
        "packed,latest",
        "virtual,earliest",
        "virtual,latest"
    })
    void everyDatasetEqualsWhatH5pyReads(String name, String version) throws IOException {
        Fixtures.unpack("parts-latest", dir);
        JsonNode expected = JSON.readTree(Fixtures.bytes(name + ".json"));
        Row row =
                Sluice.read(Fixtures.unpack(name + "-" + version, dir)).take(1).get(0);
        JsonNode found = JSON.readTree(row.toString());
        assertThat(found.size()).isEqualTo(expected.size());
        expected.properties()
                .forEach(dataset -> assertThat(dataset.getValue()
                                .equals(
                                        dataset.getKey().endsWith("f4") ? AS_FLOATS : EXACTLY,
                                        found.get(dataset.getKey())))
                        .as(dataset.getKey())
                        .isTrue());
    }

    @ParameterizedTest
    @ValueSource(strings = {"earliest", "latest"})
    void slicesOfAnySizeEqualTheExplodedWhole(String version) {
        Path file = Fixtures.unpack("chunks-" + version, dir);
        Pipeline whole = Fixtures.read(file, "");
        List<Row> expected =
                whole.explode(whole.schema().names().toArray(String[]::new)).materialize();
        for (int rows = 1; rows <= 7; rows++) {
            assertThat(Fixtures.read(file, "table=true batchSize=" + rows).materialize())
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"earliest-4-4", "earliest-4-8", "earliest-8-4", "latest-4-4", "latest-4-8", "latest-8-4"})
    void shortAddressesAndLengthsChangeNoValue(String variant) {
        assertThat(Sluice.read(Fixtures.unpack("types-" + variant, dir)).materialize())
                .isEqualTo(Sluice.read(Fixtures.unpack("types-latest", dir)).materialize());
    }

    @Test
    void keepsWidthAndSignAndFixesEveryAxisButTheFirst() {
        Schema schema = Fixtures.read(Fixtures.unpack("types-latest", dir), "").schema();
        assertThat(schema.field("big/u2").type()).isEqualTo(Type.list(Type.UINT16));
        assertThat(schema.field("little/f2").type()).isEqualTo(Type.list(Type.FLOAT16));
        assertThat(schema.field("flags").type()).isEqualTo(Type.list(Type.fixedList(Type.BOOLEAN, 2)));
        assertThat(schema.field("nothing").type()).isEqualTo(Type.FLOAT32);
    }

    @Test
    void readsACompressedFileAndOneFromAnotherStorage() throws IOException {
        List<Row> expected = Sluice.read(Fixtures.unpack("types-latest", dir)).materialize();
        try (InputStream packed = getClass().getResourceAsStream("/types-latest.h5.gz");
                WatchedFolder remote = new WatchedFolder(dir)) {
            Files.copy(packed, dir.resolve("a.h5.gz"));
            assertThat(Sluice.read(dir.resolve("a.h5.gz")).materialize()).isEqualTo(expected);
            assertThat(Sluice.read(remote.url("types-latest.h5"), Hdf5Options.cacheRemoteFiles())
                            .materialize())
                    .isEqualTo(expected);
            assertThat(remote.openHandles()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"types-earliest", "types-latest", "demos-earliest", "matlab-earliest", "references-earliest"})
    void damageNeverGivesAForeignError(String name) throws IOException {
        byte[] sound = Fixtures.bytes(name + ".h5");
        Random random = new Random(7);
        int refused = 0;
        for (int round = 0; round < 300; round++) {
            byte[] damaged = sound.clone();
            for (int i = 0; i < 4; i++) {
                damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
            }
            Path file = Files.write(dir.resolve("damaged.h5"), damaged);
            Throwable failure = catchThrowable(
                    () -> Fixtures.read(file, "maxCellBytes=100000").workers(1).check());
            if (failure != null) {
                assertThat(failure).isInstanceOf(DataException.class).hasMessageContaining("damaged.h5");
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void verifiesAChunksChecksum() throws IOException {
        String bytes = new String(Fixtures.bytes("oddities-latest.h5"), ISO_8859_1);
        Path file = Files.writeString(dir.resolve("a.h5"), bytes.replace("needle", "noodle"), ISO_8859_1);
        assertThatThrownBy(() -> Fixtures.read(file, "groups=summed").check())
                .hasMessageContainingAll("/summed/x", "checksum");
    }
}
