package io.sluice.writer.parquet;

import static io.sluice.writer.parquet.Outputs.filesIn;
import static io.sluice.writer.parquet.Outputs.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.Sluice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverwriteTest {
    private static final Pipeline ROWS = Sluice.fromRows(List.of(Map.of("n", 1), Map.of("n", 2)));

    @TempDir
    Path dir;

    private void write(Pipeline rows, String output, String options) {
        rows.writeParquet(dir + "/" + output, settings(options));
    }

    private void assertRefused(Pipeline rows, String output, String options, String message) throws IOException {
        Map<String, String> before = filesIn(dir);
        assertThatThrownBy(() -> write(rows, output, options)).hasMessageContaining(message);
        assertThat(filesIn(dir)).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"customers.parquet", "part-00000.parquet", "k=1/part-00007.parquet", "_metadata"})
    void anotherWritersParquetIsNeverReplaced(String name) throws Exception {
        Path theirs = dir.resolve("out").resolve(name);
        Files.createDirectories(theirs.getParent());
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("copy (select 9 as n) to '" + theirs
                    + "' (format parquet, kv_metadata {'sluice.format_version': '1'})");
        }
        assertRefused(ROWS, "out/", "overwrite", name);
    }

    @Test
    void aFileThatWasWrittenByItsOwnNameIsNoShard() throws IOException {
        write(ROWS, "out/customers.parquet", "");
        assertRefused(ROWS, "out/", "overwrite", "customers.parquet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mine: 1\n", "arrow_schema_version: 1.0.0\nowner: me\n", ""})
    void aStrangersFileWithACompanionsNameIsSpared(String text) throws IOException {
        Path sidecar = Files.writeString(dir.resolve("out.metadata.yaml"), text);
        Path rejects = Files.writeString(dir.resolve("out.rejects.jsonl"), "{\"source\":\"web\"}\n");

        assertRefused(ROWS, "out/", "sidecar overwrite", "out.metadata.yaml exists");
        write(ROWS, "out/", "overwrite");
        assertThat(sidecar).hasContent(text);
        assertThat(rejects).exists();
    }

    @Test
    void aStrangersFileThatComesDuringTheWriteIsSpared() {
        Path sidecar = dir.resolve("out.metadata.yaml");
        write(
                ROWS.filter(row -> {
                    try {
                        return Files.exists(Files.writeString(sidecar, "mine"));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }),
                "out/",
                "overwrite");
        assertThat(sidecar).hasContent("mine");
    }

    @Test
    void permissionsAreKept() throws IOException {
        write(ROWS, "one.parquet", "");
        write(ROWS, "out/", "");
        Map<String, String> modes =
                Map.of("one.parquet", "rw-------", "out", "rwxr-x---", "out/part-00000.parquet", "rw-r-----");
        for (Map.Entry<String, String> mode : modes.entrySet()) {
            Files.setPosixFilePermissions(dir.resolve(mode.getKey()), PosixFilePermissions.fromString(mode.getValue()));
        }

        write(ROWS, "one.parquet", "overwrite sidecar");
        write(ROWS, "out/", "overwrite shardSize=1");

        for (String name : modes.keySet()) {
            assertThat(modeOf(name)).as(name).isEqualTo(modes.get(name));
        }
        assertThat(modeOf("out/part-00001.parquet")).isEqualTo("rw-r-----");
        assertThat(modeOf("one.parquet.metadata.yaml")).isEqualTo("rw-------");
    }

    private String modeOf(String name) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(dir.resolve(name)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.parquet", "out/"})
    void successNeverLeavesTheOldRows(String output) throws IOException {
        write(ROWS, output, "");
        assertRefused(Sluice.fromRows(List.of()), output, "overwrite", "no rows and no columns");

        write(ROWS.filter(row -> false), output, "overwrite");
        assertThat(Sluice.read(dir.resolve(output)).count()).isZero();
    }

    @Test
    void anOutputIsNeverItsOwnInput() throws IOException {
        write(ROWS, "d/a.parquet", "");
        write(Sluice.read(dir.resolve("d")), "d/all.parquet", "overwrite");
        write(ROWS, "out/", "");
        Files.createSymbolicLink(dir.resolve("link.parquet"), dir.resolve("d/a.parquet"));

        assertRefused(Sluice.read(dir.resolve("d")), "d/all.parquet", "overwrite", "its own input");
        assertRefused(Sluice.read(dir + "/d/*.parquet"), "d/../d/all.parquet", "overwrite", "its own input");
        assertRefused(Sluice.read(dir.resolve("link.parquet")), "d/a.parquet", "overwrite", "its own input");
        assertRefused(Sluice.read(dir + "/*/part*"), "out/", "overwrite", "its own input");
    }

    @ParameterizedTest
    @ValueSource(strings = {"x.zarr", "x.zarr/", "x.XLSX", "x.mp4", "x.jsonl.gz", "x.parquet.gz", "x.csv/", "x.arrow"})
    void aNameNeverHidesAnotherFormat(String name) throws IOException {
        assertRefused(ROWS, name, "", name);
        assertThatThrownBy(() -> ROWS.write(dir + "/" + name)).hasMessageContaining(name);
    }

    @Test
    void aSuffixThatNoWriterClaimsIsRefusedUnlessItNamesNoFormat() {
        assertThatThrownBy(() -> ROWS.write(dir + "/x.safetensors")).hasMessageContaining(".parquet");
        for (String name : List.of("x", "x.v2", "x.2026-12-31", "x.tmp", "my.dataset/")) {
            assertThat(ROWS.write(dir + "/" + name).rows()).isEqualTo(2);
        }
    }
}
