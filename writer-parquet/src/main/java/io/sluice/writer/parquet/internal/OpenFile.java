package io.sluice.writer.parquet.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.Cursor;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.Draft;
import io.sluice.spi.Messages;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.ByteSink;
import java.io.IOException;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One Parquet file from its first row until it has been reopened and checked. */
final class OpenFile {
    private final FileFactory factory;
    private final WritePlan plan;
    private final String name;
    private final Draft draft;
    private final DraftOutput output;
    private final RowGroupWriter groups;
    private final @Nullable RowDigest digest;
    private long rows;

    OpenFile(FileFactory factory, Schema given, String name) throws IOException {
        this.factory = factory;
        this.name = name;
        plan = factory.plan();
        Schema schema = StoredFields.of(given, factory.hasInputValues());
        StoredSchema stored = new StoredSchema(schema);
        draft = factory.staging().create(name);
        output = new DraftOutput(draft, plan.keepsJournal() || plan.hasSidecar() || plan.hasSummary());
        groups = new RowGroupWriter(schema, stored, factory, output);
        digest = plan.keepsJournal() || plan.validates() ? new RowDigest(schema, factory.workers()) : null;
    }

    /** Takes rows from the start of a block until the file is full, and returns how many. */
    int write(Block block) {
        int taken = groups.write(block.slice(0, (int) Math.min(block.rowCount(), plan.shardRows() - rows)));
        if (digest != null) {
            digest.add(block.slice(0, taken));
        }
        rows += taken;
        return taken;
    }

    boolean isFull() {
        return rows == plan.shardRows() || groups.isFull();
    }

    /** Ends the row group, and frees its memory. */
    void flush() {
        groups.flush();
    }

    /** The digest of its rows. It is kept only for a journal or a round trip. */
    String rowDigest() {
        return requireNonNull(digest).toString();
    }

    StagedFile finish() throws IOException {
        Schema declared = groups.finish();
        draft.seal();
        try {
            StagedFile file = StagedFile.reopen(factory.staging(), name, output.sha256());
            file.expect(declared, rows, output.position());
            if (plan.validates()) {
                validateRoundTrip(declared);
            }
            return file;
        } catch (DataException e) {
            throw StagedFile.failedCheck(plan.output() + (name.isEmpty() ? "" : name.substring(1)), e);
        }
    }

    private void validateRoundTrip(Schema declared) {
        RowDigest found = new RowDigest(declared, Workers.inline());
        String location = factory.staging().stagedLocation(name);
        Pipeline written = Sluice.readParquet(
                location,
                ReadOptions.MAX_CELL_BYTES.is(ByteSink.MAX_SIZE - 1024L),
                ReadOptions.MAX_COLUMNS.is((long) ByteSink.MAX_SIZE),
                ReadOptions.MAX_DEPTH.is(4096L));
        try (Cursor<Block> blocks = written.workers(factory.workers().count()).blocks()) {
            blocks.forEachRemaining(found::add);
        } catch (DataException e) {
            throw new DataException(String.valueOf(e.getMessage()).replace(location + ": ", ""), e);
        }
        OptionalInt column = requireNonNull(digest).firstDifference(found);
        if (column.isPresent()) {
            throw new DataException(
                    "column " + Messages.quote(declared.field(column.getAsInt()).name())
                            + " reads back with other values than were written");
        }
    }
}
