package io.sluice.writer.parquet.internal;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.Sink;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import io.sluice.support.parquet.Manifest;
import io.sluice.writer.parquet.ParquetWriteOptions;
import io.sluice.writer.parquet.internal.layout.Arrangement;
import io.sluice.writer.parquet.internal.layout.Examples;
import io.sluice.writer.parquet.internal.layout.Features;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Arranges rows by the layout, hands them to shards or partitions, and publishes the files with their companions. */
final class ParquetSink implements Sink {
    private record Written(List<StagedFile> files, long received) implements Receipt {
        @Override
        public long rows() {
            return files.stream().mapToLong(StagedFile::rows).sum();
        }
    }

    private final WriteRequest request;
    private final WritePlan plan;
    private final Staging staging;
    private final @Nullable Examples examples;
    private final Arrangement arrangement;
    private final Schema schema;

    ParquetSink(WriteRequest request, WritePlan plan) throws IOException {
        this.request = request;
        this.plan = plan;
        EventLog log = new EventLog(plan.settings(), request::warn);
        staging = request.stage(new Staging.Terms(
                plan.settings().get(WriteOptions.OVERWRITE),
                plan.resumes(),
                path -> OwnFiles.isOwn(request, path),
                log::append));
        try {
            Companions.claim(plan, staging);
            examples = plan.layout() == ParquetWriteOptions.Layout.EXAMPLES ? new Examples(request, staging) : null;
            Arrangement layout =
                    examples != null ? examples : FooterKeys.withoutRange(arrange(request, plan), request, plan);
            arrangement = plan.isForSpark() ? new SparkArrangement(layout) : layout;
            schema = arrangement.schema().withMetadata(FooterKeys.of(request, plan, arrangement.schema()));
        } catch (IOException | RuntimeException | Error e) {
            staging.close();
            throw e;
        }
        if (plan.settings().get(ParquetWriteOptions.RESUME) && !plan.resumes()) {
            request.warn((plan.isFolder() ? "partitioned output" : "a single file")
                    + " cannot be resumed, so the write starts over");
        }
    }

    private static Arrangement arrange(WriteRequest request, WritePlan plan) {
        return plan.layout() == ParquetWriteOptions.Layout.FEATURES
                ? new Features(request.schema(), plan.settings(), request::warn)
                : Arrangement.plain(request.schema());
    }

    @Override
    public Part part(int number) throws IOException {
        checkArgument(number == 0 || request.isInParts(), "one machine writes one part");
        FileFactory factory = new FileFactory(
                plan,
                staging,
                request.workers(),
                request.isInParts() ? OptionalInt.of(number) : OptionalInt.empty(),
                request.likeness());
        boolean keepsJournal = plan.keepsJournal() && !request.isInParts();
        Destination destination = plan.partitionColumns().isEmpty()
                ? new Shards(factory, schema, keepsJournal ? new Journal(request, plan, schema, staging) : null)
                : new Partitions(factory, schema);
        return new Part() {
            private long received;

            @Override
            public void write(Block block) throws IOException {
                received += block.rowCount();
                destination.write(arrangement.apply(block));
            }

            @Override
            public Receipt finish() throws IOException {
                return new Written(destination.finish(), received);
            }
        };
    }

    /** A part without rows has an empty file, which is kept only if there is no other. */
    private List<StagedFile> filesOf(List<Written> parts) throws IOException {
        List<StagedFile> files = new ArrayList<>(
                parts.stream().flatMap(part -> part.files().stream()).toList());
        for (int i = files.size() - 1; i >= 0 && files.size() > 1; i--) {
            if (files.get(i).rows() == 0) {
                staging.discard(files.remove(i).name());
            }
        }
        files.sort(Comparator.comparing(StagedFile::name));
        return SharedSchema.unify(files, staging);
    }

    @Override
    public WriteResult commit(List<Receipt> receipts) throws IOException {
        List<Written> parts = receipts.stream().map(Written.class::cast).toList();
        List<StagedFile> files = filesOf(parts);
        long received = parts.stream().mapToLong(Written::received).sum();
        long rows = files.stream().mapToLong(StagedFile::rows).sum();
        long rejected = examples == null ? 0 : examples.rejected();
        if (rows != received - rejected) {
            throw StagedFile.failedCheck(
                    request.output(), new DataException("it has " + rows + " rows, not " + (received - rejected)));
        }
        if (plan.isForSpark()) {
            SparkRefusals.checkFolders(schema, plan.partitionColumns(), files);
        }
        if (examples != null) {
            examples.conclude();
        }
        if (plan.hasSidecar() || plan.hasSummary()) {
            describe(files, rows, rejected);
        }
        WriteResult result = new WriteResult(
                staging.location(),
                files.stream().map(file -> staging.location() + file.name()).toList(),
                rows,
                files.stream().mapToLong(StagedFile::bytes).sum(),
                rejected,
                SparkRefusals.notes(schema, plan.partitionColumns(), files));
        staging.publish(
                Companions.claim(plan, staging),
                examples == null
                        ? ""
                        : EventLog.eventOf(result, files, request.origin().reader(), plan.validates()));
        staging.close();
        return result;
    }

    private void describe(List<StagedFile> files, long rows, long rejected) throws IOException {
        String ownName = staging.location().substring(staging.location().lastIndexOf('/') + 1);
        String yaml = new Manifest(
                        examples == null ? null : Examples.SCHEMA_VERSION,
                        WritePlan.nameOf(plan.layout()),
                        WritePlan.nameOf(plan.codec()),
                        plan.settings().find(ParquetWriteOptions.SHARD_SIZE).orElse(null),
                        rows,
                        rejected,
                        examples == null ? Map.of() : examples.dropped(),
                        files.stream()
                                .map(file -> new Manifest.Entry(
                                        plan.isFolder() ? file.path() : ownName,
                                        file.rows(),
                                        file.bytes(),
                                        file.sha256()))
                                .toList())
                .toYaml();
        if (plan.hasSummary()) {
            Summary.write(files, yaml, staging);
        }
        if (plan.hasSidecar()) {
            byte[] bytes = yaml.getBytes(UTF_8);
            staging.create(Manifest.SIDECAR).write(bytes, 0, bytes.length);
        }
    }

    @Override
    public void abort() throws IOException {
        staging.close();
    }
}
