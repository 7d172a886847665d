package io.sluice.writer.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.StorageException;
import io.sluice.WriteResult;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.Manifest;
import io.sluice.spi.Messages;
import io.sluice.writer.parquet.ExamplesOptions;
import io.sluice.writer.parquet.internal.layout.Examples;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** aiwg's log of conversions, one JSON object on each line. */
final class EventLog {
    private static final String DEFAULT_PATH = ".aiwg/training/.log.jsonl";

    /** How far back an event is looked for, in case a killed run had already appended it. */
    private static final int TAIL_BYTES = 1 << 20;

    private final String path;
    private final Consumer<String> warnings;

    EventLog(Settings settings, Consumer<String> warnings) {
        path = pathIn(settings);
        this.warnings = warnings;
    }

    private static String pathIn(Settings settings) {
        return settings.find(ExamplesOptions.EVENT_LOG).orElse(DEFAULT_PATH);
    }

    /** Refuses a log that would be appended to the output or a companion, or put inside the dataset. */
    static void checkApart(Settings settings, String output) {
        if (pathIn(settings).equals("none") || output.contains("://")) {
            return;
        }
        try {
            Path log = new File(pathIn(settings)).getCanonicalFile().toPath();
            String base = new File(output).getCanonicalPath();
            if (Stream.of("", Manifest.SIDECAR, Examples.REJECTS).anyMatch(name -> log.startsWith(base + name))) {
                throw new OptionException("the event log " + Messages.quote(pathIn(settings))
                        + " would be part of the output; name another with --event-log, or none");
            }
        } catch (IOException | InvalidPathException e) {
            // Writing the output, or appending the event, says what is wrong with the path.
        }
    }

    static String eventOf(WriteResult result, List<EncodedFile> files, String sourceFormat, boolean isValidated) {
        long plain = files.stream()
                .map(FooterFacts::of)
                .mapToLong(FooterFacts::plainBytes)
                .sum();
        long compressed = files.stream()
                .map(FooterFacts::of)
                .mapToLong(FooterFacts::chunkBytes)
                .sum();
        return JsonNodeFactory.instance
                .objectNode()
                .put("ts", Instant.now().truncatedTo(ChronoUnit.MICROS).toString())
                .put("op", "format-convert")
                .put("consumer", "training-complete")
                .put("actor", "sluice")
                .put("source_format", sourceFormat)
                .put("target_format", "parquet")
                .put("records_converted", result.rows())
                .put("records_rejected", result.rejected())
                .put("round_trip_validated", isValidated)
                .put("output", result.output())
                .put("shard_count", files.size())
                .put("compression_ratio", compressed == 0 ? 1 : (double) plain / compressed)
                .toString();
    }

    /** The output is already in place, so a failure only warns. */
    void append(String event) {
        if (path.equals("none")) {
            return;
        }
        try {
            Path file = Path.of(path).toAbsolutePath();
            if (file.getParent() != null && !Files.isDirectory(file.getParent())) {
                Files.createDirectories(file.getParent());
            }
            String tail = Files.isRegularFile(file) ? tailOf(file) : "";
            if (!tail.contains(event + "\n")) {
                String line = (tail.isEmpty() || tail.endsWith("\n") ? "" : "\n") + event + "\n";
                Files.writeString(
                        file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND, StandardOpenOption.SYNC);
            }
        } catch (IOException e) {
            warnings.accept("the event was not logged: " + new StorageException(path, e).getMessage());
        } catch (InvalidPathException e) {
            warnings.accept("the event was not logged: " + e.getMessage());
        }
    }

    private static String tailOf(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - TAIL_BYTES));
            return new String(in.readNBytes(TAIL_BYTES), UTF_8);
        }
    }
}
