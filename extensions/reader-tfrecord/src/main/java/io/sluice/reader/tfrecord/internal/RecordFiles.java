package io.sluice.reader.tfrecord.internal;

import io.sluice.DataException;
import io.sluice.reader.tfrecord.TfrecordOptions;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import shaded.sluice.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** Opens TFRecord files, taking off their compression. */
record RecordFiles(TfrecordOptions.Compression compression, Limits limits) implements Serializable {
    private static final int ZLIB_METHOD = 8;
    private static final int ZLIB_HEADER_DIVISOR = 31;

    RecordReader open(Input file) throws IOException {
        boolean detects = compression == TfrecordOptions.Compression.AUTO;
        InputStream stored = detects ? file.open() : new StoredStream(file.openRandom());
        try {
            InputStream in = new BufferedInputStream(stored, RecordReader.BUFFER_BYTES);
            return new RecordReader(unwrap(in, detects ? detect(in) : compression), file.location(), limits);
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    /** TensorFlow adds no suffix when it compresses, so a name proves nothing. */
    private static TfrecordOptions.Compression detect(InputStream in) throws IOException {
        in.mark(Framing.HEADER_BYTES);
        byte[] head = in.readNBytes(Framing.HEADER_BYTES);
        in.reset();
        if (head.length < 2 || Framing.isHeader(head)) {
            return TfrecordOptions.Compression.NONE;
        }
        if (GzipCompressorInputStream.matches(head, head.length)) {
            return TfrecordOptions.Compression.GZIP;
        }
        int zlibHeader = (Byte.toUnsignedInt(head[0]) << Byte.SIZE) | Byte.toUnsignedInt(head[1]);
        boolean isZlib = (head[0] & 0x8F) == ZLIB_METHOD && zlibHeader % ZLIB_HEADER_DIVISOR == 0;
        return isZlib ? TfrecordOptions.Compression.ZLIB : TfrecordOptions.Compression.NONE;
    }

    private static InputStream unwrap(InputStream in, TfrecordOptions.Compression found) {
        try {
            return switch (found) {
                case AUTO, NONE -> in;
                case GZIP ->
                    new Checked(GzipCompressorInputStream.builder()
                            .setInputStream(in)
                            .setDecompressConcatenated(true)
                            .get());
                case ZLIB -> new Checked(new Zlib(in));
            };
        } catch (IOException e) {
            throw broken(e);
        }
    }

    private static DataException broken(IOException cause) {
        String detail = cause.getMessage() == null ? "it ends too soon" : cause.getMessage();
        return new DataException(
                "the compressed data is cut or corrupt (" + detail
                        + "); fetch it again, or check the compression option",
                cause);
    }

    /** Reports a decompressor's failures as bad data. */
    private static final class Checked extends FilterInputStream {
        Checked(InputStream decompressed) {
            super(decompressed);
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            try {
                return in.read(target, offset, length);
            } catch (IOException e) {
                throw broken(e);
            }
        }
    }

    /** Reads on through zlib streams that lie end to end, where the JDK would stop after the first. */
    private static final class Zlib extends InflaterInputStream {
        Zlib(InputStream stored) {
            super(stored, new Inflater(), RecordReader.BUFFER_BYTES);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            while (true) {
                int count = super.read(target, offset, length);
                if (count >= 0 || !startNextStream()) {
                    return count;
                }
            }
        }

        private boolean startNextStream() throws IOException {
            if (inf.needsDictionary()) {
                throw new IOException("it needs a preset dictionary");
            }
            int unread = inf.getRemaining();
            if (unread == 0) {
                len = in.read(buf);
                unread = len;
            }
            if (unread < 0) {
                return false;
            }
            inf.reset();
            inf.setInput(buf, len - unread, unread);
            return true;
        }

        @Override
        public void close() throws IOException {
            inf.end();
            super.close();
        }
    }
}
