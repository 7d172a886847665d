package io.sluice.support.arrow;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.RequiredValues;
import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The wanted columns of some rows of one record batch. If it is large and uncompressed, it splits into runs of rows. */
final class RecordBatch implements BlockStream {
    private static final long PIECE_BYTES = 2 << 20;

    /** A wide table gets larger pieces, so that each read is worth its call. */
    private static final long LEAST_READ_BYTES = 4 << 10;

    private static final long MOST_PIECE_BYTES = 32 << 20;
    private static final int USUAL_EXPANSION = 4;

    /** What the batches of one read share. */
    record Shared(IpcInput input, StoredSchema stored, Schema schema, ReadTerms terms) {}

    private final Shared shared;
    private final BatchHeader header;
    private final Map<Long, Dictionary.Version> dictionaries;
    private final int[] buffers;
    private final long storedBytes;

    /** Roughly what all of the batch's rows take when they are decoded. */
    private final long decodedBytes;

    private final long end;
    private long next;
    private RandomAccess.@Nullable Promise announced;
    private @Nullable BatchBody body;
    private long rowsThatFit = Long.MAX_VALUE;

    RecordBatch(Shared shared, BatchHeader header, Map<Long, Dictionary.Version> dictionaries) {
        this.shared = shared;
        this.header = header;
        this.dictionaries = dictionaries;
        List<StoredField> columns = shared.stored().wanted();
        buffers = header.buffersOf(columns);
        storedBytes = Arrays.stream(buffers).mapToLong(header::size).reduce(0, LongMath::saturatedAdd);
        long nodeBytes = 0;
        for (StoredField column : columns) {
            if (header.length(column) != header.rows) {
                throw IpcInput.corrupt("the columns of the record batch at byte " + header.start + " differ in length");
            }
            nodeBytes = LongMath.saturatedAdd(nodeBytes, leastBytesOf(column));
        }
        decodedBytes = Math.max(
                nodeBytes, LongMath.saturatedMultiply(storedBytes, header.codec == null ? 1 : USUAL_EXPANSION));
        end = header.rows;
    }

    private RecordBatch(RecordBatch whole, long from, long to) {
        shared = whole.shared;
        header = whole.header;
        dictionaries = whole.dictionaries;
        buffers = whole.buffers;
        storedBytes = whole.storedBytes;
        decodedBytes = whole.decodedBytes;
        announced = () -> {};
        next = from;
        end = to;
    }

    private long leastBytesOf(StoredField field) {
        int width = Math.max(field.stored().width(), field.type().byteWidth());
        long bytes = LongMath.saturatedMultiply(header.length(field), Math.max(1, width));
        for (StoredField child : field.children()) {
            bytes = LongMath.saturatedAdd(bytes, leastBytesOf(child));
        }
        return bytes;
    }

    private long pieceBytes() {
        return Math.max(PIECE_BYTES, Math.min(MOST_PIECE_BYTES, LEAST_READ_BYTES * buffers.length));
    }

    /** How many rows make a piece, if all take so many bytes. */
    private long pieceRows(long bytes) {
        long pieces = Math.max(1, bytes / pieceBytes());
        return Math.max(1, (header.rows - 1) / pieces + 1);
    }

    private boolean isReadInRuns() {
        return header.codec == null
                && storedBytes
                        >= Math.min(2 * pieceBytes(), shared.terms().limits().cellBytes());
    }

    private void announce() {
        if (announced == null && shared.terms().readsAhead()) {
            announced = shared.input()
                    .bytes()
                    .willRead(Arrays.stream(buffers).mapToObj(header::range).toList());
        }
    }

    @Override
    public @Nullable BlockStream trySplit() {
        announce();
        long rows = pieceRows(decodedBytes);
        if (!isReadInRuns() || end - next <= rows) {
            return null;
        }
        next += rows;
        return new RecordBatch(this, next - rows, next);
    }

    @Override
    public long memoryBytes() {
        // A compressed batch that is larger still goes to a temporary file.
        long bytes = isReadInRuns()
                ? (long) ((double) decodedBytes / Math.max(1, header.rows) * (end - next))
                : decodedBytes;
        return Math.max(1, Math.min(bytes, Runtime.getRuntime().maxMemory() / 4));
    }

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        if (next == end) {
            return null;
        }
        try {
            BatchBody open = open(context.workers());
            long wanted = Math.min(
                    Math.min(end - next, context.rowsWanted()), pieceRows(Math.max(decodedBytes, open.bytes())));
            while (true) {
                int rows = (int) Math.min(wanted, rowsThatFit);
                try {
                    Block block = decode(open, rows, /* mayShrink= */ rows > 1);
                    next += rows;
                    rowsThatFit = LongMath.saturatedMultiply(rowsThatFit, 2);
                    return block;
                } catch (DecodeBudget.TooManyRows e) {
                    rowsThatFit = Math.max(1, rows / 4);
                }
            }
        } catch (DataException e) {
            throw e.at("the record batch at byte " + header.start);
        }
    }

    /** All of its rows as one block. */
    Block whole() throws IOException {
        int rows = shared.terms().limits().checkCell(header.rows, "a record batch");
        return decode(open(Workers.inline()), rows, /* mayShrink= */ false);
    }

    private BatchBody open(Workers workers) throws IOException {
        if (body == null) {
            announce();
            body = new BatchBody(shared.input(), header);
            body.open(buffers, !isReadInRuns(), workers);
        }
        return body;
    }

    private Block decode(BatchBody open, int rows, boolean mayShrink) throws IOException {
        DecodeBudget budget = new DecodeBudget(shared.terms().limits(), mayShrink, "a value");
        ArrayDecoder decoder = new ArrayDecoder(open, dictionaries, budget);
        List<Column> columns = new ArrayList<>();
        for (StoredField field : shared.stored().wanted()) {
            try {
                budget.startColumn();
                Column column = decoder.read(field, next, next + rows);
                RequiredValues.check(field.field(), column, "unless it is a map's key, set allNullable");
                columns.add(column);
            } catch (DataException e) {
                throw e.at("column " + Messages.quote(field.field().name()));
            }
        }
        return new Block(shared.schema(), rows, columns);
    }

    @Override
    public void close() throws IOException {
        if (announced != null) {
            announced.drop();
        }
        BatchBody open = body;
        body = null;
        if (open != null) {
            open.close();
        }
    }
}
