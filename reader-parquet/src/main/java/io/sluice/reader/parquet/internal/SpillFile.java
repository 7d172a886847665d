package io.sluice.reader.parquet.internal;

import io.sluice.StorageException;
import io.sluice.support.bytes.TemporaryFiles;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A temporary file that is written and read by position, from any thread, and goes when it is closed. */
final class SpillFile implements AutoCloseable {
    /** The JDK keeps a native buffer for each thread, as large as its largest transfer. */
    static final int TRANSFER_BYTES = 256 << 10;

    private final String contents;
    private final FileChannel file;

    /** Takes what it is for, such as {@code "a large dictionary"}, to word its failures. */
    SpillFile(String contents) {
        this.contents = contents;
        try {
            file = TemporaryFiles.open();
        } catch (IOException e) {
            throw failed(e);
        }
    }

    void write(long position, byte[] source, int from, int length) {
        try {
            for (int done = 0; done < length; ) {
                done += file.write(piece(source, from + done, length - done), position + done);
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    void read(long position, byte[] target, int at, int length) {
        try {
            for (int done = 0, read; done < length; done += read) {
                read = file.read(piece(target, at + done, length - done), position + done);
                if (read < 0) {
                    throw new EOFException("it was cut short");
                }
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private static ByteBuffer piece(byte[] bytes, int from, int left) {
        return ByteBuffer.wrap(bytes, from, Math.min(TRANSFER_BYTES, left));
    }

    private StorageException failed(IOException cause) {
        return new StorageException(contents + "'s temporary file in java.io.tmpdir", cause);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            // It held only a copy.
        }
    }
}
