package io.sluice.support.mp4;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Where a box lies in a file (4.2). Its content is read only when asked for.
 *
 * <p>See <a href="https://www.iso.org/standard/83102.html">ISO/IEC 14496-12, 4.2, Object structure</a>.
 */
record Box(RandomAccess file, Limits limits, String type, long start, long contentStart, long end) {
    static final int HEADER_BYTES = 8;
    private static final int LARGE_HEADER_BYTES = 16;
    private static final long SIZE_TO_THE_END = 0;
    private static final long SIZE_FOLLOWS = 1;
    private static final String ROOT = "";

    /** The whole file, as the parent of its top-level boxes. */
    static Box root(RandomAccess file, Limits limits) throws IOException {
        return new Box(file, limits, ROOT, 0, 0, file.size());
    }

    boolean is(String name) {
        return type.equals(name);
    }

    /** This box without the fields that come before its children. */
    Box skipping(int bytes) {
        return new Box(file, limits, type, start, contentStart + bytes, end);
    }

    @Nullable
    Box first() throws IOException {
        return childAt(contentStart);
    }

    @Nullable
    Box after(Box child) throws IOException {
        return childAt(child.end);
    }

    @Nullable
    Box find(String name) throws IOException {
        Box child = first();
        while (child != null && !child.is(name)) {
            child = after(child);
        }
        return child;
    }

    Box require(String name) throws IOException {
        Box child = find(name);
        if (child == null) {
            throw corrupt("has no '" + name + "' box");
        }
        return child;
    }

    private @Nullable Box childAt(long position) throws IOException {
        long room = end - position;
        // QuickTime may end a list of children with four zero bytes.
        if (room == 0 || (room < HEADER_BYTES && !is(ROOT))) {
            return null;
        }
        ByteBuffer header = ByteBuffer.wrap(file.read(position, (int) Math.min(room, LARGE_HEADER_BYTES)));
        boolean isLarge = room >= HEADER_BYTES && header.getInt(0) == SIZE_FOLLOWS;
        int headerBytes = isLarge ? LARGE_HEADER_BYTES : HEADER_BYTES;
        if (room < headerBytes) {
            throw corruptAt(position, "the header of a box is incomplete");
        }
        long size = isLarge ? header.getLong(HEADER_BYTES) : Integer.toUnsignedLong(header.getInt(0));
        if (size == SIZE_TO_THE_END && !isLarge) {
            size = room;
        }
        String name = new String(header.array(), Integer.BYTES, Integer.BYTES, ISO_8859_1);
        Box child = new Box(file, limits, name, position, position + headerBytes, position + size);
        if (size < headerBytes || size > room) {
            throw child.corrupt("claims " + Long.toUnsignedString(size) + " bytes, where " + room + " are left");
        }
        return child;
    }

    Fields fields() throws IOException {
        return firstFields(end - contentStart);
    }

    /** The fields in at most so many bytes. */
    Fields firstFields(long bytes) throws IOException {
        int length;
        try {
            length = limits.checkCell(Math.min(bytes, end - contentStart), "the " + Messages.quote(type) + " box");
        } catch (DataException e) {
            throw e.at("byte " + start);
        }
        return new Fields(this, ByteBuffer.wrap(file.read(contentStart, length)));
    }

    DataException corrupt(String problem) {
        return corruptAt(start, "the " + Messages.quote(type) + " box " + problem);
    }

    static DataException corruptAt(long position, String problem) {
        return new DataException(problem + "; the file is cut or corrupt, so fetch it again").at("byte " + position);
    }
}
