package io.sluice.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.sluice.DataException;
import io.sluice.internal.base.OptionText;
import io.sluice.support.bytes.Suffixes;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.tukaani.xz.XZInputStream;
import shaded.sluice.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import shaded.sluice.commons.compress.compressors.gzip.GzipCompressorInputStream;
import shaded.sluice.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import shaded.sluice.commons.compress.compressors.gzip.GzipParameters;

/** The wrappers that text comes in. */
public enum Compression {
    GZIP("\037\213", ".gz .gzip .bgz"),
    BZIP2("BZh", ".bz2"),
    XZ("\3757zXZ", ".xz"),
    ZSTD("(\265/\375", ".zst .zstd"),
    ZIP("PK\003\004", ".zip");

    static final int LONGEST_MAGIC = 10;

    private static final int BUFFER = 64 << 10;

    /** The format's largest window, 2 GiB, as large dumps of text use. It is reserved outside the heap as it fills. */
    private static final int ZSTD_WINDOW_LOG = 31;

    private final String magic;
    private final String suffixes;

    Compression(String magic, String suffixes) {
        this.magic = magic;
        this.suffixes = suffixes;
    }

    static boolean startsLikeOne(byte[] head) {
        String start = new String(head, ISO_8859_1);
        return Arrays.stream(values()).anyMatch(compression -> compression.starts(start));
    }

    static boolean isNamedIn(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        return plainName(fileName).length() < name.length() || name.endsWith(".tgz");
    }

    /** A file name in lower case, without the suffix of its compression. */
    public static String plainName(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        for (Compression compression : values()) {
            for (String suffix : compression.suffixes.split(" ", -1)) {
                if (name.endsWith(suffix)) {
                    return name.substring(0, name.length() - suffix.length());
                }
            }
        }
        return name;
    }

    /** The suffix that Sluice gives a file. */
    public String suffix() {
        return suffixes.split(" ", -1)[0];
    }

    /** The compression that the name of an output, a file or a folder, asks for, if it is one that Sluice writes. */
    public static Optional<Compression> writtenAs(String output) {
        return switch (Suffixes.of(output)) {
            case "gz", "gzip" -> Optional.of(GZIP);
            case "zst", "zstd" -> Optional.of(ZSTD);
            default -> Optional.empty();
        };
    }

    /** The name without the suffix of such a compression. A folder's keeps its slash. */
    public static String withoutWrittenSuffix(String output) {
        return writtenAs(output).isEmpty()
                ? output
                : output.substring(0, output.lastIndexOf('.')) + (output.endsWith("/") ? "/" : "");
    }

    /** The first bytes of an array as one gzip member or zstd frame, with its checksum. */
    public byte[] compress(byte[] plain, int length, int level) {
        return switch (this) {
            case GZIP -> Libraries.toGzip(plain, length, level);
            case ZSTD -> Libraries.toZstd(plain, length, level);
            case BZIP2, XZ, ZIP -> throw new IllegalStateException(this + " is only read");
        };
    }

    /** Decompresses by the first bytes, since browsers unpack downloads and keep their names. Closes the stream on failure. */
    static InputStream unwrap(InputStream stored) throws IOException {
        try {
            InputStream in = new BufferedInputStream(stored, BUFFER);
            in.mark(LONGEST_MAGIC);
            String head = new String(in.readNBytes(LONGEST_MAGIC), ISO_8859_1);
            in.reset();
            for (Compression compression : values()) {
                if (compression.starts(head)) {
                    return new Decompressed(compression, in);
                }
            }
            return in;
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    private boolean starts(String head) {
        return switch (this) {
            // Its magic is plain letters, so the block's signature must follow.
            case BZIP2 -> head.startsWith(magic) && (head.startsWith("1AY&SY", 4) || head.startsWith("\027rE8P", 4));
            // Parallel compressors start with a frame to skip.
            case ZSTD -> head.startsWith(magic) || head.startsWith("*M\030", 1);
            default -> head.startsWith(magic);
        };
    }

    private InputStream decoder(InputStream in) throws IOException {
        return switch (this) {
            case GZIP -> Libraries.gzip(in);
            case BZIP2 -> Libraries.bzip2(in);
            case XZ -> Libraries.xz(in);
            case ZSTD -> Libraries.zstd(in);
            case ZIP -> SoleZipMember.open(in);
        };
    }

    /** A class of its own, so that the libraries load only when something is compressed. */
    private static final class Libraries {
        static InputStream gzip(InputStream in) throws IOException {
            return GzipCompressorInputStream.builder()
                    .setInputStream(in)
                    .setDecompressConcatenated(true)
                    .get();
        }

        static byte[] toGzip(byte[] plain, int length, int level) {
            GzipParameters parameters = new GzipParameters();
            parameters.setCompressionLevel(level);
            parameters.setBufferSize(BUFFER);
            ByteArrayOutputStream member = new ByteArrayOutputStream();
            try (OutputStream out = new GzipCompressorOutputStream(member, parameters)) {
                out.write(plain, 0, length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return member.toByteArray();
        }

        static byte[] toZstd(byte[] plain, int length, int level) {
            try (ZstdCompressCtx context = new ZstdCompressCtx()) {
                byte[] exact = plain.length == length ? plain : Arrays.copyOf(plain, length);
                return context.setLevel(level).setChecksum(true).compress(exact);
            }
        }

        static InputStream bzip2(InputStream in) throws IOException {
            return new BZip2CompressorInputStream(in, /* decompressConcatenated= */ true);
        }

        static InputStream xz(InputStream in) throws IOException {
            return new XZInputStream(in);
        }

        static InputStream zstd(InputStream in) throws IOException {
            ZstdInputStreamNoFinalizer frames = new ZstdInputStreamNoFinalizer(in);
            try {
                return frames.setLongMax(ZSTD_WINDOW_LOG);
            } catch (NoSuchMethodError older) {
                // That zstd-jni refuses a frame whose window is over 128 MiB.
                return frames;
            }
        }
    }

    /** Says which compression failed, since the libraries' own words rarely do. */
    private static final class Decompressed extends InputStream {
        private final Compression compression;
        private final InputStream decoder;

        Decompressed(Compression compression, InputStream stored) {
            this.compression = compression;
            try {
                decoder = compression.decoder(stored);
            } catch (IOException e) {
                throw broken(compression, e);
            }
        }

        private static DataException broken(Compression compression, IOException cause) {
            String detail = cause.getMessage() == null ? "it ends too soon" : cause.getMessage();
            return new DataException(
                    "its " + OptionText.spell(compression) + " data is cut or corrupt (" + detail + "); fetch it again",
                    cause);
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            try {
                return decoder.read(target, offset, length);
            } catch (IOException e) {
                throw broken(compression, e);
            }
        }

        @Override
        public void close() throws IOException {
            decoder.close();
        }
    }
}
