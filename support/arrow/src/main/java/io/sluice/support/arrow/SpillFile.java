package io.sluice.support.arrow;

import io.sluice.DataException;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.TemporaryFiles;
import io.sluice.support.codec.Codec;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Decompressed buffers that the heap has no room for, in a temporary file that goes when it is closed. */
final class SpillFile implements RandomAccess {
    private static final int STEP_BYTES = 256 << 10;

    private final FileChannel channel;

    private final byte[] step = new byte[STEP_BYTES];

    /** Fails at once if so many bytes would fill the disk. */
    SpillFile(long bytes) throws IOException {
        File folder = new File(System.getProperty("java.io.tmpdir"));
        if (folder.isDirectory() && bytes > folder.getUsableSpace()) {
            throw new DataException("its buffers claim " + bytes + " bytes, for which neither the heap nor " + folder
                    + " has room; if the file is sound, read fewer columns, or set java.io.tmpdir");
        }
        channel = TemporaryFiles.open();
    }

    /** Appends a buffer that must have exactly this size. */
    BodyBuffer decompress(Codec codec, BodyBuffer packed, long size) throws IOException {
        long start = channel.position();
        long written = 0;
        try (InputStream in = codec.decompressing(() -> new BufferedInputStream(new Packed(packed), STEP_BYTES), 0)) {
            for (int count = next(in); count > 0 && written <= size; count = next(in)) {
                ByteBuffer rest = ByteBuffer.wrap(step, 0, count);
                while (rest.hasRemaining()) {
                    written += channel.write(rest);
                }
            }
        }
        if (written != size) {
            throw IpcInput.corrupt("a buffer does not hold the " + size + " bytes that it claims");
        }
        return new BodyBuffer.Stored(this, start, size);
    }

    private int next(InputStream in) {
        try {
            return in.readNBytes(step, 0, step.length);
        } catch (IOException e) {
            throw BatchBody.damaged(e);
        }
    }

    @Override
    public long size() throws IOException {
        return channel.size();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) throws IOException {
        TemporaryFiles.read(channel, position, target, offset, length);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    /** A failure of the storage is unchecked, so that it is not taken for one of the codec. */
    private static final class Packed extends InputStream {
        private final BodyBuffer buffer;
        private long position;

        Packed(BodyBuffer buffer) {
            this.buffer = buffer;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int at, int length) {
            int count = (int) Math.min(length, buffer.size() - position);
            try {
                BodyBuffer.Span span = buffer.fetch(position, count);
                System.arraycopy(span.bytes, span.start, target, at, count);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            position += count;
            return count == 0 && length > 0 ? -1 : count;
        }
    }
}
