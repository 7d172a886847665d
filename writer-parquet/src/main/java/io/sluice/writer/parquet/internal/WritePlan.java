package io.sluice.writer.parquet.internal;

import static io.sluice.writer.parquet.ParquetWriteOptions.BYTE_STREAM_SPLIT;
import static io.sluice.writer.parquet.ParquetWriteOptions.COMPRESSION;
import static io.sluice.writer.parquet.ParquetWriteOptions.COMPRESSION_LEVEL;
import static io.sluice.writer.parquet.ParquetWriteOptions.FOOTER;
import static io.sluice.writer.parquet.ParquetWriteOptions.LAYOUT;
import static io.sluice.writer.parquet.ParquetWriteOptions.PARTITION_BY;
import static io.sluice.writer.parquet.ParquetWriteOptions.READABLE_BY;
import static io.sluice.writer.parquet.ParquetWriteOptions.SHARD_BYTES;
import static io.sluice.writer.parquet.ParquetWriteOptions.SHARD_SIZE;
import static io.sluice.writer.parquet.ParquetWriteOptions.SUMMARY;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableList;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.spi.Messages;
import io.sluice.support.parquet.ArrowSchemas;
import io.sluice.support.parquet.DecryptionProperties;
import io.sluice.support.parquet.SchemaVersion;
import io.sluice.writer.parquet.ExamplesOptions;
import io.sluice.writer.parquet.FeaturesOptions;
import io.sluice.writer.parquet.ParquetWriteOptions;
import io.sluice.writer.parquet.ParquetWriteOptions.Codec;
import io.sluice.writer.parquet.ParquetWriteOptions.Engine;
import io.sluice.writer.parquet.ParquetWriteOptions.Layout;
import io.sluice.writer.parquet.internal.layout.Features;
import io.sluice.writer.parquet.internal.layout.PandasKey;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A write's settings, with each layout's defaults filled in. */
record WritePlan(String output, Settings settings) {

    private static final List<Option<?>> OF_FEATURES =
            List.of(FeaturesOptions.LABELS, FeaturesOptions.METADATA, FeaturesOptions.INDEX);
    private static final List<Option<?>> OF_EXAMPLES =
            List.of(ExamplesOptions.MAX_REJECTS, ExamplesOptions.PREFERENCES, ExamplesOptions.EVENT_LOG);

    static final List<Option<?>> OPTIONS = ImmutableList.<Option<?>>builder()
            .add(LAYOUT, COMPRESSION, COMPRESSION_LEVEL, BYTE_STREAM_SPLIT, READABLE_BY)
            .add(ParquetWriteOptions.BLOOM_FILTER, ParquetWriteOptions.BLOOM_FILTER_FPP)
            .add(FOOTER, SUMMARY)
            .addAll(OF_FEATURES)
            .addAll(OF_EXAMPLES)
            .addAll(EncryptionPlan.OPTIONS)
            .build();

    /** Whether an option is given that makes sense only for a folder. */
    static boolean asksForFolder(Settings settings) {
        return Stream.<Option<?>>of(SHARD_SIZE, SHARD_BYTES, PARTITION_BY, SUMMARY)
                .anyMatch(option -> isOn(option, settings));
    }

    private static boolean isOn(Option<?> option, Settings settings) {
        return settings.find(option).filter(value -> !value.equals(false)).isPresent();
    }

    /** Refuses settings that do not go together. */
    void check() {
        checkOwner(Layout.FEATURES, OF_FEATURES);
        checkOwner(Layout.EXAMPLES, OF_EXAMPLES);
        Features.check(settings);
        encryption().ifPresent(encryption -> encryption.check(this));
        Compressor.check(codec(), settings.find(COMPRESSION_LEVEL));
        if (!isFolder() && isOn(SUMMARY, settings)) {
            throw new OptionException(spell(SUMMARY) + " needs a folder, but " + Messages.quote(output)
                    + " is one file; end the output in /");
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

    Optional<EncryptionPlan> encryption() {
        return EncryptionPlan.of(settings);
    }

    /** What reads the footers of this write. */
    DecryptionProperties decryption() {
        return encryption().map(plan -> plan.properties().forReading()).orElse(DecryptionProperties.NONE);
    }

    boolean isForSpark() {
        return settings.find(READABLE_BY).orElse(Engine.ANY) == Engine.SPARK;
    }

    boolean splitsFloats() {
        return !isForSpark() && settings.find(BYTE_STREAM_SPLIT).orElse(layout() == Layout.FEATURES);
    }

    List<String> partitionColumns() {
        return settings.find(PARTITION_BY).orElse(List.of());
    }

    boolean hasSummary() {
        return isFolder() && settings.find(SUMMARY).orElse(layout() == Layout.EXAMPLES);
    }
}
