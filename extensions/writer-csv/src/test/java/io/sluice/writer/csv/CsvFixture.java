package io.sluice.writer.csv;

import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.data.Field;
import io.sluice.data.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;

/** Makes small tables, and writes them. */
abstract class CsvFixture {
    @TempDir
    Path dir;

    static Field[] fields(String columns) {
        return Type.parse("struct<" + columns + ">").fields().toArray(Field[]::new);
    }

    /** The cells are given row by row. */
    static Pipeline table(String columns, @Nullable Object... cells) {
        return table(fields(columns), Arrays.asList(cells));
    }

    static Pipeline table(Field[] fields, List<? extends @Nullable Object> cells) {
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        for (int at = 0; at < cells.size(); at++) {
            if (at % fields.length == 0) {
                rows.add(new LinkedHashMap<>());
            }
            rows.get(rows.size() - 1).put(fields[at % fields.length].name(), cells.get(at));
        }
        return Sluice.fromRows(rows, fields);
    }

    Path write(String name, Pipeline table, Setting... settings) {
        Path file = dir.resolve(name);
        table.write(
                file.toString(),
                Stream.concat(Stream.of(settings), Stream.of(WriteOptions.overwrite()))
                        .toArray(Setting[]::new));
        return file;
    }

    String csv(Pipeline table, Setting... settings) throws IOException {
        return Files.readString(write("out.csv", table, settings));
    }

    /** The names, and then each row's cells as text. */
    static List<List<@Nullable String>> textsOf(Pipeline table) {
        List<List<@Nullable String>> lines = new ArrayList<>();
        lines.add(new ArrayList<>(table.schema().names()));
        try (var blocks = table.blocks()) {
            blocks.forEachRemaining(block -> {
                for (int row = 0; row < block.rowCount(); row++) {
                    int at = row;
                    lines.add(block.columns().stream()
                            .map(column -> column.isNull(at) ? null : column.text(at))
                            .toList());
                }
            });
        }
        return lines;
    }
}
