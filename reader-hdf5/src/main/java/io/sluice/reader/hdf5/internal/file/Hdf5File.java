package io.sluice.reader.hdf5.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.jhdf.Superblock;
import io.sluice.DataException;
import io.sluice.spi.Location;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.Signatures;
import io.sluice.support.bytes.Slf4j;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The way into a file.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsec_fmt3_boot_super">Format Signature and Superblock</a>
 */
public final class Hdf5File {
    private static final byte[] SIGNATURE = "\211HDF\r\n\032\n".getBytes(ISO_8859_1);
    private static final int SMALLEST_USER_BLOCK = 512;
    private static final int SUPERBLOCK_BYTES = 128;

    private Hdf5File() {}

    /** Whether a file that starts with these bytes is HDF5, perhaps after a user block as in MATLAB's files. */
    public static boolean isSignedIn(byte[] head) {
        for (int at = 0; at + SIGNATURE.length <= head.length; at = Math.max(SMALLEST_USER_BLOCK, 2 * at)) {
            if (Arrays.equals(head, at, at + SIGNATURE.length, SIGNATURE, 0, SIGNATURE.length)) {
                return true;
            }
        }
        return false;
    }

    static FileBytes open(RandomAccess file, LinkedFiles linked, int number, @Nullable Location location)
            throws IOException {
        Slf4j.prepare();
        long size = file.size();
        long base = findSuperblock(file);
        byte[] head = new byte[SUPERBLOCK_BYTES];
        file.read(base, head, 0, (int) Math.min(head.length, size - base));
        ByteBuffer fields = ByteBuffer.wrap(head).order(ByteOrder.LITTLE_ENDIAN);
        Superblock superblock = Damage.guard("superblock", () -> Superblock.readSuperblock(fields));
        long statedSize = superblock.getEndOfFileAddress() - superblock.getBaseAddressByte() + base;
        if (size < statedSize) {
            throw new DataException(
                    "the file is cut: it has " + size + " of its " + statedSize + " bytes; copy it again");
        }
        return new FileBytes(file, base, superblock, linked, number, location);
    }

    private static long findSuperblock(RandomAccess file) throws IOException {
        for (long at = 0; at + SIGNATURE.length <= file.size(); at = Math.max(SMALLEST_USER_BLOCK, 2 * at)) {
            if (Arrays.equals(file.read(at, SIGNATURE.length), SIGNATURE)) {
                return at;
            }
        }
        String otherwise = file.size() == 0 ? "it is empty" : "it lacks the signature";
        throw new DataException("not an HDF5 file: "
                + Signatures.describe(file.read(0, (int) Math.min(file.size(), SUPERBLOCK_BYTES)))
                        .map(what -> "it looks like " + what)
                        .orElse(otherwise));
    }

    static long rootAddress(FileBytes bytes) {
        Superblock superblock = bytes.superblock();
        if (superblock instanceof Superblock.SuperblockV0V1 old) {
            return SymbolTable.targetOfEntry(bytes, old.getRootGroupSymbolTableAddress());
        }
        return ((Superblock.SuperblockV2V3) superblock).getRootGroupObjectHeaderAddress();
    }
}
