package io.sluice.reader.parquet.internal;

import io.sluice.StorageException;
import io.sluice.support.bytes.TemporaryFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;

/** A temporary file that is written and read by position, from any thread, and goes when it is closed. */
final class SpillFile implements AutoCloseable {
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
            TemporaryFiles.write(file, position, source, from, length);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    void read(long position, byte[] target, int at, int length) {
        try {
            TemporaryFiles.read(file, position, target, at, length);
        } catch (IOException e) {
            throw failed(e);
        }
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
