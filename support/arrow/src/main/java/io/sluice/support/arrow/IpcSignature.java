package io.sluice.support.arrow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.support.bytes.LittleEndian;

/** Tells Arrow's formats by their first bytes, without loading a parser. */
public enum IpcSignature {
    FILE,
    STREAM,
    /** Before Arrow 0.15 a message began with its length alone, so other data may start alike. */
    LEGACY_STREAM,
    FEATHER_V1,
    NONE;

    /** How many bytes {@link #of} looks at. */
    public static final int BYTES = 12;

    static final String MAGIC = "ARROW1";

    public static IpcSignature of(byte[] head) {
        String text = new String(head, ISO_8859_1);
        if (text.startsWith(MAGIC) || text.startsWith("FEA1")) {
            return text.startsWith(MAGIC) ? FILE : FEATHER_V1;
        }
        if (head.length < BYTES) {
            return NONE;
        }
        boolean isLegacy = LittleEndian.getInt(head, 0) != IpcMessage.CONTINUATION;
        int at = isLegacy ? 0 : Integer.BYTES;
        int length = LittleEndian.getInt(head, at);
        int root = LittleEndian.getInt(head, at + Integer.BYTES);
        // A builder puts the root table near the start of its buffer.
        if (length % 4 != 0 || root % 4 != 0 || root <= 0 || root >= length || (isLegacy && root > 64)) {
            return NONE;
        }
        return isLegacy ? LEGACY_STREAM : STREAM;
    }
}
