package io.sluice.webdataset.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.SluiceException;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.Signatures;
import io.sluice.support.bytes.Utf8;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shaded.sluice.commons.compress.archivers.tar.TarArchiveEntry;
import shaded.sluice.commons.compress.archivers.tar.TarArchiveInputStream;
import shaded.sluice.commons.compress.archivers.tar.TarConstants;
import shaded.sluice.commons.compress.archivers.tar.TarUtils;

/**
 * Walks the members of a tar file. The library parses each one's headers, but does not walk: it would read the contents
 * that it skips, take a cut file for a whole one, and stop at the end of the first of several joined archives.
 *
 * <p>See <a href="https://pubs.opengroup.org/onlinepubs/9699919799/utilities/pax.html#tag_20_92_13">pax, Extended Description</a>.
 */
final class TarMembers {
    static final int BLOCK = 512;
    static final int LONGEST_HEADERS = 1 << 20;

    /** Type flags of GNU tar: a folder with a list of its names, the rest of a file from another volume, and a label. */
    private static final byte DUMP_FOLDER = 'D';

    private static final byte CONTINUED = 'M';
    private static final byte LABEL = 'V';

    private static final byte[] ZEROS = new byte[BLOCK];

    private final InputStream in;
    private final long end;

    /** The headers of the current member, as far as they have been read. */
    private final ByteSink headers = new ByteSink(4 * BLOCK);

    private long position;
    private long start;
    private long contentEnd;

    /** Reads the members that start in [position, end), from a stream that is at the first. */
    TarMembers(InputStream in, long position, long end) {
        this.in = in;
        this.position = position;
        this.end = end;
        contentEnd = position;
    }

    /** Where the headers of the current member start. */
    long start() {
        return start;
    }

    /** Where its content starts, until that is read. */
    long position() {
        return position;
    }

    @Nullable
    TarArchiveEntry next() throws IOException {
        skipTo(contentEnd + (-contentEnd & (BLOCK - 1)));
        for (boolean hasEnded = false; position < end; hasEnded = true) {
            start = position;
            headers.resize(0);
            int length = fetch(BLOCK);
            contentEnd = position;
            if (length == 0 && hasEnded) {
                return null;
            }
            if (length < BLOCK) {
                throw start == 0 && length > 0 ? corrupt() : cut();
            }
            if (!Arrays.equals(headers.array(), 0, BLOCK, ZEROS, 0, BLOCK)) {
                return entry();
            }
        }
        return null;
    }

    /** Whether a member is a folder or the archive's label. */
    static boolean holdsNothing(TarArchiveEntry entry) {
        return entry.isDirectory() || entry.getLinkFlag() == LABEL;
    }

    /** The name of the current member. The library takes the leading slashes from a long name, but not from a short one. */
    String nameOf(TarArchiveEntry entry) {
        int header = headers.size() - BLOCK;
        int slashes = 0;
        while (slashes < TarConstants.NAMELEN && headers.array()[header + slashes] == '/') {
            slashes++;
        }
        return slashes == 0 || entry.getName().startsWith("/") || header == 0
                ? entry.getName()
                : "/".repeat(slashes) + entry.getName();
    }

    /** The content of the current member, whose size has been checked. */
    byte[] content(int size) throws IOException {
        byte[] content = new byte[size];
        if (in.readNBytes(content, 0, size) < size) {
            throw cut();
        }
        position += size;
        return content;
    }

    private TarArchiveEntry entry() throws IOException {
        TarArchiveEntry entry = parse(UTF_8);
        String name = entry.getName();
        // The library puts one of these marks for each byte that is not UTF-8.
        if (name.indexOf('\uFFFD') >= 0 || (name.indexOf('?') >= 0 && !isUtf8(name))) {
            throw new DataException(
                    "the name of " + Messages.quote(name) + " is not UTF-8; rename it and pack it again");
        }
        if (entry.isSparse()) {
            throw new DataException(Messages.quote(name) + " is a sparse file; pack it again without --sparse");
        }
        if (entry.getLinkFlag() == CONTINUED) {
            throw new DataException(Messages.quote(name)
                    + " is the rest of a file from another volume; unpack all volumes, and pack them again as one");
        }
        contentEnd = position + (entry.isDirectory() && entry.getLinkFlag() != DUMP_FOLDER ? 0 : entry.getSize());
        if (contentEnd < position || contentEnd > Long.MAX_VALUE - BLOCK) {
            throw corrupt();
        }
        return entry;
    }

    private boolean isUtf8(String name) throws IOException {
        String stored = parse(ISO_8859_1).getName();
        byte[] bytes = stored.getBytes(ISO_8859_1);
        return stored.equals(name) || Utf8.firstInvalid(bytes, 0, bytes.length) < 0;
    }

    private TarArchiveEntry parse(Charset names) throws IOException {
        TarArchiveInputStream tar = new TarArchiveInputStream(new HeaderBytes(), names.name());
        TarArchiveEntry entry;
        try {
            entry = TarUtils.verifyCheckSum(Arrays.copyOf(headers.array(), BLOCK)) ? tar.getNextEntry() : null;
        } catch (UncheckedIOException e) {
            throw e.getCause();
        } catch (SluiceException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new DataException(corrupt().problem(), e);
        }
        if (entry == null || !entry.isCheckSumOK()) {
            throw corrupt();
        }
        return entry;
    }

    private int fetch(int length) throws IOException {
        if (length > LONGEST_HEADERS - headers.size()) {
            throw corrupt();
        }
        int count = in.readNBytes(headers.reserve(length), headers.size(), length);
        headers.resize(headers.size() + count);
        position += count;
        return count;
    }

    private void skipTo(long target) throws IOException {
        try {
            in.skipNBytes(target - position);
            position = target;
        } catch (EOFException e) {
            throw cut();
        }
    }

    private static DataException cut() {
        return new DataException("it ends before the end of its archive, so it is cut; fetch it again");
    }

    private DataException corrupt() {
        return new DataException(
                start > 0
                        ? "the tar header at byte " + start + " is corrupt; fetch it again"
                        : Signatures.describe(headers.toArray())
                                .map(what -> "it looks like " + what)
                                .orElse("it is no tar file, or its start is corrupt"));
    }

    /** The current member's headers, fetched as the library asks for them. */
    private final class HeaderBytes extends InputStream {
        private int at;

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            int missing = length - (headers.size() - at);
            try {
                if (missing > 0 && fetch(missing) < missing) {
                    throw cut();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            System.arraycopy(headers.array(), at, target, offset, length);
            at += length;
            return length;
        }
    }
}
