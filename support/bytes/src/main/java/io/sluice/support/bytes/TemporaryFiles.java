package io.sluice.support.bytes;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Scratch files in {@code java.io.tmpdir}. */
public final class TemporaryFiles {
    /** The JDK keeps a native buffer for each thread, as large as its largest transfer. */
    public static final int TRANSFER_BYTES = 256 << 10;

    private TemporaryFiles() {}

    /** A file that only its owner can open, and that goes when it is closed. On Unix it has no name from the start. */
    public static FileChannel open() throws IOException {
        return FileChannel.open(
                Files.createTempFile("sluice-", ".spill"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    public static void write(FileChannel file, long position, byte[] source, int from, int length) throws IOException {
        for (int done = 0; done < length; ) {
            done += file.write(piece(source, from + done, length - done), position + done);
        }
    }

    public static void read(FileChannel file, long position, byte[] target, int at, int length) throws IOException {
        for (int done = 0, count; done < length; done += count) {
            count = file.read(piece(target, at + done, length - done), position + done);
            if (count < 0) {
                throw new EOFException("a temporary file was cut short");
            }
        }
    }

    private static ByteBuffer piece(byte[] bytes, int from, int left) {
        return ByteBuffer.wrap(bytes, from, Math.min(TRANSFER_BYTES, left));
    }
}
