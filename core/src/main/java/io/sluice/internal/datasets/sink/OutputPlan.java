package io.sluice.internal.datasets.sink;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.WriteOptions;
import io.sluice.internal.base.OptionText;
import io.sluice.internal.storage.Compression;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import io.sluice.support.bytes.Suffixes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The settings of a write that do not depend on its format. */
record OutputPlan(EncodingWriter writer, String output, Settings settings) {
    private static final long DEFAULT_SHARD_BYTES = 512 << 20;
    private static final int DEFAULT_ZSTD_LEVEL = 3;
    private static final int DEFAULT_GZIP_LEVEL = 6;
    private static final int HIGHEST_GZIP_LEVEL = 9;

    /** Refuses settings that do not go together, or with the output's name. */
    void check() {
        List<String> fitting = Stream.concat(writer.extensions().stream(), writer.toleratedExtensions().stream())
                .toList();
        String plainName = writer.compressesItself() ? output : Compression.withoutWrittenSuffix(output);
        Suffixes.misnamed(plainName, writer.formatName(), fitting).ifPresent(why -> {
            throw new OptionException(Messages.quote(output) + " " + why);
        });
        for (Option<?> option : List.of(
                FileOptions.SHARD_SIZE,
                FileOptions.SHARD_BYTES,
                FileOptions.PARTITION_BY,
                FileOptions.SPLIT,
                FileOptions.APPEND)) {
            if (!isFolder() && isGiven(option)) {
                throw new OptionException(spell(option) + " needs a folder, but " + Messages.quote(output)
                        + " is one file; end the output in /");
            }
        }
        if (settings.find(FileOptions.SHARD_SIZE).isPresent()
                && settings.find(FileOptions.SHARD_BYTES).isPresent()) {
            throw new OptionException(spell(FileOptions.SHARD_SIZE) + " and " + spell(FileOptions.SHARD_BYTES)
                    + " both end a shard; give one");
        }
        if (Set.copyOf(partitionColumns()).size() < partitionColumns().size()) {
            throw new OptionException(spell(FileOptions.PARTITION_BY) + " names a column twice");
        }
        for (Option<?> option : List.of(FileOptions.SPLIT_BY, FileOptions.SPLIT_SEED)) {
            if (isGiven(option) && !isGiven(FileOptions.SPLIT)) {
                throw new OptionException(
                        spell(option) + " needs " + spell(FileOptions.SPLIT) + ", as in train=0.9,test=0.1");
            }
        }
        for (Option<?> option : List.of(WriteOptions.OVERWRITE, FileOptions.RESUME)) {
            if (appends() && isGiven(option)) {
                throw new OptionException(
                        spell(FileOptions.APPEND) + " does not go with " + spell(option) + "; give one");
            }
        }
        checkCompression();
        if (validates() || appends()) {
            Plugins.load().reader(writer.readerName());
        }
    }

    private boolean isGiven(Option<?> option) {
        return settings.find(option).filter(value -> !value.equals(false)).isPresent();
    }

    boolean appends() {
        return settings.get(FileOptions.APPEND);
    }

    Optional<SplitRule> splitRule() {
        return settings.find(FileOptions.SPLIT)
                .map(shares -> new SplitRule(
                        shares,
                        settings.find(FileOptions.SPLIT_BY).orElse(List.of()),
                        settings.find(FileOptions.SPLIT_SEED).orElse(0L)));
    }

    /** Whether rows go to several folders at once. */
    boolean fansOut() {
        return !partitionColumns().isEmpty() || isGiven(FileOptions.SPLIT);
    }

    private void checkCompression() {
        Optional<Compression> named = writer.compressesItself() ? Optional.empty() : Compression.writtenAs(output);
        // Other programs go by the name of a file. Core names those of a folder.
        if (!named.equals(compression()) && (named.isPresent() || !isFolder())) {
            String suffix = compression().map(Compression::suffix).orElse(extension());
            throw new OptionException("compression is " + compressionName() + ", which the name "
                    + Messages.quote(output) + " does not say; end it in " + suffix + ", or leave compression out");
        }
        Optional<Long> level = settings.find(FileOptions.COMPRESSION_LEVEL);
        if (level.isPresent()
                && (compression().isEmpty()
                        || (compression().get() == Compression.GZIP && level.get() > HIGHEST_GZIP_LEVEL))) {
            throw new OptionException("compressionLevel " + level.get() + " does not go with " + compressionName()
                    + ": zstd takes 1 to 22, and gzip 1 to 9");
        }
    }

    /** An option by both its names, since the message may reach a Java programmer or a user of the command. */
    private static String spell(Option<?> option) {
        return option.name() + " (--" + CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_HYPHEN, option.name()) + ")";
    }

    boolean isFolder() {
        return output.endsWith("/");
    }

    /** That of a shard, before the suffix of its compression. */
    String extension() {
        return writer.extensions().isEmpty() ? "" : writer.extensions().get(0);
    }

    /** What core compresses whole files with. */
    Optional<Compression> compression() {
        Optional<FileOptions.Codec> given = settings.find(FileOptions.COMPRESSION);
        if (given.isEmpty()) {
            return writer.compressesItself() ? Optional.empty() : Compression.writtenAs(output);
        }
        return switch (given.get()) {
            case GZIP -> Optional.of(Compression.GZIP);
            case ZSTD -> Optional.of(Compression.ZSTD);
            case NONE -> Optional.empty();
        };
    }

    String compressionName() {
        return compression().map(OptionText::spell).orElse("none");
    }

    int compressionLevel() {
        return settings.find(FileOptions.COMPRESSION_LEVEL)
                .map(Long::intValue)
                .orElse(compression().equals(Optional.of(Compression.GZIP)) ? DEFAULT_GZIP_LEVEL : DEFAULT_ZSTD_LEVEL);
    }

    RollingPolicy rollingPolicy() {
        Optional<Long> rows = settings.find(FileOptions.SHARD_SIZE);
        boolean goesBySize = isFolder() && rows.isEmpty();
        return new RollingPolicy(
                rows.orElse(Long.MAX_VALUE),
                goesBySize ? settings.find(FileOptions.SHARD_BYTES).orElse(DEFAULT_SHARD_BYTES) : Long.MAX_VALUE);
    }

    List<String> partitionColumns() {
        return settings.find(FileOptions.PARTITION_BY).orElse(List.of());
    }

    boolean validates() {
        return settings.get(FileOptions.VALIDATE_ROUND_TRIP);
    }

    /** Only a plain sequence of shards can be picked up part of the way. */
    boolean keepsJournal() {
        return isFolder() && !fansOut() && !appends();
    }

    boolean resumes() {
        return keepsJournal() && settings.get(FileOptions.RESUME);
    }

    /** Every setting that a resumed run must share with the one before it. */
    String describe(List<Option<?>> free) {
        return Stream.concat(writer.options().stream(), writer.commonOptions().stream())
                .filter(option ->
                        option != FileOptions.RESUME && !WriteOptions.all().contains(option) && !free.contains(option))
                .map(option -> option + "=" + settings.find(option))
                .collect(joining("\n", writer.name() + "\n", ""));
    }
}
