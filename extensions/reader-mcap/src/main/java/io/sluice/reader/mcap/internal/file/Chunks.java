package io.sluice.reader.mcap.internal.file;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.BufferPool;
import io.sluice.support.codec.Codec;
import java.io.IOException;
import java.util.zip.DataFormatException;

/**
 * Opens the chunks of MCAP, and takes the messages out of its spans.
 *
 * <p>See <a href="https://mcap.dev/spec#chunk-op0x06">MCAP, Chunk</a>.
 */
final class Chunks {
    /** Messages are copied out of their chunk, so the next can be read over it. */
    private static final BufferPool BUFFERS = new BufferPool(8 << 20);

    private Chunks() {}

    /** Reads a span that the index calls a chunk. No checksum covers a chunk's own opcode. */
    static void readIndexed(RandomAccess file, Span span, Span.Sink sink) throws IOException {
        forEachRecord(file, span, sink, (opcode, body) -> {
            if (opcode != Opcode.CHUNK) {
                throw Body.corrupt("the index has a chunk where the data has another record");
            }
            offer(opcode, body, sink);
        });
    }

    static void readScanned(RandomAccess file, Span span, Span.Sink sink) throws IOException {
        forEachRecord(file, span, sink, (opcode, body) -> offer(opcode, body, sink));
    }

    private static void forEachRecord(RandomAccess file, Span span, Span.Sink sink, Body.Visitor visitor)
            throws IOException {
        int length = sink.limits().checkCell(span.length(), "a chunk");
        byte[] bytes = BUFFERS.take(length);
        file.read(span.offset(), bytes, 0, length);
        new Body(bytes, 0, length).forEachRecord(visitor);
        BUFFERS.give(bytes);
    }

    private static void offer(int opcode, Body body, Span.Sink sink) {
        if (opcode == Opcode.CHUNK) {
            recordsOf(body, sink.limits()).forEachRecord((inner, record) -> offerMessage(inner, record, sink));
        } else {
            offerMessage(opcode, body, sink);
        }
    }

    private static void offerMessage(int opcode, Body message, Span.Sink sink) {
        if (opcode == Opcode.MESSAGE) {
            int channel = message.u16();
            message.skip(Integer.BYTES);
            long time = message.u64();
            message.skip(Long.BYTES);
            if (sink.wants(channel, time)) {
                sink.add(channel, time, message.rest());
            }
        }
    }

    /** The records in a chunk, decompressed and checked. */
    static Body recordsOf(Body chunk, Limits limits) {
        chunk.skip(2 * Long.BYTES);
        int size = limits.checkCell(chunk.u64(), "a chunk");
        long crc = chunk.u32();
        String compression = chunk.text();
        Body stored = chunk.part(chunk.u64());
        Body records = switch (compression) {
            case "" -> stored;
            case "zstd" -> decompress(Codec.ZSTD, stored, size);
            case "lz4" -> decompress(Codec.LZ4_FRAME, stored, size);
            default ->
                throw new DataException("the compression " + Messages.quote(compression)
                        + " is not supported; rewrite the file with zstd or lz4");
        };
        if (records.remaining() != size) {
            throw Body.corrupt("a chunk does not hold the " + size + " bytes that it states");
        }
        if (crc != 0 && records.crc() != crc) {
            throw Body.corrupt("a chunk fails its CRC");
        }
        return records;
    }

    private static Body decompress(Codec codec, Body stored, int size) {
        try {
            return stored.decompressed(codec, size);
        } catch (DataFormatException e) {
            throw Body.corrupt("a chunk does not decompress (" + e.getMessage() + ")");
        }
    }
}
