package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.spi.Input;
import io.sluice.support.bytes.Signatures;
import io.sluice.support.bytes.Utf8;
import io.sluice.support.bytes.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file as UTF-8 bytes, whatever it is stored in.
 *
 * @param transcoded the stored charset, or null if the bytes are read as they are
 * @param start where the text starts, after any byte order mark
 */
public record TextFile(Input input, @Nullable Charset transcoded, int start) {
    private static final int HEAD = 512;
    private static final int UTF_8_MARK = 3;

    /** The charset is that of a byte order mark, else the stated one, else UTF-8. A file that is not text is refused. */
    @CanIgnoreReturnValue
    public static TextFile open(Input input, @Nullable String encoding) throws IOException {
        byte[] head = input.head(HEAD);
        String start = new String(head, ISO_8859_1);
        if (start.startsWith("\357\273\277")) {
            return new TextFile(input, null, UTF_8_MARK);
        }
        Optional<Charset> marked = markedCharset(start);
        if (marked.isPresent()) {
            return new TextFile(input, marked.get(), UTF_8_MARK);
        }
        Optional<String> signature = Signatures.describe(head);
        if (signature.isPresent()) {
            throw new DataException("it looks like " + signature.get());
        }
        if (encoding == null) {
            checkIsText(head);
        }
        Charset charset = encoding == null ? UTF_8 : Charset.forName(encoding);
        return new TextFile(input, charset.equals(UTF_8) ? null : charset, 0);
    }

    private static Optional<Charset> markedCharset(String start) {
        if (start.startsWith("\377\376\0\0") || start.startsWith("\0\0\376\377")) {
            return Optional.of(Charset.forName(start.charAt(0) == 0 ? "UTF-32BE" : "UTF-32LE"));
        }
        return Optional.ofNullable(
                start.startsWith("\377\376") ? UTF_16LE : start.startsWith("\376\377") ? UTF_16BE : null);
    }

    /** Zeros and other control characters are valid UTF-8, but no text has them in number. */
    private static void checkIsText(byte[] head) {
        int[] zeros = new int[2];
        int controls = 0;
        for (int at = 0; at < head.length; at++) {
            zeros[at & 1] += head[at] == 0 ? 1 : 0;
            controls += head[at] >= 0 && head[at] < '\t' ? 1 : head[at] > '\r' && head[at] < 0x1A ? 1 : 0;
        }
        if (Math.max(zeros[0], zeros[1]) > head.length / 4 && Math.min(zeros[0], zeros[1]) <= head.length / 64) {
            throw new DataException(
                            "every other byte is zero, so it is not UTF-8 text; name its charset, as in -r encoding=UTF-16"
                                    + (zeros[1] > zeros[0] ? "LE" : "BE"))
                    .at("line 1");
        }
        if (controls > 4
                && controls > head.length / 32
                && (zeros[0] + zeros[1] > head.length / 2 || Utf8.firstInvalid(head, 0, head.length - 3) >= 0)) {
            throw new DataException("it looks like binary data, not text; name its format with --format");
        }
    }

    /** Whether reading can start anywhere at no cost. */
    public boolean isSeekable() {
        return transcoded == null && input.isSeekable();
    }

    public InputStream openAt(long offset) throws IOException {
        InputStream in = transcoded == null ? input.open() : new Transcoder(input.open(), transcoded, start > 0);
        try {
            in.skipNBytes(offset);
            return in;
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }

    /** Up to this many bytes from an offset. */
    public byte[] read(long offset, int length) throws IOException {
        try (InputStream in = openAt(offset)) {
            return in.readNBytes(length);
        }
    }

    /** How often a byte occurs between two offsets. */
    long count(long from, long to, int wanted) {
        byte[] buffer = new byte[(int) Math.min(to - from, 1 << 18)];
        long count = 0;
        try (InputStream in = openAt(from)) {
            for (long left = to - from; left > 0; left -= buffer.length) {
                count += Words.count(buffer, 0, in.readNBytes(buffer, 0, (int) Math.min(left, buffer.length)), wanted);
            }
            return count;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
