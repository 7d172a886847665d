package io.sluice.reader.tfrecord.internal;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.spi.BadRow;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a file's records in order, and hands runs of them to other threads to check and decode. */
final class RecordStream implements BlockStream {
    static final int RUN_ROWS = 1024;
    static final int RUN_BYTES = 1 << 20;

    /** Records, and the columns made of them. A varint of one byte becomes eight. */
    private static final int MEMORY_PER_BYTE = 4;

    /** Compressed pictures and tensors, once decoded. */
    private static final int EXPANDED_PER_BYTE = 32;

    /** Gives at most so many records, and none at the end. */
    interface Feed {
        Records next(int mostRows) throws IOException;
    }

    /** Turns records into rows, on any thread. */
    interface Decoder {
        Block decode(Examples examples, ReadContext context);
    }

    private final Feed feed;
    private final Closeable file;
    private final Decoder decoder;
    private final boolean expands;

    RecordStream(Feed feed, Closeable file, Decoder decoder, boolean expands) {
        this.expands = expands;
        this.feed = feed;
        this.file = file;
        this.decoder = decoder;
    }

    static RecordStream of(RecordReader reader, Decoder decoder) {
        return new RecordStream(rows -> reader.read(rows, RUN_BYTES), reader, decoder, /* expands= */ false);
    }

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        Records records = feed.next(Math.min(context.rowsWanted(), RUN_ROWS));
        return records.size() == 0 ? null : decode(records, context);
    }

    @Override
    public @Nullable BlockStream trySplit() throws IOException {
        Records records = feed.next(RUN_ROWS);
        if (records.size() == 0) {
            return null;
        }
        Iterator<Records> rest = List.of(records).iterator();
        long bytes = records.entries().stream().mapToLong(Records.Entry::length).sum();
        return BlockStream.taking(
                bytes * (expands ? EXPANDED_PER_BYTE : MEMORY_PER_BYTE),
                context -> rest.hasNext() ? decode(rest.next(), context) : null);
    }

    /** What is left once every run has been split off. */
    @Override
    public long memoryBytes() {
        return RecordReader.BUFFER_BYTES;
    }

    private Block decode(Records records, ReadContext context) {
        try {
            return decoder.decode(new Examples(records), context);
        } catch (DataException inSomeRecord) {
            return decoder.decode(new Examples(withoutBadOnes(records, context)), context);
        }
    }

    /** Decoding goes by column, so a fault is traced to its record by decoding each alone. */
    private Records withoutBadOnes(Records records, ReadContext context) {
        List<Records.Entry> sound = new ArrayList<>();
        for (Records.Entry entry : records.entries()) {
            try {
                decoder.decode(new Examples(new Records(records.file(), List.of(entry))), context);
                sound.add(entry);
            } catch (DataException e) {
                context.reject(new BadRow(records.file(), 0, entry.place() + ": " + e.getMessage(), ""));
            }
        }
        return new Records(records.file(), sound);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
