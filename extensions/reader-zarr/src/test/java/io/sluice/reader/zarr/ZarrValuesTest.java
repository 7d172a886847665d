package io.sluice.reader.zarr;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.data.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZarrValuesTest {
    @ParameterizedTest
    @ValueSource(strings = {"layouts2", "layouts3"})
    void everyLayoutGivesTheSameNumbers(String name) {
        List<Row> rows = Sluice.readZarr(
                        Fixtures.zip(name),
                        ZarrOptions.splitLeadingAxis(),
                        ZarrOptions.indexColumn("none"),
                        ZarrOptions.rowBatchSize(3))
                .materialize();

        assertThat(rows).hasSize(5);
        assertThat(rows.get(0).schema().size()).isGreaterThan(6);
        for (int i = 0; i < rows.size(); i++) {
            List<Integer> numbers = IntStream.range(12 * i, 12 * i + 12).boxed().toList();
            for (String column : rows.get(i).schema().names()) {
                assertThat(rows.get(i).get(column)).as(column).isEqualTo(List.of(Lists.partition(numbers, 3)));
            }
        }
    }

    @Test
    void chunksInFoldersAreFoundThoughTheMetadataNamesNoSeparator(@TempDir Path store) throws IOException {
        Files.writeString(store.resolve(".zarray"), """
                {"zarr_format": 2, "shape": [2, 2], "chunks": [1, 2], "dtype": "|u1", "fill_value": 0, "order": "C",
                "filters": null, "compressor": null}""");
        Files.write(Files.createDirectory(store.resolve("1")).resolve("0"), new byte[] {7, 8});

        assertThat(Fixtures.texts(Sluice.readZarr(store), "values")).containsExactly("[[0, 0], [7, 8]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lz4", "lz4hc", "zlib", "zstd", "blosclz"})
    void decodesBlosc(String compressor) {
        Row row = Sluice.readZarr(Fixtures.zip("blosc"), ZarrOptions.arrays(compressor))
                .take(1)
                .get(0);

        assertThat(row.get(compressor))
                .isEqualTo(
                        IntStream.range(0, 70_003).mapToObj(i -> i % 1000 / 7).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"types2", "types3"})
    void readsEachTypeAndItsFillValue(String name) {
        Row row = Sluice.read(Fixtures.zip(name)).take(1).get(0);
        Map<String, String> texts = new HashMap<>();
        row.schema().names().forEach(column -> texts.put(column, String.valueOf(row.get(column))));

        assertThat(texts)
                .containsEntry("bool", "[false, true]")
                .containsEntry("uint64", "[1, 18446744073709551615]")
                .containsEntry("half", "[1.5, -Infinity]")
                .containsEntry("double", "[0.1, NaN]")
                .containsEntry("complex", "[{r=1.0, i=2.0}, {r=0.0, i=3.0}]")
                .containsEntry("instant", "[2024-02-29T01:02:03.004, null]")
                .containsEntry("day", "[2024-02-29, 1969-12-31]")
                .containsEntry("minutes", "[PT2M, PT1M]")
                .containsEntry("padded", "[aé€😀, x]")
                .containsEntry("ascii", "[ab, c]")
                .containsEntry("text", "[héllo, none]")
                .containsEntry("scalar", "7")
                .containsEntry("empty", "[[], []]");
        assertThat(row.schema().field("latin").type()).isEqualTo(Type.list(Type.BINARY));
    }

    @Test
    void attributesAreTypedOrElseJson() {
        Row row = Sluice.readZarr(
                        Fixtures.zip("replay3"),
                        ZarrOptions.arrays("none"),
                        ZarrOptions.attrs("rate=fps", "robot", "mixed"))
                .take(1)
                .get(0);

        assertThat(row.get("rate")).isEqualTo(10L);
        assertThat(row.get("robot")).isEqualTo(Map.of("name", "arm", "reach", List.of(1.0, 0.5)));
        assertThat(row.get("mixed")).isEqualTo("[1,\"a\"]");
    }
}
