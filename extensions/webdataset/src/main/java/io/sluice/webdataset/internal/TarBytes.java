package io.sluice.webdataset.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import shaded.sluice.commons.compress.archivers.tar.TarArchiveEntry;
import shaded.sluice.commons.compress.archivers.tar.TarArchiveOutputStream;
import shaded.sluice.commons.compress.archivers.tar.TarConstants;

/** Spells parts of a tar file that can be joined. No member has a time or an owner, so the bytes depend on the rows alone. */
final class TarBytes {
    private final ByteArrayOutputStream bytes;

    private final TarArchiveOutputStream tar;

    private TarBytes(long expectedBytes) {
        bytes = new ByteArrayOutputStream((int) Math.min(expectedBytes, 1 << 30));
        tar = new TarArchiveOutputStream(bytes, UTF_8.name());
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
        tar.setAddPaxHeadersForNonAsciiNames(true);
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
        int keyColumn = block.schema().require(Names.KEY);
        TarBytes part = new TarBytes(block.byteSize() + 2L * TarMembers.BLOCK * block.rowCount() * (names.size() - 1));
        for (int row = 0; row < block.rowCount(); row++) {
            String key = block.column(keyColumn).text(row);
            for (int index = 0; index < names.size(); index++) {
                if (index != keyColumn && !block.column(index).isNull(row)) {
                    part.add(key + "." + names.get(index), contentOf(block.column(index), row));
                }
            }
        }
        return part.bytes.toByteArray();
    }

    static ByteBuffer contentOf(Column column, int row) {
        if (column instanceof BytesColumn values) {
            return ByteBuffer.wrap(values.data(), values.start(row), values.end(row) - values.start(row));
        }
        if (column instanceof FixedColumn values && column.type().kind() == Kind.FIXED_BINARY) {
            return ByteBuffer.wrap(
                    values.data(), values.start(row), column.type().byteWidth());
        }
        return ByteBuffer.wrap(column.text(row).getBytes(UTF_8));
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
