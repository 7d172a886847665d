package io.sluice.reader.zarr;

import io.sluice.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import shaded.sluice.commons.compress.archivers.zip.ZipArchiveEntry;
import shaded.sluice.commons.compress.archivers.zip.ZipFile;

/** The stores that make_fixtures.py wrote. */
final class Fixtures {
    private Fixtures() {}

    static Path zip(String name) {
        return Path.of("src/test/resources", name + ".zip");
    }

    static Path unpack(String name, Path parent) throws IOException {
        Path store = parent.resolve(name);
        try (ZipFile zip = ZipFile.builder().setPath(zip(name)).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                Path file = store.resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(zip.getInputStream(entry), file);
            }
        }
        return store;
    }

    /** The values of one column, as Java prints them. */
    static List<String> texts(Pipeline pipeline, String column) {
        return pipeline.materialize().stream()
                .map(row -> String.valueOf(row.get(column)))
                .toList();
    }

    static void replace(Path file, String text, String replacement) throws IOException {
        Files.writeString(file, Files.readString(file).replace(text, replacement));
    }
}
