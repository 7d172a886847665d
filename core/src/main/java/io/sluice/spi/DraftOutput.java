package io.sluice.spi;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.sluice.support.bytes.ByteSink;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Draft} as a stream, which counts its bytes. Small writes are gathered, so it needs no buffer around it.
 * Flushing or closing it does nothing. One thread at a time may write to it.
 */
public final class DraftOutput extends OutputStream {
    private static final int BUFFER = 64 << 10;

    private final Draft draft;
    private final ByteSink waiting = new ByteSink(0);
    private final @Nullable Hasher checksum;
    private long position;

    public DraftOutput(Draft draft, boolean keepsChecksum) {
        this.draft = draft;
        checksum = keepsChecksum ? Hashing.sha256().newHasher() : null;
    }

    /** The checksum of what was handed to the draft, or nothing if none was kept. It can be taken once. */
    public String sha256() {
        return checksum == null ? "" : checksum.hash().toString();
    }

    /** How many bytes have been written. */
    public long position() {
        return position;
    }

    @Override
    public void write(int oneByte) {
        if (waiting.size() >= BUFFER) {
            try {
                drain();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        waiting.put(oneByte);
        position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        write(ByteBuffer.wrap(bytes, offset, length));
    }

    /** Appends and consumes a buffer, which may be outside the heap. */
    public void write(ByteBuffer bytes) throws IOException {
        int length = bytes.remaining();
        if (length > BUFFER - waiting.size()) {
            drain();
        }
        if (length > BUFFER / 2) {
            drain();
            pass(bytes);
        } else {
            bytes.get(waiting.reserve(length), waiting.size(), length);
            waiting.resize(waiting.size() + length);
        }
        position += length;
    }

    /** Hands the draft all that was written. */
    public void drain() throws IOException {
        if (waiting.size() > 0) {
            pass(ByteBuffer.wrap(waiting.array(), 0, waiting.size()));
            waiting.resize(0);
        }
    }

    private void pass(ByteBuffer bytes) throws IOException {
        if (checksum != null) {
            checksum.putBytes(bytes.duplicate());
        }
        draft.write(bytes);
    }
}
