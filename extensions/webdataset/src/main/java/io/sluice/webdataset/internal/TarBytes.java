package io.sluice.webdataset.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.spi.Messages;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.regex.Pattern;
import shaded.sluice.commons.compress.archivers.ArchiveOutputStream;
import shaded.sluice.commons.compress.archivers.tar.TarArchiveEntry;
import shaded.sluice.commons.compress.archivers.tar.TarArchiveOutputStream;
import shaded.sluice.commons.compress.archivers.tar.TarConstants;

/** Spells parts of a tar file that can be joined. No member has a time or an owner, so the bytes depend on the rows alone. */
final class TarBytes {
    private static final Pattern INTEGER = Pattern.compile("\\s*+[-+]?[0-9]++\\s*+");

    private final ByteArrayOutputStream bytes;

    /** The subclass's own putArchiveEntry is newer than the oldest version that Sluice runs beside. */
    private final ArchiveOutputStream<TarArchiveEntry> tar;

    private TarBytes(long expectedBytes) {
        bytes = new ByteArrayOutputStream((int) Math.min(expectedBytes, 1 << 30));
        TarArchiveOutputStream stream = new TarArchiveOutputStream(bytes, UTF_8.name());
        stream.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
        stream.setAddPaxHeadersForNonAsciiNames(true);
        tar = stream;
    }

    /** A global PAX header. */
    static byte[] ofComment(String comment) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry("pax_global_header", TarConstants.LF_PAX_GLOBAL_EXTENDED_HEADER);
        entry.addPaxHeader("comment", comment);
        TarBytes part = new TarBytes(2 * TarMembers.BLOCK);
        part.start(entry);
        if (part.bytes.size() > TarMembers.LONGEST_HEADERS / 2) {
            throw new OptionException("there are too many columns to list in a shard; select fewer");
        }
        return part.bytes.toByteArray();
    }

    static byte[] ofRows(Block block) {
        List<String> names = block.schema().names();
        boolean[] needIntegers = new boolean[names.size()];
        for (int index = 0; index < names.size(); index++) {
            needIntegers[index] = Names.promisesInteger(names.get(index))
                    && !block.column(index).type().kind().isInteger();
        }
        int keyColumn = block.schema().require(Names.KEY);
        TarBytes part = new TarBytes(block.byteSize() + 2L * TarMembers.BLOCK * block.rowCount() * (names.size() - 1));
        for (int row = 0; row < block.rowCount(); row++) {
            String key = block.column(keyColumn).text(row);
            for (int index = 0; index < names.size(); index++) {
                if (index != keyColumn && !block.column(index).isNull(row)) {
                    ByteBuffer content = contentOf(block.column(index), row);
                    if (needIntegers[index]) {
                        checkInteger(key, names.get(index), content);
                    }
                    part.add(key + "." + names.get(index), content);
                }
            }
        }
        return part.bytes.toByteArray();
    }

    private static ByteBuffer contentOf(Column column, int row) {
        if (column instanceof BytesColumn values) {
            return ByteBuffer.wrap(values.data(), values.start(row), values.end(row) - values.start(row));
        }
        if (column instanceof FixedColumn values && column.type().kind() == Kind.FIXED_BINARY) {
            return ByteBuffer.wrap(
                    values.data(), values.start(row), column.type().byteWidth());
        }
        return ByteBuffer.wrap(column.text(row).getBytes(UTF_8));
    }

    private static void checkInteger(String key, String column, ByteBuffer content) {
        String text = UTF_8.decode(content.duplicate()).toString();
        if (!INTEGER.matcher(text).matches()) {
            throw new DataException(
                    "other readers parse the column " + Messages.quote(column) + " as integers, but the row "
                            + Messages.quote(key) + " has " + Messages.quote(text) + "; rename it, as to "
                            + Messages.quote(column + ".txt"));
        }
    }

    private void add(String name, ByteBuffer content) {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(content.remaining());
        try {
            start(entry);
            tar.write(content.array(), content.arrayOffset() + content.position(), content.remaining());
            tar.closeArchiveEntry();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void start(TarArchiveEntry entry) throws IOException {
        entry.setModTime(0);
        entry.setUserName("");
        tar.putArchiveEntry(entry);
    }
}
