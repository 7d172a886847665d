package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Kind;
import io.sluice.support.bytes.Utf8;
import io.sluice.support.parquet.Node;
import shaded.sluice.parquet.format.Encoding;

/** Checks the UTF-8 of a whole page of plain strings where it lies, so that the thread which decodes it need not. */
final class PlainText {
    private static final int HIGH_BITS = 0x80808080;

    private PlainText() {}

    /** False also if it is no such page, or is damaged: the decoder then finds out for the rows that it reads. */
    static boolean isValid(Node leaf, PageHeader header, PageBuffer page) {
        if (leaf.type().kind() != Kind.STRING) {
            return false;
        }
        PageBuffer values = new PageBuffer(page.data, page.position, page.end);
        try {
            return (header.type == PageHeader.Type.DICTIONARY || skipsLevels(leaf, header, values)) && areValid(values);
        } catch (DataException damaged) {
            return false;
        }
    }

    private static boolean skipsLevels(Node leaf, PageHeader header, PageBuffer page) {
        if (header.encoding() != Encoding.PLAIN) {
            return false;
        }
        if (header.type == PageHeader.Type.DATA_V2) {
            page.take(header.repetitionBytes());
            page.take(header.definitionBytes());
            return true;
        }
        return (leaf.repetition() == 0 || skipsRuns(header.repetitionEncoding(), page))
                && (leaf.definedLevel() == 0 || skipsRuns(header.definitionEncoding(), page));
    }

    private static boolean skipsRuns(Encoding encoding, PageBuffer page) {
        if (encoding == Encoding.RLE) {
            page.take(page.takeInt());
        }
        return encoding == Encoding.RLE;
    }

    /** A length whose bytes are ASCII parts two values as any letter would, so values are checked many at a time. */
    static boolean areValid(PageBuffer values) {
        int from = Utf8.firstNonAscii(values.data, values.position, values.end);
        while (from < values.end && values.remaining() > 0) {
            int length = values.takeInt();
            if ((length & HIGH_BITS) != 0 && from < values.position) {
                if (Utf8.firstInvalid(values.data, from, values.position - Integer.BYTES) >= 0) {
                    return false;
                }
                from = values.position;
            }
            values.take(length);
        }
        return Utf8.firstInvalid(values.data, from, values.end) < 0;
    }
}
