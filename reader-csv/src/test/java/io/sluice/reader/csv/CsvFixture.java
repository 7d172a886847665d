package io.sluice.reader.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.Pipeline;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** Reads CSV that a test writes, and keeps the warnings. */
abstract class CsvFixture implements RunListener {
    @TempDir
    Path dir;

    final List<String> warnings = new ArrayList<>();

    @Override
    public void warning(String message) {
        warnings.add(message);
    }

    Pipeline read(String text, Setting... settings) throws IOException {
        return read(text.getBytes(UTF_8), settings);
    }

    Pipeline read(byte[] bytes, Setting... settings) throws IOException {
        return Sluice.readCsv(Files.write(dir.resolve("a.csv"), bytes), settings)
                .listener(this);
    }

    static List<String> rows(Pipeline pipeline) {
        return pipeline.materialize().stream()
                .map(row -> row.toMap().toString())
                .toList();
    }
}
