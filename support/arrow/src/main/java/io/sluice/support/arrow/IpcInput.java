package io.sluice.support.arrow;

import io.sluice.DataException;
import io.sluice.SluiceException;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import java.io.EOFException;
import java.io.IOException;
import java.util.function.Supplier;

/**
 * The bytes of a file or stream. Any thread may read them.
 *
 * @param knownSize -1 for a pipe, which is not read further than it must be
 */
record IpcInput(RandomAccess bytes, long knownSize, Limits limits) {
    /** Parses flatbuffers, whose accessors throw whatever a wrong offset leads to. */
    static <T> T parsing(String what, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (SluiceException worded) {
            throw worded;
        } catch (RuntimeException e) {
            throw new DataException(what + " cannot be parsed; the file is corrupt", e);
        }
    }

    static DataException corrupt(String finding) {
        return new DataException(finding + "; the file is corrupt");
    }

    /** Whether there are at least so many bytes. */
    boolean reaches(long end) throws IOException {
        if (knownSize >= 0) {
            return end <= knownSize;
        }
        try {
            bytes.read(end - 1, new byte[1], 0, 1);
            return true;
        } catch (EOFException shorter) {
            return false;
        }
    }

    void require(long end, long messageStart) throws IOException {
        if (end < 0 || !reaches(end)) {
            throw new DataException("it ends inside the message at byte " + messageStart + "; it is cut or corrupt");
        }
    }

    byte[] read(long position, long length, String what) throws IOException {
        return bytes.read(position, limits.checkCell(length, what));
    }
}
