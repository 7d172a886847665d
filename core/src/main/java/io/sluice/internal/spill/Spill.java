package io.sluice.internal.spill;

import static java.util.Objects.requireNonNull;

import io.sluice.StorageException;
import io.sluice.internal.spi.MemoryBudget;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.TemporaryFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one step's bytes for later: in memory up to a quarter of the budget, and beyond that in a temporary file. Where
 * they waited never shows in what comes back. Thread-safe.
 */
public final class Spill implements AutoCloseable {
    /** Gives bytes back, once. */
    public interface Chunk {
        byte[] take();
    }

    private final long budget;
    private final MemoryBudget shared = MemoryBudget.shared();
    private final MemoryBudget.Account account = shared.open();
    private final @Nullable SpillCipher cipher;
    private @Nullable FileChannel file;
    private long fileEnd;
    private long keptBytes;

    /** With {@code encrypts}, nothing reaches the disk in the clear. */
    public Spill(long budget, boolean encrypts) {
        this.budget = budget;
        cipher = encrypts ? new SpillCipher() : null;
    }

    /** The bytes that the step may use in all. */
    public long budget() {
        return budget;
    }

    /** Copies the contents of a sink. */
    public Chunk keep(ByteSink bytes) {
        int length = bytes.size();
        if (reserveMemory(length)) {
            return new Held(bytes.toArray());
        }
        try {
            long position = reserveDisk(length);
            byte[] stored = cipher == null ? bytes.array() : cipher.apply(position, bytes.toArray());
            TemporaryFiles.write(channel(), position, stored, 0, length);
            return () -> read(position, length);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private synchronized boolean reserveMemory(int length) {
        if (keptBytes + length > budget / 4 || shared.isOverdrawn()) {
            return false;
        }
        keptBytes += length;
        account.charge(length);
        return true;
    }

    private synchronized long reserveDisk(int length) {
        fileEnd += length;
        return fileEnd - length;
    }

    private synchronized FileChannel channel() throws IOException {
        if (file == null) {
            file = TemporaryFiles.open();
        }
        return file;
    }

    private byte[] read(long position, int length) {
        byte[] bytes = new byte[length];
        try {
            TemporaryFiles.read(channel(), position, bytes, 0, length);
        } catch (IOException e) {
            throw failed(e);
        }
        return cipher == null ? bytes : cipher.apply(position, bytes);
    }

    private static StorageException failed(IOException cause) {
        return new StorageException(
                "the temporary file in " + System.getProperty("java.io.tmpdir") + " (java.io.tmpdir)", cause);
    }

    @Override
    public synchronized void close() {
        account.close();
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            // It held only a copy.
        }
    }

    private final class Held implements Chunk {
        private byte @Nullable [] bytes;

        Held(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public byte[] take() {
            byte[] taken = requireNonNull(bytes);
            bytes = null;
            synchronized (Spill.this) {
                keptBytes -= taken.length;
                account.refund(taken.length);
            }
            return taken;
        }
    }
}
