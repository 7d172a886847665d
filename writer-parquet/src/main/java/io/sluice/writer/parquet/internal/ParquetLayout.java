package io.sluice.writer.parquet.internal;

import io.sluice.DataException;
import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.Manifest;
import io.sluice.spi.Messages;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import io.sluice.writer.parquet.ExamplesOptions;
import io.sluice.writer.parquet.ParquetWriteOptions;
import io.sluice.writer.parquet.internal.layout.Arrangement;
import io.sluice.writer.parquet.internal.layout.Examples;
import io.sluice.writer.parquet.internal.layout.Features;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a Parquet write does beside encoding: the features and examples layouts, Spark's forms, and the footer's keys. */
final class ParquetLayout implements DatasetLayout {
    private final WriteRequest request;
    private final WritePlan plan;
    private final @Nullable Examples examples;
    private final Arrangement arrangement;
    private final Schema schema;

    ParquetLayout(WriteRequest request) {
        this.request = request;
        plan = new WritePlan(request.output(), request.settings());
        examples = plan.layout() == ParquetWriteOptions.Layout.EXAMPLES ? new Examples(request) : null;
        Arrangement layout =
                examples != null ? examples : FooterKeys.withoutRange(arrangementOf(request, plan), request, plan);
        arrangement = plan.isForSpark() ? new SparkArrangement(layout) : layout;
        schema = arrangement.schema().withMetadata(FooterKeys.of(request, plan, arrangement.schema()));
    }

    private static Arrangement arrangementOf(WriteRequest request, WritePlan plan) {
        return plan.layout() == ParquetWriteOptions.Layout.FEATURES
                ? new Features(request.schema(), plan.settings(), request::warn)
                : Arrangement.plain(request.schema());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Block arrange(Block block, Staging staging) throws IOException {
        Block arranged = arrangement.apply(block);
        if (examples != null) {
            examples.stageRejects(staging);
        }
        return arranged;
    }

    @Override
    public long rejected() {
        return examples == null ? 0 : examples.rejected();
    }

    @Override
    public String shardPrefix() {
        return examples == null ? "part" : "train";
    }

    @Override
    public boolean hidesType(Field key, String value) {
        boolean mustStayText = plan.isForSpark() && key.type().kind() == Kind.STRING;
        if (mustStayText && value.isEmpty()) {
            throw new DataException("Spark reads no folder for the empty string; partition by another column, "
                            + SparkArrangement.WAY_OUT)
                    .at("column " + Messages.quote(key.name()));
        }
        return mustStayText && SparkFolders.needsHiding(value);
    }

    @Override
    public List<DatasetLayout.Sidecar> sidecars() {
        return List.of(new DatasetLayout.Sidecar(Examples.REJECTS, Examples::isRejectsFile, examples != null));
    }

    @Override
    public boolean writesManifest() {
        return examples != null;
    }

    @Override
    public Manifest describe(Manifest plain) {
        return new Manifest(
                examples == null ? null : Examples.SCHEMA_VERSION,
                WritePlan.nameOf(plan.layout()),
                plain.compression(),
                plain.shardSize(),
                plain.rows(),
                plain.rejected(),
                examples == null ? Map.of() : examples.dropped(),
                plain.shards());
    }

    @Override
    public List<Option<?>> optionsFreeOnResume() {
        return List.of(ExamplesOptions.EVENT_LOG, ExamplesOptions.MAX_REJECTS);
    }

    @Override
    public List<String> conclude(List<EncodedFile> files, Staging staging) throws IOException {
        if (plan.isForSpark()) {
            SparkRefusals.checkFolders(schema, plan.partitionColumns(), files);
        }
        if (examples != null) {
            examples.conclude(staging);
        }
        return SparkRefusals.notes(schema, plan.partitionColumns(), files);
    }

    @Override
    public String eventOf(WriteResult result, List<EncodedFile> files) {
        boolean isValidated = plan.settings().get(FileOptions.VALIDATE_ROUND_TRIP);
        return examples == null
                ? ""
                : EventLog.eventOf(result, files, request.origin().reader(), isValidated);
    }

    @Override
    public void onPublished(String event) {
        new EventLog(plan.settings(), request::warn).append(event);
    }
}
