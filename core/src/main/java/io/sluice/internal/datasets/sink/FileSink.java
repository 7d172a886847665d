package io.sluice.internal.datasets.sink;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Closer;
import io.sluice.DataException;
import io.sluice.FileOptions;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.data.SchemaFit;
import io.sluice.internal.storage.StreamStorage;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.Manifest;
import io.sluice.spi.Messages;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.Sink;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import io.sluice.spi.Writer;
import io.sluice.support.bytes.Amounts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sink of every {@link EncodingWriter}: hands rows to shards or partitions, and publishes the files with their sidecars. */
public final class FileSink implements Sink {
    private record Written(List<EncodedFile> files, long received, long rejected) implements Receipt {
        @Override
        public long rows() {
            return files.stream().mapToLong(EncodedFile::rows).sum();
        }
    }

    private final WriteRequest request;
    private final OutputPlan plan;
    private final OutputFormat format;
    private final DatasetLayout layout;
    private final Staging staging;
    private final FileFactory factory;
    private final Sidecars sidecars;
    private final @Nullable Appender appender;
    private final Closer tasks = Closer.create();

    public static Set<Writer.Need> prepare(EncodingWriter writer, String output, Settings settings) {
        OutputPlan plan = new OutputPlan(writer, output, settings);
        plan.check();
        // An attempt on a wrong guess would find the finished shards unlike its own, and discard them. A folder
        // would refuse it.
        return plan.resumes() || plan.appends() ? Set.of(Writer.Need.SETTLED_TYPES) : Set.of();
    }

    public static void prepareParts(String output, Settings settings) {
        if (!output.endsWith("/")) {
            throw new OptionException(
                    "a cluster writes a folder, but " + Messages.quote(output) + " is one file; end the output in /");
        }
        if (settings.get(FileOptions.RESUME)) {
            throw new OptionException("a cluster repeats failed tasks by itself; leave resume out");
        }
    }

    public FileSink(EncodingWriter writer, WriteRequest request) throws IOException {
        this.request = request;
        plan = new OutputPlan(writer, request.output(), request.settings());
        format = writer.format(request);
        layout = writer.layout(request);
        appender = plan.appends() ? new Appender((FolderRequest) request, plan) : null;
        Staging claimed = appender != null
                ? null
                : request.stage(new Staging.Terms(
                        plan.settings().get(WriteOptions.OVERWRITE),
                        plan.resumes(),
                        new OverwritePolicy(request, plan, format, layout),
                        layout::onPublished));
        try {
            factory = claimed == null
                    ? requireNonNull(appender).start(format, layout)
                    : new FileFactory(request, plan, format, layout, layout.schema(), claimed, OptionalInt.empty());
            staging = factory.staging();
            sidecars = new Sidecars(factory);
            if (factory.isStreamed() && (sidecars.needsAny() || plan.validates())) {
                throw StreamStorage.holdsOneFile();
            }
            sidecars.checkFree();
        } catch (IOException | RuntimeException | Error e) {
            (claimed == null ? requireNonNull(appender) : claimed).close();
            throw e;
        }
        if (plan.settings().get(FileOptions.RESUME) && !plan.resumes()) {
            request.warn((plan.isFolder() ? "split or partitioned output" : "a single file")
                    + " cannot be resumed, so the write starts over");
        }
    }

    @Override
    public Part part(int number) throws IOException {
        checkArgument(number == 0 || request.isInParts(), "one machine writes one part");
        FileFactory ofPart = request.isInParts() ? factory.ofPart(number) : factory;
        TaskWriter files = tasks.register(
                plan.fansOut()
                        ? new FanoutWriter(ofPart, appender == null ? 0 : appender.oldShards())
                        : new RollingWriter(ofPart));
        return new Part() {
            private long received;

            @Override
            public void write(Block block) throws IOException {
                received += block.rowCount();
                Block arranged = layout.arrange(block, staging);
                files.write(appender == null ? arranged : SchemaFit.convert(factory.schema(), arranged));
            }

            @Override
            public Receipt finish() throws IOException {
                return new Written(files.finish(), received, layout.rejected());
            }
        };
    }

    /** All that would refuse a row for its own values, if anything would. It stays good after this sink has ended. */
    public Optional<Consumer<Block>> rowCheck() {
        List<Consumer<Block>> checks = new ArrayList<>();
        layout.rowCheck().ifPresent(checks::add);
        // What follows is about the rows as the layout leaves them.
        if (layout.schema().fields().equals(request.schema().fields())) {
            Schema stored = factory.schema();
            if (!stored.fields().equals(layout.schema().fields())) {
                checks.add(block -> SchemaFit.convert(stored, block));
            }
            new PartitionKeys(factory).rowCheck().ifPresent(checks::add);
        }
        return checks.stream().reduce(Consumer::andThen);
    }

    /** A part without rows has an empty file, which is kept only if there is no other. */
    private List<EncodedFile> filesOf(List<Written> parts) throws IOException {
        List<EncodedFile> files = new ArrayList<>();
        parts.forEach(part -> files.addAll(part.files()));
        for (int i = files.size() - 1; i >= 0 && files.size() > 1; i--) {
            if (files.get(i).rows() == 0) {
                staging.discard(files.remove(i).name());
            }
        }
        files.sort(Comparator.comparing(EncodedFile::name));
        return factory.isStreamed() ? files : format.reconcile(files, staging);
    }

    @Override
    public WriteResult commit(List<Receipt> receipts) throws IOException {
        tasks.close();
        List<Written> parts = receipts.stream().map(Written.class::cast).toList();
        List<EncodedFile> files = filesOf(parts);
        long rejected = parts.stream().mapToLong(Written::rejected).sum();
        long expected = parts.stream().mapToLong(Written::received).sum() - rejected;
        long rows = files.stream().mapToLong(EncodedFile::rows).sum();
        if (rows != expected) {
            throw OpenFile.failedCheck(
                    request.output(), new DataException("it has " + rows + " rows, not " + expected));
        }
        List<String> notes = new ArrayList<>(factory.isStreamed() ? List.of() : layout.conclude(files, staging));
        plan.splitRule()
                .ifPresent(rule -> notes.add(SplitCard.rowsIn(rule, files).entrySet().stream()
                        .map(split -> split.getKey() + ": " + Amounts.count(split.getValue(), "row"))
                        .collect(joining(", "))));
        WriteResult result = appender == null
                ? replace(files, resultOf(staging.location(), files, rejected, notes))
                : resultOf(appender.location(), append(appender, files), rejected, notes);
        release();
        return result;
    }

    private static WriteResult resultOf(String location, List<EncodedFile> files, long rejected, List<String> notes) {
        return new WriteResult(
                location,
                files.stream().map(file -> location + file.name()).toList(),
                files.stream().mapToLong(EncodedFile::rows).sum(),
                files.stream().mapToLong(EncodedFile::bytes).sum(),
                rejected,
                notes);
    }

    private List<EncodedFile> append(Appender folder, List<EncodedFile> files) throws IOException {
        return folder.commit(
                factory, files, added -> manifestOf(added, resultOf(folder.location(), added, 0, List.of())));
    }

    private WriteResult replace(List<EncodedFile> files, WriteResult result) throws IOException {
        Optional<SplitRule> rule = plan.splitRule();
        if (rule.isPresent()) {
            SplitCard.stage(rule.get(), files, staging);
        }
        Optional<OutputFormat.SummaryWriter> summary = plan.isFolder() ? format.summary() : Optional.empty();
        if (summary.isPresent()) {
            summary.get().write(files, manifestOf(files, result), staging);
        }
        if (factory.writesManifest()) {
            Sidecars.stageText(
                    staging, Manifest.SIDECAR, manifestOf(files, result).toYaml());
        }
        staging.publish(sidecars.claim(), layout.eventOf(result, files));
        return result;
    }

    private void release() throws IOException {
        try (appender) {
            staging.close();
        }
    }

    private Manifest manifestOf(List<EncodedFile> files, WriteResult result) {
        String ownName = result.output().substring(result.output().lastIndexOf('/') + 1);
        return layout.describe(new Manifest(
                null,
                "plain",
                plan.writer().compressesItself() ? format.compression() : plan.compressionName(),
                plan.settings().find(FileOptions.SHARD_SIZE).orElse(null),
                result.rows(),
                result.rejected(),
                Map.of(),
                files.stream()
                        .map(file -> new Manifest.Entry(
                                plan.isFolder() ? file.path() : ownName, file.rows(), file.bytes(), file.sha256()))
                        .toList()));
    }

    @Override
    public void abort() throws IOException {
        try (appender;
                staging) {
            tasks.close();
        }
    }
}
