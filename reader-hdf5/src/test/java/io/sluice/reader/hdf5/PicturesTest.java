package io.sluice.reader.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.Pipeline;
import io.sluice.RobotOptions;
import io.sluice.data.Field;
import io.sluice.data.RobotRow;
import io.sluice.data.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PicturesTest {
    @TempDir
    Path dir;

    private Pipeline read(String options) {
        return Fixtures.read(Fixtures.unpack("pictures-earliest", dir), options);
    }

    private static List<String> encoded(String kind) throws IOException {
        return List.of(new ObjectMapper()
                .readerFor(String[].class)
                .at("/" + kind)
                .<String[]>readValue(Fixtures.bytes("pictures.json")));
    }

    private static List<String> cells(Pipeline rows, String column) {
        return rows.materialize().stream()
                .map(row ->
                        row.get(column) instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : "null")
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ragged", "strings", "opaque", "column", "ones"})
    void eachFormGivesTheBytesThatWereEncoded(String dataset) throws IOException {
        Pipeline frames = read("groups=forms table=true pictures=true datasets=x=" + dataset);
        assertThat(cells(frames, "x")).isEqualTo(encoded("jpeg"));
        assertThat(frames.schema().field("x").metadata()).containsEntry(Field.ASSET, "image");
    }

    @Test
    void anAlohaEpisodeIsATableWithItsLengths() throws IOException {
        Pipeline frames = read("groups=aloha table=true pictures=true");
        assertThat(cells(frames, "images/jpeg")).isEqualTo(encoded("jpeg"));
        assertThat(cells(frames, "images/png")).isEqualTo(encoded("png"));
        assertThat(frames.materialize().get(1).getList("compress_len", Float.class))
                .containsExactly(
                        encoded("jpeg").get(1).length() / 2f,
                        encoded("png").get(1).length() / 2f);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "aloha datasets=x=images/jpeg",
                "aloha datasets=x=images/jpeg pictures=true",
                "forms datasets=x=ragged"
            })
    void picturesAreACameraWithOrWithoutTheOption(String options) throws IOException {
        Row episode = read("groups=" + options)
                .toRobotRows(RobotOptions.videoKeys("x"))
                .take(1)
                .get(0);
        assertThat(RobotRow.of(episode).videos().get("x").frames())
                .map(HexFormat.of()::formatHex)
                .isEqualTo(encoded("jpeg"));
    }

    @Test
    void aDatasetMayBeOnePicture() throws IOException {
        assertThat(cells(read("groups=single pictures=true"), "x"))
                .containsExactly(encoded("jpeg").get(0));
    }

    @Test
    void onlyPaddingIsCut() throws IOException {
        String whole = encoded("jpeg").get(0);
        assertThat(cells(read("groups=odd table=true pictures=true"), "x"))
                .containsExactly(
                        "null",
                        whole,
                        whole + "747261696c6572" + "00".repeat(6),
                        whole.substring(0, whole.length() - 18) + "00".repeat(22));
    }

    @Test
    void whatOnlyStartsLikeAPictureStaysNumbers() {
        assertThat(read("groups=lookalike pictures=true").materialize())
                .isEqualTo(read("groups=lookalike").materialize());
        assertThatThrownBy(() -> read("groups=lookalike")
                        .toRobotRows(RobotOptions.videoKeys("x"))
                        .check())
                .hasMessageContaining("no whole JPEG or PNG");
    }

    @Test
    void withoutTheOptionTheStoredNumbersAreRead() {
        assertThat(read("groups=forms datasets=ragged").schema()).hasToString("ragged: list<list<uint8>>");
    }
}
