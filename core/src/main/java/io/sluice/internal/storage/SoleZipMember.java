package io.sluice.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/** The one file in a zip archive. Folders and the extras that macOS adds do not count. */
final class SoleZipMember extends FilterInputStream {
    private final ZipInputStream zip;
    private final String name;
    private boolean ended;

    private SoleZipMember(ZipInputStream zip, String name) {
        super(zip);
        this.zip = zip;
        this.name = name;
    }

    static InputStream open(InputStream stored) throws IOException {
        // Names only appear in messages, and this charset refuses none.
        ZipInputStream zip = new ZipInputStream(stored, ISO_8859_1);
        String name = nextFile(zip);
        if (name == null) {
            throw new DataException("the zip archive holds no file");
        }
        if (name.equals("[Content_Types].xml") || name.equals("mimetype") || name.matches("(xl|_rels|docProps)/.*")) {
            throw new DataException("it looks like a spreadsheet workbook; save it as CSV");
        }
        return new SoleZipMember(zip, name);
    }

    private static @Nullable String nextFile(ZipInputStream zip) throws IOException {
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            String name = entry.getName();
            if (!entry.isDirectory() && !name.startsWith("__MACOSX/") && !name.endsWith(".DS_Store")) {
                return name;
            }
        }
        return null;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = ended ? -1 : zip.read(target, offset, length);
        if (count < 0 && !ended) {
            ended = true;
            String second = nextFile(zip);
            if (second != null) {
                throw new DataException("the zip archive holds both " + Messages.quote(name) + " and "
                        + Messages.quote(second) + "; unpack it, and read the files you want");
            }
        }
        return count;
    }
}
