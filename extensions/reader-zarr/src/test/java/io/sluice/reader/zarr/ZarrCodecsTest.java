package io.sluice.reader.zarr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Type;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stores are those of make_codec_fixtures.py. */
class ZarrCodecsTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"codecs2", "codecs3"})
    void everyCodecGivesWhatZarrReads(String name) {
        Row row = Sluice.read(Fixtures.zip(name)).take(1).get(0);
        List<String> stored = row.schema().names().stream()
                .filter(column -> column.startsWith("stored/"))
                .toList();
        assertThat(stored).hasSizeGreaterThan(35);
        for (String column : stored) {
            assertThat(row.get(column)).as(column).isEqualTo(row.get(column.replace("stored/", "plain/")));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "adler32",
                "crc32",
                "crc32_last",
                "crc32c",
                "crc32c_first",
                "fletcher32",
                "jenkins",
                "bz2",
                "xz",
                "png_u1_3"
            })
    void aChangedByteIsAnErrorThatNamesTheChunk(String array) throws IOException {
        Path store = Fixtures.unpack("codecs2", folder);
        Path chunk = store.resolve("stored/" + array + (array.startsWith("png") ? "/0.0.0.0" : "/0.0"));
        byte[] bytes = Files.readAllBytes(chunk);
        bytes[bytes.length / 2] ^= 1;
        Files.write(chunk, bytes);
        assertThatThrownBy(Sluice.readZarr(store, ZarrOptions.arrays("stored/" + array))::materialize)
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll(array + "/0.0", "cut or corrupt");
    }

    @Test
    void categoriesOfObjectsAreText() throws IOException {
        Files.writeString(folder.resolve(".zarray"), """
                {"zarr_format": 2, "shape": [3], "chunks": [3], "dtype": "|O", "fill_value": null, "order": "C",
                "filters": [{"id": "categorize", "labels": ["a", "bé"], "dtype": "|O", "astype": "|u1"}], "compressor": null}""");
        Files.write(folder.resolve("0"), new byte[] {2, 0, 1});
        assertThat(Fixtures.texts(Sluice.readZarr(folder), "values")).containsExactly("[bé, , a]");
    }

    @ParameterizedTest
    @CsvSource({"pictures2, jpegxl, 2.0.0.0", "pictures2, jpeg, 2.0.0.0", "pictures3, jpegxl, c/2/0/0/0"})
    void aChunkThatIsOnePictureIsHandedOn(String name, String array, String lastKey) throws IOException {
        Path store = Fixtures.unpack(name, folder);
        Setting camera = ZarrOptions.arrays("camera=data/" + array);
        List<Row> frames = Sluice.readZarr(store, camera, ZarrOptions.table()).materialize();

        assertThat(frames.get(2).get("camera"))
                .isEqualTo(Files.readAllBytes(store.resolve("data/" + array + "/" + lastKey)));
        assertThat(frames.get(2).schema().field("camera").metadata()).containsEntry(Field.ASSET, "image");
        BufferedImage unwritten =
                ImageIO.read(new ByteArrayInputStream((byte[]) frames.get(1).get("camera")));
        assertThat(unwritten.getRaster().getPixels(0, 0, 8, 8, new int[192])).containsOnly(9);

        Row episode = Sluice.readZarr(store, camera, ZarrOptions.rowEnds("meta/episode_ends"))
                .materialize()
                .get(1);
        assertThat(episode.getList("camera", byte[].class))
                .containsExactly((byte[]) frames.get(2).get("camera"));
        assertThat(episode.schema().field("camera").type().element().metadata()).containsEntry(Field.ASSET, "image");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pictures2", "pictures3"})
    void aCodecThatIsNotReadFailsOnlyItsOwnValues(String name) {
        Pipeline frames = Sluice.read(Fixtures.zip(name), ZarrOptions.table());
        assertThat(frames.schema().field("data/clips").type())
                .isEqualTo(Type.fixedList(Type.fixedList(Type.fixedList(Type.UINT8, 3), 8), 8));
        assertThat(Fixtures.texts(frames.select("data/step"), "data/step")).containsExactly("0", "1", "2");
        assertThatThrownBy(frames::materialize).hasMessageContainingAll("data/clips", "imagecodecs_jpegxl", "arrays=");
    }
}
