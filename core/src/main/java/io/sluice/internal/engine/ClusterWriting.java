package io.sluice.internal.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.sluice.Cursor;
import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.datasets.Failures;
import io.sluice.internal.datasets.sink.Appender;
import io.sluice.internal.datasets.sink.FolderRequest;
import io.sluice.internal.storage.Storages;
import io.sluice.spi.Addition;
import io.sluice.spi.Cluster;
import io.sluice.spi.Plugins;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Shard;
import io.sluice.spi.Sink;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import io.sluice.spi.Workers;
import io.sluice.spi.WriteRequest;
import io.sluice.spi.Writer;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has a cluster write a part for each shard, each attempt in a place of its own, and then commits one attempt of each. */
public final class ClusterWriting {
    /** A part without rows may stage nothing, and a folder is published by its files. */
    private static final String EMPTY_MARK = "/empty";

    private ClusterWriting() {}

    public static WriteResult run(Recipe recipe, Cluster cluster, Writer writer, String output, List<Setting> own) {
        List<String> known = Lists.transform(writer.options(), Option::name);
        List<Setting> given = Stream.concat(
                        cluster.writerDefaults().stream().filter(setting -> known.contains(setting.name())),
                        own.stream())
                .toList();
        Settings settings = writer.settingsOf(given);
        writer.prepare(output, settings);
        writer.prepareParts(output, settings);
        Execution execution = Execution.of(recipe.feeding(writer));
        Sharded pipeline = Sharded.of(execution, recipe, cluster);
        Schema schema = recipe.hasOpenSchema() ? lookAhead(pipeline) : pipeline.schema();
        if (pipeline.shards().isEmpty() || schema.size() == 0) {
            return Writing.run(recipe, writer, output, given);
        }
        Storages storages = Writing.storagesFor(recipe, execution, settings);
        execution.checkNotAnInput(storages.of(output), output);
        List<Setting> all = Failures.at(() -> output, () -> Appender.withPartitionsOf(storages, output, writer, given));
        Job job = new Job(
                writer.name(),
                output,
                schema,
                execution.provenance(),
                execution.origin(),
                all,
                storages.options(),
                execution.inputStorage());
        return Failures.at(() -> output, () -> drive(job, pipeline, cluster, execution::warn));
    }

    /** Every part must have the same types, so the first rows of a callback's output fix them. */
    private static Schema lookAhead(Sharded pipeline) {
        for (Shard shard : pipeline.shards()) {
            ArrayDeque<Block> ahead = new ArrayDeque<>();
            try (Pass pass = Execution.of(pipeline.recipeFor(shard, new Gathered(new ArrayList<>())))
                    .settledPass()) {
                Schema schema = Writing.lookAhead(pass, ahead);
                if (!ahead.isEmpty()) {
                    return schema;
                }
            }
        }
        return pipeline.schema();
    }

    private static WriteResult drive(Job job, Sharded pipeline, Cluster cluster, Consumer<String> warnings)
            throws IOException {
        PartRequest request = new PartRequest(job, warnings, Optional.empty());
        Sink sink = request.open();
        try {
            List<Part> parts = cluster.run(
                    pipeline.shards().size(),
                    new PartTask(job, pipeline, request.staging().scratch()));
            for (Part part : parts) {
                part.warnings().forEach(warnings);
                for (String name : part.names()) {
                    request.staging().adopt(name, part.folder() + name);
                }
            }
            return sink.commit(Lists.transform(parts, Part::receipt));
        } catch (IOException | RuntimeException | Error e) {
            Writing.abort(sink, e);
            throw e;
        }
    }

    /** What every machine must know of the write. */
    private record Job(
            String writer,
            String output,
            Schema schema,
            WriteRequest.Provenance provenance,
            WriteRequest.Origin origin,
            List<Setting> settings,
            Map<String, String> storageOptions,
            Map<String, String> inputStorage)
            implements Serializable {
        @Override
        public String toString() {
            return output;
        }
    }

    /** The files of one attempt, by their names below its folder. */
    private record Part(Sink.Receipt receipt, String folder, List<String> names, List<String> warnings)
            implements Serializable {}

    private record Gathered(List<String> warnings) implements RunListener {
        @Override
        public void warning(String message) {
            warnings.add(message);
        }
    }

    private record PartTask(Job job, Sharded pipeline, String scratch) implements Cluster.Task<Part> {
        @Override
        public Part run(int number) {
            String folder = scratch + "/" + number + "-" + UUID.randomUUID();
            return Failures.at(job::output, () -> write(number, folder));
        }

        private Part write(int number, String folder) throws IOException {
            Gathered listener = new Gathered(new ArrayList<>());
            PartRequest request = new PartRequest(job, listener::warning, Optional.of(folder + "/"));
            Sink sink = request.open();
            try (Closeable discarding = sink::abort;
                    Pass pass = Execution.of(
                                    pipeline.recipeFor(pipeline.shards().get(number), listener))
                            .settledPass()) {
                Sink.Receipt receipt = Writing.fill(sink.part(number), job.schema(), pass, pass);
                if (receipt.rows() == 0) {
                    request.staging().create(EMPTY_MARK).seal();
                }
                request.staging().publish(List.of(), "");
                List<String> names = namesBelow(folder, request.storage);
                names.remove(EMPTY_MARK);
                return new Part(receipt, folder, names, listener.warnings());
            }
        }

        private static List<String> namesBelow(String folder, Storage storage) throws IOException {
            List<String> names = new ArrayList<>();
            for (Storage.Entry entry : storage.list(folder)) {
                for (String below : entry.isFolder() ? namesBelow(entry.location(), storage) : List.of("")) {
                    names.add("/" + entry.name() + below);
                }
            }
            return names;
        }
    }

    /** The request of the machine that commits, or else of a task, which stages its files in another folder. */
    private static final class PartRequest implements FolderRequest {
        private final Job job;
        private final Consumer<String> warnings;
        private final Optional<String> taskFolder;
        private final Writer writer;
        private final Settings settings;
        private final Storages storages;
        private final Storage storage;
        private @Nullable Staging staging;

        PartRequest(Job job, Consumer<String> warnings, Optional<String> taskFolder) {
            this.job = job;
            this.warnings = warnings;
            this.taskFolder = taskFolder;
            Plugins plugins = Plugins.load();
            writer = plugins.writer(job.writer());
            settings = writer.settingsOf(job.settings());
            storages = new Storages(plugins, job.storageOptions());
            storage = storages.of(job.output());
        }

        Sink open() throws IOException {
            return writer.open(this);
        }

        Staging staging() {
            return requireNonNull(staging, "a writer of parts stages its output as it opens");
        }

        @Override
        public Staging stage(Staging.Terms terms) throws IOException {
            staging = storage.stage(
                    taskFolder.orElse(job.output()), taskFolder.isPresent() ? Staging.Terms.ofFile(false) : terms);
            return staging;
        }

        @Override
        public Cursor<Block> read(String reader, String location, List<Setting> given) {
            // What a task wrote is on the output's storage.
            Stream<Setting> all =
                    Stream.concat(Stream.of(ReadOptions.STORAGE_OPTIONS.is(job.storageOptions())), given.stream());
            return OutputFiles.read(reader, location, all.toList(), workers().count());
        }

        @Override
        public Staging stage(Addition addition) throws IOException {
            staging = taskFolder.isPresent() ? stage(Staging.Terms.ofFile(false)) : addition.staging();
            return staging;
        }

        @Override
        public Storages storages() {
            return storages;
        }

        @Override
        public Schema schemaOf(String reader, String location, List<Setting> given) {
            return OutputFiles.schemaOf(reader, location, given, storages);
        }

        @Override
        public long rowsOf(String reader, String location, List<Setting> given) {
            return OutputFiles.rowsOf(reader, location, given, storages);
        }

        @Override
        public RandomAccess openOld(String name) throws IOException {
            return storage.open(job.output() + name);
        }

        @Override
        public Map<String, String> inputStorage() {
            return job.inputStorage();
        }

        @Override
        public boolean isInParts() {
            return true;
        }

        @Override
        public String output() {
            return job.output();
        }

        @Override
        public Schema schema() {
            return job.schema();
        }

        @Override
        public Provenance provenance() {
            return job.provenance();
        }

        @Override
        public Origin origin() {
            return job.origin();
        }

        @Override
        public Settings settings() {
            return settings;
        }

        @Override
        public Workers workers() {
            return Workers.inline();
        }

        @Override
        public void warn(String message) {
            warnings.accept(message);
        }
    }
}
