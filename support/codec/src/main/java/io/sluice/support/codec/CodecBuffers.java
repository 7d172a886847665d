package io.sluice.support.codec;

import static java.util.Objects.requireNonNullElseGet;

import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.LinkedBlockingDeque;

/**
 * Room outside the heap for a codec's input and output. Native code that holds an array stops garbage collection, and
 * other threads then fill the old generation with garbage, which costs more than copying a page does.
 */
final class CodecBuffers implements AutoCloseable {
    private static final int LARGEST = 4 << 20;

    /** No more are in use at once for long, however many runs there are. */
    static final int MOST_IDLE = 4 * Runtime.getRuntime().availableProcessors();

    private static final int GRANULE = 256 << 10;

    /** The latest comes first, since it is likely to be in the cache of the core that asks next. */
    private static final Deque<CodecBuffers> IDLE = new LinkedBlockingDeque<>(MOST_IDLE);

    private ByteBuffer input = ByteBuffer.allocateDirect(0);
    private ByteBuffer output = ByteBuffer.allocateDirect(0);

    private CodecBuffers() {}

    static boolean fits(long length) {
        return length <= LARGEST;
    }

    /** Lends buffers whose limits are these sizes, until it is closed. */
    static CodecBuffers borrow(int inputBytes, int outputBytes) {
        CodecBuffers buffers = requireNonNullElseGet(IDLE.poll(), CodecBuffers::new);
        buffers.input = sized(buffers.input, inputBytes);
        buffers.output = sized(buffers.output, outputBytes);
        return buffers;
    }

    private static ByteBuffer sized(ByteBuffer buffer, int size) {
        ByteBuffer roomy = buffer.capacity() >= size ? buffer : ByteBuffer.allocateDirect(size + GRANULE);
        return roomy.clear().limit(size);
    }

    ByteBuffer input() {
        return input;
    }

    ByteBuffer output() {
        return output;
    }

    @Override
    public void close() {
        // If enough are idle, these are left to the collector.
        IDLE.offerFirst(this);
    }
}
