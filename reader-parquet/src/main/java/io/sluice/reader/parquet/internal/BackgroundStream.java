package io.sluice.reader.parquet.internal;

import io.sluice.spi.Workers;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Has another thread read a stream one piece ahead, so that a streamed page is decompressed while it is decoded. */
final class BackgroundStream extends InputStream {
    private static final int PIECE_BYTES = 1 << 20;

    /** One that is not full is the last. */
    private record Piece(PageBuffer bytes, @Nullable IOException failure) {}

    private final InputStream in;
    private final Workers workers;
    private Piece piece = new Piece(new PageBuffer(Pages.NO_BYTES, 0, 0), null);
    private Workers.@Nullable Task<Piece> next;
    private boolean isClosed;

    BackgroundStream(InputStream in, Workers workers) {
        this.in = in;
        this.workers = workers;
        next = workers.submitBackground(this::readPiece);
    }

    private synchronized Piece readPiece() {
        byte[] bytes = Pages.BUFFERS.take(PIECE_BYTES);
        try {
            return new Piece(new PageBuffer(bytes, 0, isClosed ? 0 : in.readNBytes(bytes, 0, PIECE_BYTES)), null);
        } catch (IOException e) {
            return new Piece(new PageBuffer(bytes, 0, 0), e);
        }
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int at, int length) throws IOException {
        if (piece.bytes().remaining() == 0 && next != null) {
            Piece used = piece;
            piece = next.join();
            Pages.BUFFERS.give(used.bytes().data);
            next = piece.bytes().end == PIECE_BYTES ? workers.submitBackground(this::readPiece) : null;
        }
        if (piece.failure() != null) {
            throw piece.failure();
        }
        int taken = Math.min(length, piece.bytes().remaining());
        System.arraycopy(piece.bytes().data, piece.bytes().take(taken), target, at, taken);
        return taken == 0 && length > 0 ? -1 : taken;
    }

    /** Waits for a piece that is being read, since a codec's memory must not be freed under it. */
    @Override
    public synchronized void close() throws IOException {
        isClosed = true;
        in.close();
    }
}
