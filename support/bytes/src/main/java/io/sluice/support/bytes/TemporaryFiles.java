package io.sluice.support.bytes;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Scratch files in {@code java.io.tmpdir}. */
public final class TemporaryFiles {
    private TemporaryFiles() {}

    /** A file that only its owner can open, and that goes when it is closed. On Unix it has no name from the start. */
    public static FileChannel open() throws IOException {
        return FileChannel.open(
                Files.createTempFile("sluice-", ".spill"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }
}
