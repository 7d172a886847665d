package io.sluice.writer.parquet.internal;

import io.sluice.Setting;
import io.sluice.data.Schema;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.Manifest;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import io.sluice.support.parquet.DecryptionProperties;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.util.Arrays;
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
    public List<Setting> readerSettings() {
        return plan.encryption().map(EncryptionPlan::readerSettings).orElse(List.of());
    }

    @Override
    public boolean encrypts() {
        return plan.encryption().isPresent();
    }

    @Override
    public FooterFacts detailsOf(RandomAccess file) throws IOException {
        return FooterFacts.read(file, plan.decryption());
    }

    @Override
    public boolean isOwnName(String path) {
        return path.equals(Manifest.SUMMARY_FILE)
                || TRAINING_SHARD.matcher(path).matches();
    }

    @Override
    public boolean isOwnFile(RandomAccess file) throws IOException {
        // A plaintext footer needs no key, and an encrypted one is opened with this write's.
        boolean isPlain = file.size() < Integer.BYTES || Arrays.equals(file.read(0, Integer.BYTES), Footer.magic());
        DecryptionProperties keys = isPlain ? DecryptionProperties.NONE : plan.decryption();
        // Footer keys would not do, since other tools copy them.
        String writer = FooterFacts.footerOf(file, keys).outline().getCreated_by();
        return writer != null && writer.startsWith("sluice ");
    }

    @Override
    public List<EncodedFile> reconcile(List<EncodedFile> files, Staging staging) throws IOException {
        return SharedSchema.unify(files, staging, plan.decryption());
    }

    @Override
    public Optional<SummaryWriter> renewedSummary() {
        return encrypts() ? Optional.empty() : Optional.of(Summary::write);
    }

    @Override
    public Optional<SummaryWriter> summary() {
        return plan.hasSummary() ? Optional.of(Summary::write) : Optional.empty();
    }
}
