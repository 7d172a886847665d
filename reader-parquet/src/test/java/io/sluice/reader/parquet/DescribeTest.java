package io.sluice.reader.parquet;

import static io.sluice.reader.parquet.Fixtures.stored;
import static io.sluice.reader.parquet.Fixtures.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.spi.Description;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescribeTest {
    @TempDir
    Path dir;

    @Test
    void tellsOfEachFileFromItsFooterAlone() throws IOException {
        Path file = write(
                dir.resolve("a.parquet"),
                "optional binary s (STRING);",
                500,
                (group, row) -> {
                    if (row % 4 != 0) {
                        group.add("s", "text" + row);
                    }
                },
                builder -> builder.withBloomFilterNDV("s", 400));
        Fixtures.damage(file, "text77");
        write(dir.resolve("b.parquet"), "required boolean s;", 1, (group, row) -> group.add("s", true));

        List<Description> files = Sluice.read(dir).describe();

        assertThat(files).hasSize(2);
        assertThat(files.get(0).title()).contains("a.parquet: 500 rows in 2 row groups", "written by parquet-mr");
        assertThat(files.get(0)
                        .children("row_groups")
                        .get(1)
                        .children("columns")
                        .get(0)
                        .properties())
                .containsEntry("type", new Description.Text("BYTE_ARRAY"))
                .containsEntry("values", new Description.Count(100))
                .containsEntry("nulls", new Description.Count(25))
                .containsEntry("features", new Description.Texts(List.of("page index", "bloom filter")));
    }

    @Test
    void leavesOutAColumnWhoseKeyIsMissing() {
        Setting key = ParquetReadOptions.decryptionKeys(Map.of("footer", "0123456789abcdef".getBytes(UTF_8)));

        assertThat(Sluice.read(stored("encrypted/double_wrapped"), key)
                        .describe()
                        .get(0)
                        .children("columns"))
                .extracting(column -> column.properties().get("column"))
                .containsExactly(new Description.Text("id"), new Description.Text("list.list.element"));
    }
}
