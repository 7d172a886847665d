package io.sluice.writer.parquet.internal;

import static io.sluice.writer.parquet.ParquetWriteOptions.BYTE_STREAM_SPLIT;
import static io.sluice.writer.parquet.ParquetWriteOptions.COMPRESSION;
import static io.sluice.writer.parquet.ParquetWriteOptions.COMPRESSION_LEVEL;
import static io.sluice.writer.parquet.ParquetWriteOptions.FOOTER;
import static io.sluice.writer.parquet.ParquetWriteOptions.LAYOUT;
import static io.sluice.writer.parquet.ParquetWriteOptions.PARTITION_BY;
import static io.sluice.writer.parquet.ParquetWriteOptions.READABLE_BY;
import static io.sluice.writer.parquet.ParquetWriteOptions.RESUME;
import static io.sluice.writer.parquet.ParquetWriteOptions.SHARD_BYTES;
import static io.sluice.writer.parquet.ParquetWriteOptions.SHARD_SIZE;
import static io.sluice.writer.parquet.ParquetWriteOptions.SIDECAR;
import static io.sluice.writer.parquet.ParquetWriteOptions.SUMMARY;
import static io.sluice.writer.parquet.ParquetWriteOptions.VALIDATE_ROUND_TRIP;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableList;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import io.sluice.support.parquet.ArrowSchemas;
import io.sluice.support.parquet.SchemaVersion;
import io.sluice.writer.parquet.ExamplesOptions;
import io.sluice.writer.parquet.FeaturesOptions;
import io.sluice.writer.parquet.ParquetWriteOptions.Codec;
import io.sluice.writer.parquet.ParquetWriteOptions.Engine;
import io.sluice.writer.parquet.ParquetWriteOptions.Layout;
import io.sluice.writer.parquet.internal.layout.Features;
import io.sluice.writer.parquet.internal.layout.PandasKey;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A write's settings, with each layout's defaults filled in. */
record WritePlan(String output, Settings settings) {
    private static final long DEFAULT_SHARD_BYTES = 512 << 20;

    private static final List<Option<?>> OF_FEATURES =
            List.of(FeaturesOptions.LABELS, FeaturesOptions.METADATA, FeaturesOptions.INDEX);
    private static final List<Option<?>> OF_EXAMPLES =
            List.of(ExamplesOptions.MAX_REJECTS, ExamplesOptions.PREFERENCES, ExamplesOptions.EVENT_LOG);

    static final List<Option<?>> OPTIONS = ImmutableList.<Option<?>>builder()
            .add(LAYOUT, COMPRESSION, COMPRESSION_LEVEL, BYTE_STREAM_SPLIT, READABLE_BY)
            .add(SHARD_SIZE, SHARD_BYTES, PARTITION_BY, FOOTER, VALIDATE_ROUND_TRIP, RESUME, SIDECAR, SUMMARY)
            .addAll(OF_FEATURES)
            .addAll(OF_EXAMPLES)
            .build();

    /** The first of the given options that makes sense only for a folder. */
    static Optional<Option<?>> folderOptionIn(Settings settings) {
        return Stream.<Option<?>>of(SHARD_SIZE, SHARD_BYTES, PARTITION_BY, SUMMARY)
                .filter(option -> isOn(option, settings))
                .findFirst();
    }

    private static boolean isOn(Option<?> option, Settings settings) {
        return settings.find(option).filter(value -> !value.equals(false)).isPresent();
    }

    /** Refuses settings that do not go together. */
    void check() {
        checkOwner(Layout.FEATURES, OF_FEATURES);
        checkOwner(Layout.EXAMPLES, OF_EXAMPLES);
        Features.check(settings);
        Compressor.check(codec(), settings.find(COMPRESSION_LEVEL));
        Optional<Option<?>> needsFolder = folderOptionIn(settings);
        if (!isFolder() && needsFolder.isPresent()) {
            throw new OptionException(spell(needsFolder.get()) + " needs a folder, but " + Messages.quote(output)
                    + " is one file; end the output in /");
        }
        if (settings.find(SHARD_SIZE).isPresent() && settings.find(SHARD_BYTES).isPresent()) {
            throw new OptionException(spell(SHARD_SIZE) + " and " + spell(SHARD_BYTES) + " both end a shard; give one");
        }
        if (Set.copyOf(partitionColumns()).size() < partitionColumns().size()) {
            throw new OptionException(spell(PARTITION_BY) + " names a column twice");
        }
        if (settings.find(FeaturesOptions.INDEX)
                .filter(partitionColumns()::contains)
                .isPresent()) {
            throw new OptionException("the index must stay in the files, so it cannot be in " + spell(PARTITION_BY));
        }
        settings.get(FOOTER).keySet().forEach(this::checkFooterKey);
        if (layout() == Layout.EXAMPLES) {
            EventLog.checkApart(settings, output);
        }
        if (validates()) {
            Plugins.load().reader("parquet");
        }
    }

    private void checkOwner(Layout owner, List<Option<?>> options) {
        for (Option<?> option : options) {
            if (layout() != owner && isOn(option, settings)) {
                throw new OptionException(spell(option) + " belongs to the " + nameOf(owner) + " layout, not to "
                        + nameOf(layout()) + "; add --layout " + nameOf(owner) + ", or leave it out");
            }
        }
    }

    private void checkFooterKey(String key) {
        boolean isOwn = key.startsWith("sluice.")
                || List.of(ArrowSchemas.KEY, SchemaVersion.KEY, Features.HASH_KEY)
                        .contains(key)
                || (key.equals(PandasKey.NAME)
                        && settings.find(FeaturesOptions.INDEX).isPresent());
        if (isOwn) {
            throw new OptionException("the footer key " + Messages.quote(key) + " is the writer's own; choose another");
        }
    }

    /** An option by both its names, since the message may reach a Java programmer or a user of the command. */
    private static String spell(Option<?> option) {
        String flag = CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_HYPHEN, option.name());
        return flag.equals(option.name()) ? "--" + flag : option.name() + " (--" + flag + ")";
    }

    static String nameOf(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }

    Layout layout() {
        return settings.get(LAYOUT);
    }

    boolean isFolder() {
        return output.endsWith("/");
    }

    Codec codec() {
        return settings.find(COMPRESSION).orElse(layout() == Layout.EXAMPLES ? Codec.SNAPPY : Codec.ZSTD);
    }

    boolean isForSpark() {
        return settings.find(READABLE_BY).orElse(Engine.ANY) == Engine.SPARK;
    }

    boolean splitsFloats() {
        return !isForSpark() && settings.find(BYTE_STREAM_SPLIT).orElse(layout() == Layout.FEATURES);
    }

    long shardRows() {
        return settings.find(SHARD_SIZE).orElse(Long.MAX_VALUE);
    }

    long shardBytes() {
        boolean goesBySize = isFolder() && settings.find(SHARD_SIZE).isEmpty();
        return goesBySize ? settings.find(SHARD_BYTES).orElse(DEFAULT_SHARD_BYTES) : Long.MAX_VALUE;
    }

    String shardPrefix() {
        return layout() == Layout.EXAMPLES ? "train" : "part";
    }

    List<String> partitionColumns() {
        return settings.find(PARTITION_BY).orElse(List.of());
    }

    boolean validates() {
        return settings.get(VALIDATE_ROUND_TRIP);
    }

    /** Only a plain sequence of shards can be picked up part of the way. */
    boolean keepsJournal() {
        return isFolder() && partitionColumns().isEmpty();
    }

    boolean resumes() {
        return keepsJournal() && settings.get(RESUME);
    }

    boolean hasSidecar() {
        return settings.find(SIDECAR).orElse(layout() == Layout.EXAMPLES);
    }

    boolean hasSummary() {
        return isFolder() && settings.find(SUMMARY).orElse(layout() == Layout.EXAMPLES);
    }

    /** Every setting that a resumed run must share with the one before it. */
    String describe() {
        return OPTIONS.stream()
                .filter(option -> !List.of(RESUME, ExamplesOptions.EVENT_LOG, ExamplesOptions.MAX_REJECTS)
                        .contains(option))
                .map(option -> option + "=" + settings.find(option))
                .collect(joining("\n"));
    }
}
