package io.sluice.support.arrow;

import io.sluice.DataException;
import io.sluice.support.bytes.LittleEndian;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;

/**
 * One message, whose body is known to be there but has not been read.
 *
 * @param type one of {@link MessageHeader}, of which {@code NONE} is the end-of-stream marker
 * @see <a href="https://arrow.apache.org/docs/format/Columnar.html#encapsulated-message-format">Encapsulated message format</a>
 */
record IpcMessage(long start, long bodyStart, long end, byte type, ByteBuffer metadata) {
    static final int CONTINUATION = -1;

    static IpcMessage at(IpcInput input, long start) throws IOException {
        input.require(start + Integer.BYTES, start);
        byte[] prefix = input.bytes().read(start, input.reaches(start + Long.BYTES) ? Long.BYTES : Integer.BYTES);
        int prefixBytes = LittleEndian.getInt(prefix, 0) == CONTINUATION ? Long.BYTES : Integer.BYTES;
        input.require(start + prefixBytes, start);
        int length = LittleEndian.getInt(prefix, prefixBytes - Integer.BYTES);
        long bodyStart = start + prefixBytes + length;
        if (length == 0) {
            return new IpcMessage(start, bodyStart, bodyStart, MessageHeader.NONE, ByteBuffer.allocate(0));
        }
        String what = "the message at byte " + start;
        input.require(Math.max(start + 1, bodyStart), start);
        ByteBuffer metadata = ByteBuffer.wrap(input.read(start + prefixBytes, length, what));
        IpcMessage message = IpcInput.parsing(what, () -> {
            Message table = Message.getRootAsMessage(metadata);
            checkVersion(table.version());
            if (table.headerType() == MessageHeader.NONE || table.bodyLength() < 0) {
                throw IpcInput.corrupt(what + " has no header, or a negative length");
            }
            return new IpcMessage(
                    start, bodyStart, Math.addExact(bodyStart, table.bodyLength()), table.headerType(), metadata);
        });
        input.require(message.end, start);
        return message;
    }

    private static void checkVersion(short version) {
        if (version != MetadataVersion.V4 && version != MetadataVersion.V5) {
            throw new DataException("its metadata has version " + (version + 1) + ", and Sluice reads 4 and 5;"
                    + " if the file is sound, save it again with a current Arrow library");
        }
    }

    Message table() {
        return Message.getRootAsMessage(metadata);
    }

    boolean isEnd() {
        return type == MessageHeader.NONE;
    }

    boolean hasContinuation() {
        return bodyStart - start - metadata.capacity() == Long.BYTES;
    }
}
