package io.sluice.support.codec;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Deflate from the JDK: raw, or inside zlib's or gzip's header and checksum. */
final class Deflate {
    private static final int BUFFER_BYTES = 16 << 10;

    private Deflate() {}

    static int decompress(byte[] source, int from, int length, byte[] target, int at, int room, boolean isRaw)
            throws DataFormatException {
        Inflater inflater = new Inflater(isRaw);
        try {
            inflater.setInput(source, from, length);
            int size = inflater.inflate(target, at, room);
            // The checksum is compared only at the stream's end.
            if (!inflater.finished() && inflater.inflate(new byte[1]) > 0) {
                throw Codec.tooLong(room);
            }
            if (!inflater.finished()) {
                throw new DataFormatException("it ends too soon");
            }
            return size;
        } finally {
            inflater.end();
        }
    }

    static InputStream decompressing(InputStream stored, boolean isRaw) {
        return new InflaterInputStream(stored, new Inflater(isRaw), BUFFER_BYTES) {
            @Override
            public int read(byte[] target, int at, int length) throws IOException {
                int count = super.read(target, at, length);
                if (count < 0 && !inf.finished()) {
                    throw new IOException("it needs a preset dictionary");
                }
                return count;
            }

            @Override
            public void close() throws IOException {
                inf.end();
                super.close();
            }
        };
    }

    static InputStream gunzipping(InputStream stored) throws IOException {
        return new GZIPInputStream(stored, BUFFER_BYTES);
    }

    static int gzip(byte[] source, int length, byte[] target, int level) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (OutputStream gzip = new LevelledGzip(out, level)) {
            gzip.write(source, 0, length);
        }
        System.arraycopy(out.toByteArray(), 0, target, 0, out.size());
        return out.size();
    }

    private static final class LevelledGzip extends GZIPOutputStream {
        LevelledGzip(OutputStream out, int level) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(level);
        }
    }
}
