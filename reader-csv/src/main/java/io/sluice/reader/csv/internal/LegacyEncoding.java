package io.sluice.reader.csv.internal;

import io.sluice.support.bytes.Utf8;
import io.sluice.support.text.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Decides, once for a file, whether bytes that are not UTF-8 mean that it is Windows-1252. */
final class LegacyEncoding {
    static final Charset CHARSET = Charset.forName("windows-1252");
    static final String WARNING =
            "it is not UTF-8, so it was read as Windows-1252; if letters look wrong, set encoding";

    private static final int PIECE = 256 << 10;
    private static final int OVERLAP = 3;

    private final TextFile file;
    private @Nullable Boolean applies;

    /** A file with a byte order mark or a stated encoding is never taken for another. */
    LegacyEncoding(TextFile file, boolean isStated) {
        this.file = file;
        applies = (isStated || file.start() > 0) ? false : null;
    }

    /** True if the whole file holds no character of several UTF-8 bytes, and no byte that Windows-1252 lacks. */
    synchronized boolean applies() throws IOException {
        if (applies == null) {
            applies = scan();
        }
        return applies;
    }

    private boolean scan() throws IOException {
        byte[] piece = new byte[PIECE];
        try (InputStream in = file.openAt(0)) {
            int length = in.readNBytes(piece, 0, PIECE);
            while (isLegacy(piece, length)) {
                if (length < PIECE) {
                    return true;
                }
                System.arraycopy(piece, PIECE - OVERLAP, piece, 0, OVERLAP);
                length = OVERLAP + in.readNBytes(piece, OVERLAP, PIECE - OVERLAP);
            }
            return false;
        }
    }

    private static boolean isLegacy(byte[] bytes, int length) {
        for (int at = Utf8.firstNonAscii(bytes, 0, length);
                at < length;
                at = Utf8.firstNonAscii(bytes, at + 1, length)) {
            int value = bytes[at] & 0xFF;
            boolean isUndefined = value == 0x81 || value == 0x8D || value == 0x8F || value == 0x90 || value == 0x9D;
            if (isUndefined || Utf8.multiByteLength(bytes, at, length) > 0) {
                return false;
            }
        }
        return true;
    }
}
