package io.sluice.reader.parquet.internal;

import io.sluice.spi.Limits;
import io.sluice.support.parquet.Footer;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.CompressionCodec;

/** Turns the stored bytes of a chunk's pages into their levels and values, on any thread. */
record PageUnpacker(CompressionCodec codec, @Nullable PageDecryptor decryptor, Limits limits) {
    /** Verifies and decrypts the page at a place in the file. */
    PageBuffer verify(PageHeader header, PageBuffer stored, long position) {
        if (header.hasChecksum()) {
            CRC32 crc = new CRC32();
            crc.update(stored.data, stored.position, stored.remaining());
            checkSum(header, crc, position);
        }
        return decryptor == null ? stored : decryptor.decrypt(header, stored, levelBytes(header, stored.remaining()));
    }

    boolean isCompressed(PageHeader header) {
        return codec != CompressionCodec.UNCOMPRESSED && header.isCompressed();
    }

    /** The length of an array that a page can be decompressed into. */
    int roomFor(PageHeader header) {
        return limits.checkCell(header.plainSize(), "a page") + Pages.PADDING;
    }

    PageBuffer decompress(PageHeader header, PageBuffer page, byte[] target) {
        int size = header.plainSize();
        int levels = levelBytes(header, Math.min(page.remaining(), size));
        System.arraycopy(page.data, page.take(levels), target, 0, levels);
        if (size > levels) {
            Decompression.run(codec, page, target, levels, size - levels);
        }
        return new PageBuffer(target, 0, size);
    }

    static void checkSum(PageHeader header, Checksum found, long position) {
        if ((int) found.getValue() != header.checksum()) {
            throw Footer.corrupt("the checksum of the page at byte " + position + " does not match");
        }
    }

    /** The levels of a version 2 page, which are never compressed. */
    static int levelBytes(PageHeader header, int most) {
        long levels = (long) header.repetitionBytes() + header.definitionBytes();
        if (levels < 0 || levels > most) {
            throw Footer.corrupt("a page's levels are longer than the page");
        }
        return (int) levels;
    }
}
