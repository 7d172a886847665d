package io.sluice.reader.zarr.internal.codec;

import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.util.zip.DataFormatException;

/** The errors that every part of a store can have. */
public final class Faults {
    private static final String ADVICE = "; the store is cut or corrupt, so copy or write it again";

    private Faults() {}

    public static DataException corrupt(String what) {
        return new DataException(what + ADVICE);
    }

    public static DataException undecodable(String codec, DataFormatException cause) {
        return new DataException(
                "its " + codec + " data cannot be decompressed (" + cause.getMessage() + ")" + ADVICE, cause);
    }

    public static DataException unsupported(String kind, String name) {
        return new DataException("the " + kind + " " + Messages.quote(name)
                + " is not supported; write the array without it, or name the others with -r arrays=A,B");
    }

    static void expectSize(long found, long expected) {
        if (expected != ByteCodec.UNKNOWN && found != expected) {
            throw corrupt("it holds " + found + " bytes, not " + expected);
        }
    }
}
