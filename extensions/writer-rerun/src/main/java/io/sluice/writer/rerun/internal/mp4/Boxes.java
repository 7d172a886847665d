package io.sluice.writer.rerun.internal.mp4;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Ints;
import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds boxes in a {@code moov} that is in memory. Each is a buffer with its header.
 *
 * @see <a href="https://www.iso.org/standard/83102.html">ISO/IEC 14496-12, 4.2, Object structure</a>
 */
final class Boxes {
    static final int HEADER_BYTES = 8;

    private Boxes() {}

    static DataException corrupt(String finding) {
        return new DataException(finding + "; the video is cut or corrupt, so fetch it again or leave its column out");
    }

    static String typeOf(ByteBuffer box) {
        return new String(Ints.toByteArray(box.getInt(Integer.BYTES)), ISO_8859_1);
    }

    /** The size that a header states, which must fit in so much room. */
    static long sizeOf(ByteBuffer header, long room) {
        long stated = Integer.toUnsignedLong(header.getInt(0));
        long size = stated == 1 ? header.getLong(HEADER_BYTES) : stated == 0 ? room : stated;
        if (size < (stated == 1 ? 2L : 1L) * HEADER_BYTES || size > room) {
            throw corrupt("the " + Messages.quote(typeOf(header)) + " box claims " + size + " bytes, where " + room
                    + " are left");
        }
        return size;
    }

    static ByteBuffer contentOf(ByteBuffer box) {
        return box.duplicate()
                .position((box.getInt(0) == 1 ? 2 : 1) * HEADER_BYTES)
                .slice();
    }

    /** What follows the version and flags of a full box. */
    static ByteBuffer fieldsOf(ByteBuffer box) {
        return contentOf(box).position(Integer.BYTES).slice();
    }

    static boolean isVersion1(ByteBuffer box) {
        return contentOf(box).get(0) == 1;
    }

    static List<ByteBuffer> all(ByteBuffer parent, String type) {
        List<ByteBuffer> found = new ArrayList<>();
        for (ByteBuffer rest = contentOf(parent); rest.remaining() >= HEADER_BYTES; ) {
            int size = (int) sizeOf(rest, rest.remaining());
            if (typeOf(rest).equals(type)) {
                found.add(rest.slice(0, size));
            }
            rest = rest.slice(size, rest.remaining() - size);
        }
        return found;
    }

    static Optional<ByteBuffer> find(ByteBuffer parent, String type) {
        return all(parent, type).stream().findFirst();
    }

    static ByteBuffer require(ByteBuffer parent, String... path) {
        ByteBuffer box = parent;
        for (String type : path) {
            box = find(box, type).orElseThrow(() -> corrupt("it has no '" + type + "' box"));
        }
        return box;
    }
}
