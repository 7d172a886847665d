package io.sluice.support.arrow;

import io.sluice.DataException;
import java.io.IOException;
import org.apache.arrow.flatbuf.MessageHeader;
import org.jspecify.annotations.Nullable;

/**
 * The messages of a stream after its schema, and those of any streams that were appended to it.
 *
 * @see <a href="https://arrow.apache.org/docs/format/Columnar.html#ipc-streaming-format">IPC Streaming Format</a>
 */
final class StreamMessages implements MessageSource {
    private final IpcInput input;
    private final IpcMessage schema;
    private final boolean allowMissingEnd;
    private IpcMessage last;

    StreamMessages(IpcInput input, IpcMessage schema, boolean allowMissingEnd) {
        this.input = input;
        this.schema = schema;
        this.allowMissingEnd = allowMissingEnd;
        last = schema;
    }

    @Override
    public @Nullable IpcMessage next() throws IOException {
        while (input.reaches(last.end() + 1)) {
            IpcMessage previous = last;
            last = previous.isEnd() ? afterEnd(previous) : IpcMessage.at(input, previous.end());
            if (last.type() == MessageHeader.Schema && !previous.isEnd() && !allowMissingEnd) {
                throw missingEnd(previous);
            }
            if (!last.isEnd()) {
                return last;
            }
        }
        if (!last.isEnd() && !allowMissingEnd) {
            throw missingEnd(last);
        }
        return null;
    }

    /** Zeros, as a crash leaves them, look like an old end-of-stream marker. So only a whole stream may follow one. */
    private IpcMessage afterEnd(IpcMessage end) throws IOException {
        if (input.reaches(end.end() + IpcSignature.BYTES)) {
            IpcSignature signature = IpcSignature.of(input.bytes().read(end.end(), IpcSignature.BYTES));
            if (signature == (schema.hasContinuation() ? IpcSignature.STREAM : IpcSignature.LEGACY_STREAM)) {
                IpcMessage next = IpcMessage.at(input, end.end());
                if (next.type() == MessageHeader.Schema) {
                    return next;
                }
            }
        }
        throw IpcInput.corrupt("the stream ends at byte " + end.end() + ", but other bytes follow");
    }

    private static DataException missingEnd(IpcMessage last) {
        return new DataException("the stream stops at byte " + last.end() + " without its end-of-stream marker, so it"
                + " may be cut; if its writer leaves that out, set allowMissingEnd");
    }
}
