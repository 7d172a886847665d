package io.sluice.internal.datasets.sink;

import com.google.common.collect.Maps;
import io.sluice.DataException;
import io.sluice.FileOptions;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.SluiceException;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.internal.storage.Storages;
import io.sluice.spi.Addition;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.Manifest;
import io.sluice.spi.Messages;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.Writer;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds shards to a folder. It is looked at twice: before the rows are encoded, for its schema, and again to publish, since
 * other writers may have come meanwhile. Only then do the shards get their numbers.
 */
public final class Appender implements Closeable {
    /** On a storage without locks, a writer that is overtaken so often gives up. */
    private static final int MOST_ATTEMPTS = 20;

    /** Work on a folder that is held. It gives nothing if another writer came between. */
    private interface Turn<T> {
        Optional<T> take(OldFolder folder) throws IOException;
    }

    private final FolderRequest request;
    private final OutputPlan plan;
    private final Addition addition;
    private long oldShards;

    Appender(FolderRequest request, OutputPlan plan) throws IOException {
        this.request = request;
        this.plan = plan;
        addition = request.storages().of(plan.output()).append(plan.output());
    }

    /** The settings with the folder's partition columns, if this appends and they name none. */
    public static List<Setting> withPartitionsOf(Storages storages, String output, Writer writer, List<Setting> given)
            throws IOException {
        Settings settings = writer.settingsOf(given);
        if (!(writer instanceof EncodingWriter encoding)
                || !settings.get(FileOptions.APPEND)
                || settings.find(FileOptions.PARTITION_BY).isPresent()) {
            return given;
        }
        try (Addition addition = storages.of(output).append(output)) {
            List<String> keys = inTurn(addition, storages, encoding, folder -> Optional.of(folder.partitionColumns()));
            return keys.isEmpty()
                    ? given
                    : Stream.concat(given.stream(), Stream.of(FileOptions.PARTITION_BY.is(keys)))
                            .toList();
        }
    }

    private static <T> T inTurn(Addition addition, Storages storages, EncodingWriter writer, Turn<T> turn)
            throws IOException {
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            addition.hold();
            try {
                Optional<T> result = turn.take(new OldFolder(storages, addition.location(), writer));
                if (result.isPresent()) {
                    return result.get();
                }
            } catch (SluiceException e) {
                // What it objects to may have been another writer's work, half done.
                if (!addition.isOvertaken()) {
                    throw e;
                }
            } finally {
                addition.release();
            }
        }
        throw new IOException("other writers kept changing it, so nothing was appended; run again");
    }

    /** Checks the folder, and gives what its new files share. */
    FileFactory start(OutputFormat format, DatasetLayout layout) throws IOException {
        if (layout.sidecars().stream().anyMatch(DatasetLayout.Sidecar::isNeeded)) {
            throw new OptionException(
                    "this layout keeps files beside the output, which append would replace; write a new folder");
        }
        return inTurn(addition, request.storages(), plan.writer(), folder -> {
            checkArrangement(folder);
            Schema schema = FolderSchema.fit(layout.schema(), folder, request, plan, format);
            FileFactory factory = new FileFactory(
                    request, plan, format, layout, schema, request.stage(addition), OptionalInt.empty());
            FolderManifests manifests = new FolderManifests(factory, request, folder);
            oldShards = folder.shards.size();
            // Their refusals come before the work.
            manifests.checkedSidecar();
            manifests.checkedSummary();
            return Optional.of(factory);
        });
    }

    private void checkArrangement(OldFolder folder) throws IOException {
        if (folder.textOf("/state.json")
                .filter(text -> text.contains("\"_data_files\""))
                .isPresent()) {
            throw refusal(
                    "was saved by `datasets`, which reads only the shards that its state.json lists; write a new folder");
        }
        Optional<SplitRule> rule = plan.splitRule();
        Optional<String> card = rule.isEmpty() ? Optional.empty() : folder.textOf(SplitCard.NAME);
        if (rule.isPresent() && (card.isPresent() ? !SplitCard.states(card.get(), rule.get()) : !folder.isEmpty())) {
            throw refusal("was not split by " + rule.get() + "; give the options that its README.md states, or none");
        }
        if (rule.isEmpty() && folder.inPlainFolder().isPresent()) {
            throw refusal("has its shards in folders, as "
                    + folder.inPlainFolder().get().name()
                    + " is; name one of those, or give the --split that made them");
        }
        List<String> keys = folder.partitionColumns();
        if (!folder.isEmpty() && !keys.equals(plan.partitionColumns())) {
            throw refusal((keys.isEmpty()
                            ? "has no partitions"
                            : "is partitioned by " + Messages.quote(String.join(",", keys)))
                    + "; leave --partition-by out, or write a new folder");
        }
    }

    private OptionException refusal(String why) {
        return new OptionException("cannot append: " + Messages.location(plan.output()) + " " + why);
    }

    /** How many shards the folder had at the start. */
    long oldShards() {
        return oldShards;
    }

    String location() {
        return addition.location();
    }

    /** Publishes some staged shards, and returns them under their final names. */
    List<EncodedFile> commit(
            FileFactory factory, List<EncodedFile> files, Function<List<EncodedFile>, Manifest> manifestOf)
            throws IOException {
        return inTurn(addition, request.storages(), plan.writer(), folder -> {
            checkArrangement(folder);
            checkStillFits(factory, folder);
            // A shard without rows lies in no partition, and the folder would then pass for one that has none.
            boolean needsNoShard = !folder.isEmpty() || !plan.partitionColumns().isEmpty();
            if (needsNoShard && files.stream().allMatch(file -> file.rows() == 0)) {
                return Optional.of(List.of());
            }
            Map<String, EncodedFile> added = numbered(factory, files, folder);
            List<EncodedFile> shards = List.copyOf(added.values());
            List<String> replacing = new ArrayList<>();
            Optional<SplitRule> rule = plan.splitRule();
            if (rule.isPresent() && folder.isEmpty() && !folder.has(SplitCard.NAME)) {
                SplitCard.stage(rule.get(), shards, factory.staging());
                replacing.add(SplitCard.NAME);
            }
            boolean isPublished = false;
            try {
                replacing.addAll(new FolderManifests(factory, request, folder).stage(added, manifestOf.apply(shards)));
                isPublished = addition.publish(Maps.transformValues(added, EncodedFile::name), replacing);
            } finally {
                for (String name : isPublished ? List.<String>of() : replacing) {
                    factory.staging().discard(name);
                }
            }
            return isPublished ? Optional.of(shards) : Optional.empty();
        });
    }

    private void checkStillFits(FileFactory factory, OldFolder folder) {
        Schema now = FolderSchema.fit(factory.schema(), folder, request, plan, factory.format());
        if (!storedColumns(now).equals(storedColumns(factory.schema()))) {
            throw new DataException("cannot append to " + Messages.location(plan.output())
                    + ": another writer has meanwhile given it the columns (" + now + "); run again");
        }
    }

    /** Readers of a folder take its files' columns by place, and those of its partitions by name. */
    private List<Object> storedColumns(Schema schema) {
        Map<Boolean, List<Field>> byPlace = schema.fields().stream()
                .map(field -> Field.of(field.name(), field.type()))
                .collect(Collectors.partitioningBy(
                        field -> plan.partitionColumns().contains(field.name())));
        return List.of(byPlace.getOrDefault(false, List.of()), Set.copyOf(byPlace.getOrDefault(true, List.of())));
    }

    private static Map<String, EncodedFile> numbered(FileFactory factory, List<EncodedFile> files, OldFolder old) {
        Map<String, Integer> nextByFolder = new HashMap<>();
        Map<String, EncodedFile> added = new LinkedHashMap<>();
        for (EncodedFile file : files) {
            String folder = file.name().substring(0, file.name().lastIndexOf('/'));
            int number = nextByFolder.computeIfAbsent(folder, old::nextNumber);
            nextByFolder.put(folder, number + 1);
            added.put(
                    file.name(),
                    new EncodedFile(
                            factory.nameOf(folder, number), file.rows(), file.bytes(), file.sha256(), file.details()));
        }
        return added;
    }

    @Override
    public void close() throws IOException {
        addition.close();
    }
}
