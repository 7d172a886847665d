package io.sluice.reader.zarr.internal.codec;

import static java.util.Objects.requireNonNullElse;

import io.sluice.DataException;
import io.sluice.spi.Messages;

/** The errors that every part of a store can have. */
public final class Faults {
    private static final String ADVICE = "; the store is cut or corrupt, so copy or write it again";

    private Faults() {}

    public static DataException corrupt(String what) {
        return new DataException(what + ADVICE);
    }

    public static DataException undecodable(String codec, Exception cause) {
        String reason = Messages.printable(requireNonNullElse(cause.getMessage(), "it ends too soon"));
        return new DataException("its " + codec + " data cannot be decompressed (" + reason + ")" + ADVICE, cause);
    }

    public static DataException unsupported(String kind, String name) {
        return new DataException("the " + kind + " " + Messages.quote(name)
                + " is not supported; write the array without it, or name the others with -r arrays=A,B");
    }

    /** How many elements of one width some bytes are. */
    static int countOf(byte[] bytes, int width) {
        if (bytes.length % width != 0) {
            throw corrupt("its " + bytes.length + " bytes are not whole elements of " + width);
        }
        return bytes.length / width;
    }

    static void expectSize(long found, long expected) {
        if (expected != ByteCodec.UNKNOWN && found != expected) {
            throw corrupt("it holds " + found + " bytes, not " + expected);
        }
    }
}
