package io.sluice.internal.storage;

import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Copies staged files to the local disk. */
public final class LocalCopies {
    private LocalCopies() {}

    public static void copy(RandomAccess file, Path target) throws IOException {
        long size = file.size();
        try (OutputStream out = Files.newOutputStream(target)) {
            for (long at = 0; at < size; at += ChannelAccess.LARGEST_TRANSFER) {
                out.write(file.read(at, (int) Math.min(ChannelAccess.LARGEST_TRANSFER, size - at)));
            }
        }
    }
}
