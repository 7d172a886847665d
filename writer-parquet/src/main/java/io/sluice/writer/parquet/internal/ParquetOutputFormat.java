package io.sluice.writer.parquet.internal;

import io.sluice.data.Schema;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.Manifest;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Parquet, for one write. */
final class ParquetOutputFormat implements OutputFormat {
    private static final Pattern TRAINING_SHARD = Pattern.compile("(.*/)?train(-\\d{5}){1,2}\\.parquet");

    private final WritePlan plan;
    private final FileFactory factory;

    /** Whether the rows are those of one file, unchanged. */
    private final boolean hasInputValues;

    ParquetOutputFormat(WriteRequest request) {
        plan = new WritePlan(request.output(), request.settings());
        factory = new FileFactory(plan, request.workers());
        WriteRequest.Provenance provenance = request.provenance();
        hasInputValues = provenance.hasInputColumns() && provenance.hasRowsOfOneFile();
    }

    @Override
    public FileEncoder open(Schema schema, DraftOutput out) {
        return new ParquetEncoder(StoredFields.of(schema, hasInputValues), factory, out);
    }

    @Override
    public boolean storesSchema() {
        return true;
    }

    @Override
    public String compression() {
        return WritePlan.nameOf(plan.codec());
    }

    @Override
    public FooterFacts detailsOf(RandomAccess file) throws IOException {
        return FooterFacts.read(file);
    }

    @Override
    public boolean isOwnName(String path) {
        return path.equals(Manifest.SUMMARY_FILE)
                || TRAINING_SHARD.matcher(path).matches();
    }

    @Override
    public boolean isOwnFile(RandomAccess file) throws IOException {
        // Footer keys would not do, since other tools copy them.
        String writer = FooterFacts.footerOf(file).outline().getCreated_by();
        return writer != null && writer.startsWith("sluice ");
    }

    @Override
    public List<EncodedFile> reconcile(List<EncodedFile> files, Staging staging) throws IOException {
        return SharedSchema.unify(files, staging);
    }

    @Override
    public Optional<SummaryWriter> summary() {
        return plan.hasSummary() ? Optional.of(Summary::write) : Optional.empty();
    }
}
