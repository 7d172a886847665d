package io.sluice.internal.datasets.sink;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.Draft;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One file from its first row until it has been reopened and checked. */
final class OpenFile {
    private final FileFactory factory;
    private final RollingPolicy policy;
    private final Schema schema;
    private final String name;
    private final Draft draft;
    private final DraftOutput stored;
    private final @Nullable ParallelCompressor compressor;

    /** What the encoder writes to. */
    private final DraftOutput plain;

    private final FileEncoder encoder;
    private final @Nullable RowDigest digest;
    private long rows;

    OpenFile(FileFactory factory, Schema schema, String name) throws IOException {
        this.factory = factory;
        this.schema = schema;
        this.name = name;
        OutputPlan plan = factory.plan();
        Workers workers = factory.request().workers();
        policy = plan.rollingPolicy();
        draft = factory.staging().create(name);
        stored = new DraftOutput(draft, factory.keepsChecksums());
        compressor = plan.compression().isPresent()
                ? new ParallelCompressor(plan.compression().get(), plan.compressionLevel(), workers, stored)
                : null;
        plain = compressor == null ? stored : new DraftOutput(compressor, /* keepsChecksum= */ false);
        encoder = factory.format().open(schema, plain);
        digest = factory.keepsJournal() || plan.validates() ? new RowDigest(schema, workers) : null;
    }

    static DataException failedCheck(String file, DataException finding) {
        return finding.at(Messages.location(file) + " was not written, since it failed its check");
    }

    /** Takes rows from the start of a block until the file is full, and returns how many. */
    int write(Block block) throws IOException {
        int done = 0;
        while (done < block.rowCount() && !isFull()) {
            Block rest = block.slice(done, block.rowCount());
            int taken;
            if (encoder instanceof FileEncoder.Grouping groups) {
                taken = groups.write(rest.slice(0, policy.rowsAllowed(rest, rows)), policy.maxBytes());
            } else {
                taken = policy.rowsToOffer(rest, rows, size());
                encoder.write(rest.slice(0, taken));
            }
            rows += taken;
            done += taken;
        }
        if (digest != null) {
            digest.add(block.slice(0, done));
        }
        return done;
    }

    /** Its bytes before core compresses them, since how many there are afterwards is known only later. */
    long size() {
        return encoder instanceof FileEncoder.Grouping groups ? groups.size() : plain.position();
    }

    /** A header alone never fills a file. */
    boolean isFull() {
        return rows > 0 && policy.isFull(rows, size());
    }

    /** Frees its memory, for as long as other files are written. */
    void flush() throws IOException {
        encoder.flush();
        if (compressor != null) {
            plain.drain();
            compressor.flush();
        }
    }

    /** The digest of its rows. It is kept only for a journal or a round trip. */
    String rowDigest() {
        return requireNonNull(digest).toString();
    }

    EncodedFile finish() throws IOException {
        encoder.finish();
        plain.drain();
        if (compressor != null) {
            compressor.seal();
            stored.drain();
        }
        draft.seal();
        if (factory.isStreamed()) {
            return new EncodedFile(name, rows, stored.position(), stored.sha256(), null);
        }
        try {
            EncodedFile file = verify();
            if (factory.plan().validates() && rows > 0) {
                RoundTrip.check(factory, file, schema, requireNonNull(digest));
            }
            return file;
        } catch (DataException e) {
            OutputPlan plan = factory.plan();
            throw failedCheck(plan.output() + (plan.isFolder() ? name.substring(1) : ""), e);
        }
    }

    private EncodedFile verify() throws IOException {
        try (RandomAccess file = factory.staging().open(name)) {
            if (file.size() != stored.position()) {
                throw new DataException("it has " + file.size() + " of the " + stored.position() + " bytes written");
            }
            Serializable details = compressor == null ? encoder.verify(file) : null;
            return new EncodedFile(name, rows, stored.position(), stored.sha256(), details);
        }
    }
}
