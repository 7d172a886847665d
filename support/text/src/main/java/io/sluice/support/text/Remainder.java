package io.sluice.support.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What follows a chunk in its file. The first bytes are at hand, since a packed file is slow to enter in the middle. */
final class Remainder {
    static final int AT_HAND = 4 << 10;
    static final Remainder NONE = new Remainder(null, 0, new byte[0]);

    private final @Nullable TextFile file;
    private final long offset;
    private final byte[] first;

    Remainder(@Nullable TextFile file, long offset, byte[] first) {
        this.file = file;
        this.offset = offset;
        this.first = first;
    }

    boolean isEmpty() {
        return file == null;
    }

    boolean hasOnly(IntPredicate isOfSort) throws IOException {
        if (file == null || !hasOnly(first, isOfSort)) {
            return file == null;
        }
        try (InputStream in = file.openAt(offset)) {
            for (byte[] piece = in.readNBytes(AT_HAND); piece.length > 0; piece = in.readNBytes(16 * AT_HAND)) {
                if (!hasOnly(piece, isOfSort)) {
                    return false;
                }
            }
            return true;
        }
    }

    private static boolean hasOnly(byte[] bytes, IntPredicate isOfSort) {
        for (byte value : bytes) {
            if (!isOfSort.test(value)) {
                return false;
            }
        }
        return true;
    }
}
