package io.sluice.writer.parquet.internal;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.spi.Messages;
import io.sluice.spi.Sink;
import io.sluice.spi.WriteRequest;
import io.sluice.spi.Writer;
import io.sluice.support.bytes.Suffixes;
import io.sluice.support.parquet.Footer;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Writes Parquet files and folders. */
public final class ParquetWriter implements Writer {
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
        String ending = WritePlan.folderOptionIn(settings).isPresent() ? "/" : ".parquet";
        return Optional.of(".aiwg/training/exports/canonical-" + STAMP.format(Instant.now()) + ending);
    }

    @Override
    public Set<Need> prepare(String output, Settings settings) {
        Suffixes.misnamed(output, "Parquet", extensions()).ifPresent(why -> {
            throw new OptionException(Messages.quote(output) + " " + why);
        });
        WritePlan plan = new WritePlan(output, settings);
        plan.check();
        Set<Need> needs = EnumSet.noneOf(Need.class);
        if (plan.resumes()) {
            // An attempt on a wrong guess would find the finished shards unlike its own, and discard them.
            needs.add(Need.SETTLED_TYPES);
        }
        if (plan.layout() == ParquetWriteOptions.Layout.EXAMPLES) {
            needs.add(Need.RAW_RECORDS);
        }
        return needs;
    }

    @Override
    public void prepareParts(String output, Settings settings) {
        WritePlan plan = new WritePlan(output, settings);
        if (!plan.isFolder()) {
            throw new OptionException(
                    "a cluster writes a folder, but " + Messages.quote(output) + " is one file; end the output in /");
        }
        if (settings.get(ParquetWriteOptions.RESUME)) {
            throw new OptionException("a cluster repeats failed tasks by itself; leave resume out");
        }
        if (plan.layout() == ParquetWriteOptions.Layout.EXAMPLES) {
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
    public Sink open(WriteRequest request) throws IOException {
        return new ParquetSink(request, new WritePlan(request.output(), request.settings()));
    }
}
