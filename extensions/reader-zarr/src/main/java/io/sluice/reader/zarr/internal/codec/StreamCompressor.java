package io.sluice.reader.zarr.internal.codec;

import com.google.common.primitives.Ints;
import io.sluice.DataException;
import io.sluice.spi.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import shaded.sluice.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** A compressor whose library reads only streams. */
interface StreamCompressor extends ByteCodec {
    String name();

    InputStream open(byte[] source, Limits limits) throws IOException;

    @Override
    default byte[] undo(byte[] source, int size, Limits limits) {
        try (InputStream in = open(source, limits)) {
            // Asking for a byte more reaches the end, where the checksum is compared.
            byte[] bytes = in.readNBytes(Ints.saturatedCast((size == UNKNOWN ? limits.cellBytes() : size) + 1L));
            limits.checkCell(bytes.length, "a chunk");
            Faults.expectSize(bytes.length, size);
            return bytes;
        } catch (DataException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw Faults.undecodable(name(), e);
        }
    }

    record Bzip2() implements StreamCompressor {
        @Override
        public String name() {
            return "bz2";
        }

        @Override
        public InputStream open(byte[] source, Limits limits) throws IOException {
            return new BZip2CompressorInputStream(new ByteArrayInputStream(source), /* decompressConcatenated= */ true);
        }
    }
}
