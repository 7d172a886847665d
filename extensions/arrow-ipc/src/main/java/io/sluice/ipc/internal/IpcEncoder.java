package io.sluice.ipc.internal;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.Limits;
import io.sluice.spi.Projection;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Workers;
import io.sluice.support.arrow.IpcReader;
import io.sluice.support.arrow.IpcWriter;
import io.sluice.support.arrow.ReadTerms;
import io.sluice.support.bytes.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Ends record batches by their rows alone, so that a file's bytes do not depend on how blocks were cut. */
final class IpcEncoder implements FileEncoder.Grouping {
    /** As in Feather. */
    private static final int BATCH_ROWS = 1 << 16;

    private static final long BATCH_BYTES = 8 << 20;

    /** A small shard still has several batches, so that it ends near its size. */
    private static final int BATCHES_PER_SHARD = 8;

    private static final long LEAST_BATCH_BYTES = 4 << 10;

    private final Schema narrow;
    private final Schema wide;
    private final DraftOutput out;
    private final IpcWriter.Form form;
    private final Workers workers;

    /** The rows of the first batch, while it is open whether they are all. */
    private final List<Block> held = new ArrayList<>();

    private @Nullable IpcWriter writer;
    private int openRows;
    private long openBytes;
    private long rows;

    /**
     * The schema comes before the values, so narrow dictionary indexes are kept only in a file of one batch that they fit.
     *
     * @param wide the same columns with indexes that hold any values
     */
    IpcEncoder(Schema narrow, Schema wide, DraftOutput out, IpcWriter.Form form, Workers workers) {
        this.narrow = narrow;
        this.wide = wide;
        this.out = out;
        this.form = form;
        this.workers = workers;
    }

    /** The writer, which starts with this schema unless it has started. */
    private IpcWriter started(Schema schema) throws IOException {
        IpcWriter open = writer;
        if (open == null) {
            open = new IpcWriter(schema, out, form, workers);
            writer = open;
            held.forEach(open::add);
            held.clear();
        }
        return open;
    }

    private boolean fitsNarrow() throws IOException {
        try {
            held.forEach(new IpcWriter(narrow, OutputStream.nullOutputStream(), form, workers)::add);
            return true;
        } catch (DataException tooManyValues) {
            return false;
        }
    }

    @Override
    public int write(Block block, long sizeLimit) throws IOException {
        long batchBytes = Math.max(LEAST_BATCH_BYTES, Math.min(BATCH_BYTES, sizeLimit / BATCHES_PER_SHARD));
        int done = 0;
        while (done < block.rowCount()) {
            Block rest = block.slice(done, (int) Math.min(block.rowCount(), (long) done + BATCH_ROWS - openRows));
            int taken = rest.rowCount();
            long bytes = IpcWriter.weightOf(rest, taken);
            if (openBytes + bytes >= batchBytes) {
                taken = rowsToReach(rest, batchBytes - openBytes);
            }
            if (writer == null && !narrow.equals(wide)) {
                held.add(rest.slice(0, taken));
            } else {
                started(wide).add(rest.slice(0, taken));
            }
            openRows += taken;
            openBytes += bytes;
            done += taken;
            if (openRows == BATCH_ROWS || openBytes >= batchBytes) {
                endBatch();
                if (size() > sizeLimit) {
                    break;
                }
            }
        }
        return done;
    }

    /** The fewest first rows that weigh so much, which all of them do. */
    private static int rowsToReach(Block block, long bytes) {
        int low = 1;
        for (int high = block.rowCount(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (IpcWriter.weightOf(block, middle) >= bytes) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private void endBatch() throws IOException {
        if (openRows > 0) {
            started(wide).endBatch();
        }
        rows += openRows;
        openRows = 0;
        openBytes = 0;
    }

    /** A schema alone never fills a file. */
    @Override
    public long size() {
        return rows == 0 ? 0 : out.position();
    }

    @Override
    public void flush() throws IOException {
        endBatch();
        started(wide).trim();
    }

    @Override
    public void finish() throws IOException {
        IpcWriter open = started(writer == null && fitsNarrow() ? narrow : wide);
        endBatch();
        open.finish();
    }

    @Override
    public @Nullable Serializable verify(RandomAccess file) throws IOException {
        Limits none = new Limits(0, ByteSink.MAX_SIZE, Integer.MAX_VALUE, Integer.MAX_VALUE);
        // Core closes the file.
        long found = IpcReader.open(file, file.size(), ReadTerms.of(none, Projection.of(List.of())))
                .rowCount(Long.MAX_VALUE);
        if (found != rows) {
            throw new DataException("it has " + found + " of the " + rows + " rows written");
        }
        return null;
    }
}
