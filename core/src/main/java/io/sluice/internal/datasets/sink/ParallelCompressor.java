package io.sluice.internal.datasets.sink;

import io.sluice.internal.storage.Compression;
import io.sluice.spi.Draft;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;

/**
 * Compresses a file in pieces of a fixed size, side by side. Each is a whole gzip member or zstd frame, and a file may be a
 * series of those (RFC 1952, section 2.2; RFC 8878, section 3.1). The workers and the budget decide only how many pieces
 * are in flight, so they never change a byte.
 */
final class ParallelCompressor implements Draft {
    static final int PIECE_BYTES = 1 << 20;

    /** A piece, and room for what it becomes. */
    private static final int MEMORY_PER_PIECE = 3 * PIECE_BYTES;

    private final Compression compression;
    private final int level;
    private final Workers workers;
    private final OutputStream out;
    private final long mostInFlight;
    private final ArrayDeque<Workers.Task<byte[]>> inFlight = new ArrayDeque<>();
    private ByteSink piece = new ByteSink(0);
    private boolean hasPiece;

    ParallelCompressor(Compression compression, int level, Workers workers, OutputStream out) {
        this.compression = compression;
        this.level = level;
        this.workers = workers;
        this.out = out;
        mostInFlight = Math.min(2L * (workers.count() - 1), workers.memoryBudget() / 4 / MEMORY_PER_PIECE);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        int done = 0;
        while (done < length) {
            int taken = Math.min(length - done, PIECE_BYTES - piece.size());
            piece.put(bytes, offset + done, taken);
            done += taken;
            if (piece.size() == PIECE_BYTES) {
                endPiece();
                writeUntil(mostInFlight);
            }
        }
    }

    private void endPiece() {
        ByteSink full = piece;
        piece = new ByteSink(0);
        hasPiece = true;
        inFlight.addLast(workers.submit(() -> compression.compress(full.array(), full.size(), level)));
    }

    private void writeUntil(long left) throws IOException {
        while (inFlight.size() > left) {
            out.write(inFlight.removeFirst().join());
        }
    }

    /** Ends the piece early, and holds nothing afterwards. */
    void flush() throws IOException {
        if (piece.size() > 0) {
            endPiece();
        }
        writeUntil(0);
    }

    /** A file without bytes is no gzip or zstd file, so there is at least one piece. */
    @Override
    public void seal() throws IOException {
        if (!hasPiece) {
            endPiece();
        }
        flush();
    }
}
