package io.sluice.writer.parquet.internal;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.WriteRequest;
import io.sluice.support.parquet.Footer;
import io.sluice.writer.parquet.EncryptionOptions;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Writes Parquet files and folders. */
public final class ParquetWriter implements EncodingWriter {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public String description() {
        return "A Parquet file or a folder of shards, verified before it appears";
    }

    @Override
    public List<String> extensions() {
        return Footer.EXTENSIONS;
    }

    @Override
    public List<Option<?>> options() {
        return WritePlan.OPTIONS;
    }

    @Override
    public Optional<String> defaultOutput(Settings settings) {
        if (settings.get(ParquetWriteOptions.LAYOUT) != ParquetWriteOptions.Layout.EXAMPLES) {
            return Optional.empty();
        }
        String ending = WritePlan.asksForFolder(settings) ? "/" : ".parquet";
        return Optional.of(".aiwg/training/exports/canonical-" + STAMP.format(Instant.now()) + ending);
    }

    @Override
    public Set<Need> prepare(String output, Settings settings) {
        Set<Need> needs = new HashSet<>(EncodingWriter.super.prepare(output, settings));
        WritePlan plan = new WritePlan(output, settings);
        plan.check();
        if (plan.layout() == ParquetWriteOptions.Layout.EXAMPLES) {
            needs.add(Need.RAW_RECORDS);
        }
        return needs;
    }

    @Override
    public void prepareParts(String output, Settings settings) {
        EncodingWriter.super.prepareParts(output, settings);
        if (settings.get(ParquetWriteOptions.LAYOUT) == ParquetWriteOptions.Layout.EXAMPLES) {
            throw new OptionException(
                    "the examples layout keeps one file of rejects, which many machines cannot share; run it on one machine");
        }
    }

    @Override
    public List<Setting> readerDefaults() {
        // A pandas index in a footer labels no other rows than that file's, so it travels as a column.
        return List.of(Setting.of("rangeIndex", "all"));
    }

    @Override
    public boolean encrypts(Settings settings) {
        return settings.find(EncryptionOptions.ENCRYPTION_KEYS).isPresent();
    }

    @Override
    public String formatName() {
        return "Parquet";
    }

    @Override
    public boolean compressesItself() {
        return true;
    }

    @Override
    public OutputFormat format(WriteRequest request) {
        return new ParquetOutputFormat(request);
    }

    @Override
    public DatasetLayout layout(WriteRequest request) {
        return new ParquetLayout(request);
    }
}
