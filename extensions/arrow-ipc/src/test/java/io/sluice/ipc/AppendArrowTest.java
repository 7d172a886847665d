package io.sluice.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.FileOptions;
import io.sluice.RollOptions;
import io.sluice.Sluice;
import io.sluice.TableWriter;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AppendArrowTest {
    private static final Field N = Field.of("n", Type.INT32).withNullable(false);

    @TempDir
    Path dir;

    private String out() {
        return dir + "/out.arrow/";
    }

    private void start(Schema schema, Object row) {
        try (TableWriter<Object> writer = Sluice.newWriter(out(), schema)) {
            writer.add(row);
            writer.commit();
        }
    }

    @Test
    void aNullDoesNotGetIntoAFieldThatTheFolderRequires() {
        start(Schema.of(N, Field.of("s", Type.struct(N))), Map.of("n", 1, "s", Map.of("n", 1)));
        Field[] nullable = {N.withNullable(true), Field.of("s", Type.struct(N.withNullable(true)))};

        Map<String, ?> good = Map.of("n", 3, "s", Map.of("n", 3));
        for (Map<String, ?> bad : List.<Map<String, ?>>of(Map.of("s", Map.of("n", 2)), Map.of("n", 2, "s", Map.of()))) {
            assertThatThrownBy(
                            () -> Sluice.fromRows(List.of(good, bad), nullable).write(out(), FileOptions.append()))
                    .hasMessageContaining("'n' holds a null but is not nullable");
        }
        Sluice.fromRows(List.of(good), nullable).write(out(), FileOptions.append());
        assertThat(Sluice.read(out()).stream().map(row -> row.get("n"))).containsExactly(1, 3);
    }

    @Test
    void aPushedValueThatTheFoldersTypeCannotHoldCostsNoOtherRow() {
        start(Schema.of(N), Map.of("n", 1));

        try (TableWriter<Object> writer =
                Sluice.newWriter(out(), Schema.of(Field.of("n", Type.INT64)), RollOptions.rollRows(2))) {
            writer.add(Map.of("n", 2));
            assertThatThrownBy(() -> writer.add(Map.of("n", 1L << 40))).hasMessageContaining("int32");
            assertThatThrownBy(() -> writer.add(Map.of())).hasMessageContaining("not nullable");
            writer.add(Map.of("n", 3));
        }
        assertThat(Sluice.read(out()).stream().map(row -> row.get("n"))).containsExactly(1, 2, 3);
    }

    @Test
    void aSavedDatasetWouldHideNewShards() throws IOException {
        start(Schema.of(N), Map.of("n", 1));
        Files.writeString(Path.of(out(), "state.json"), "{\"_data_files\": [{\"filename\": \"part-00000.arrow\"}]}");

        assertThatThrownBy(() -> Sluice.fromRows(List.of(Map.of("n", 2))).write(out(), FileOptions.append()))
                .hasMessageContaining("state.json");
    }
}
