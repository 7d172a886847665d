package io.sluice.reader.zarr;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.spi.Description;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ZarrTableTest {
    @ParameterizedTest
    @ValueSource(strings = {"replay2", "replay3"})
    void framesAreTheEpisodesExploded(String name) {
        Pipeline frames = Sluice.read(Fixtures.zip(name), ZarrOptions.table(), ZarrOptions.rowBatchSize(7));
        Pipeline exploded = Sluice.read(Fixtures.zip(name), ZarrOptions.rowEnds("meta/episode_ends"))
                .explode("data/image", "data/step");

        assertThat(frames.schema().names())
                .containsExactly("index", "episode_index", "frame_index", "data/image", "data/step");
        assertThat(Fixtures.texts(frames, "data/image")).hasSize(30).isEqualTo(Fixtures.texts(exploded, "data/image"));
        assertThat(Fixtures.texts(frames, "episode_index")).isEqualTo(Fixtures.texts(exploded, "index"));
        assertThat(Fixtures.texts(frames, "frame_index")).startsWith("0", "1", "0", "1", "2", "0");
        assertThat(Fixtures.texts(frames, "index")).isEqualTo(Fixtures.texts(exploded, "data/step"));
    }

    @Test
    void scalarsAndAttributesRepeat() {
        Pipeline frames = Sluice.read(
                Fixtures.zip("pictures3"),
                ZarrOptions.table(),
                ZarrOptions.rowEnds("none"),
                ZarrOptions.arrays("data/rate", "data/step"),
                ZarrOptions.attrs("robot"));
        assertThat(frames.materialize())
                .map(Row::toString)
                .hasSize(3)
                .endsWith("{\"index\":2,\"rate\":30,\"step\":2,\"robot\":\"arm\"}");
    }

    @ParameterizedTest
    @CsvSource({"replay2, 30", "stored64, 30", "pictures2, 3", "pictures3, 3", "layouts3, 5", "types2, 2", "codecs3, 1"
    })
    void theSuggestedOptionsRead(String name, int rows) {
        Description tree = Sluice.read(Fixtures.zip(name)).describe().get(0);
        Setting[] settings = ((Description.Texts) tree.properties().get("read_options"))
                .texts().stream()
                        .map(option -> option.split("=", 2))
                        .map(pair -> Setting.of(pair[0], pair[1]))
                        .toArray(Setting[]::new);
        String input = ((Description.Text) tree.properties().get("input")).text();
        assertThat(Sluice.read(input, settings).materialize()).hasSize(rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pictures2", "pictures3"})
    void aDescriptionNeedsNoChunk(String name, @TempDir Path folder) throws IOException {
        Path store = Fixtures.unpack(name, folder);
        try (Stream<Path> files = Files.walk(store)) {
            for (Path chunk : files.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith("0"))
                    .toList()) {
                Files.writeString(chunk, "damaged");
            }
        }
        assertThat(Sluice.read(store).describe().toString())
                .contains(
                        "episode_ends",
                        "(3, 8, 8, 3)",
                        "uint8",
                        "imagecodecs_jpegxl",
                        "robot=arm",
                        "unit=tick",
                        "by=hand");
    }
}
