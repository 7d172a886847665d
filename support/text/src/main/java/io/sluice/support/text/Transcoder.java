package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/** Turns a stream in some charset into UTF-8, refusing bytes that the charset does not have. */
final class Transcoder extends InputStream {
    private static final int BUFFER = 16 << 10;
    private static final char BYTE_ORDER_MARK = 0xFEFF;

    private final InputStream in;
    private final CharsetDecoder decoder;
    private final ByteBuffer stored = ByteBuffer.allocate(BUFFER);
    private final CharBuffer text = CharBuffer.allocate(2 * BUFFER);
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private boolean owesMark;
    private boolean ended;
    private long line = 1;

    /** A stream with a byte order mark keeps it, whether or not its decoder would. */
    Transcoder(InputStream in, Charset charset, boolean hasMark) {
        this.in = in;
        decoder = charset.newDecoder();
        owesMark = hasMark;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        while (!ready.hasRemaining() && length > 0) {
            if (ended) {
                return -1;
            }
            decodeMore();
        }
        int count = Math.min(length, ready.remaining());
        ready.get(target, offset, count);
        return count;
    }

    private void decodeMore() throws IOException {
        int count = in.readNBytes(stored.array(), stored.position(), stored.remaining());
        ended = count < stored.remaining();
        stored.position(stored.position() + count).flip();
        boolean isInvalid = decoder.decode(stored, text.clear(), ended).isError();
        stored.compact();
        String decoded = text.flip().toString();
        line += decoded.chars().filter(character -> character == '\n').count();
        if (isInvalid) {
            throw new DataException("it holds bytes that are not " + decoder.charset()
                            + "; the file is cut, or needs another -r encoding")
                    .at("line " + line);
        }
        boolean lostMark = owesMark && (decoded.isEmpty() || decoded.charAt(0) != BYTE_ORDER_MARK);
        owesMark = false;
        ready = ByteBuffer.wrap((lostMark ? BYTE_ORDER_MARK + decoded : decoded).getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
