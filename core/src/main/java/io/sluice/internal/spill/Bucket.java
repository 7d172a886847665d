package io.sluice.internal.spill;

import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.util.ArrayDeque;

/** Records that come back once, in order, from a {@link Spill}. Each is a key of 64 bits, a length, and so many bytes. */
public final class Bucket {
    public static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;

    /** Takes one record. The array is never changed, so it may be kept. */
    public interface Visitor {
        void visit(long key, byte[] bytes, int from, int length);
    }

    private final Spill spill;
    private final int bufferBytes;
    private final ArrayDeque<Spill.Chunk> chunks = new ArrayDeque<>(0);
    private ByteSink buffer = new ByteSink(0);
    private long count;
    private long bytes;

    public Bucket(Spill spill, int bufferBytes) {
        this.spill = spill;
        this.bufferBytes = bufferBytes;
    }

    public long count() {
        return count;
    }

    /** The size of its records, without their headers. */
    public long bytes() {
        return bytes;
    }

    public void add(long key, byte[] source, int from, int length) {
        if (buffer.size() > 0 && (long) buffer.size() + HEADER_BYTES + length > bufferBytes) {
            flush();
        }
        int at = buffer.size();
        byte[] target = buffer.reserve((long) HEADER_BYTES + length);
        LittleEndian.putLong(target, at, key);
        LittleEndian.putInt(target, at + Long.BYTES, length);
        System.arraycopy(source, from, target, at + HEADER_BYTES, length);
        buffer.resize(at + HEADER_BYTES + length);
        count++;
        bytes += length;
        if (buffer.size() > bufferBytes) {
            // No bucket holds on to the room for one large record.
            flush();
            buffer = new ByteSink(0);
        }
    }

    private void flush() {
        chunks.addLast(spill.keep(buffer));
        if (buffer.array().length != bufferBytes && buffer.size() <= bufferBytes) {
            buffer = new ByteSink(bufferBytes);
        }
        buffer.resize(0);
    }

    /** Hands out every record, and forgets it. */
    public void drain(Visitor visitor) {
        while (!chunks.isEmpty()) {
            byte[] chunk = chunks.removeFirst().take();
            visit(chunk, chunk.length, visitor);
        }
        ByteSink last = buffer;
        buffer = new ByteSink(0);
        visit(last.array(), last.size(), visitor);
    }

    private static void visit(byte[] records, int end, Visitor visitor) {
        for (int at = 0, length; at < end; at += HEADER_BYTES + length) {
            length = LittleEndian.getInt(records, at + Long.BYTES);
            visitor.visit(LittleEndian.getLong(records, at), records, at + HEADER_BYTES, length);
        }
    }
}
