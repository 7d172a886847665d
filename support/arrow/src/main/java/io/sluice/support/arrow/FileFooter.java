package io.sluice.support.arrow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.DataException;
import io.sluice.support.bytes.LittleEndian;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.MessageHeader;
import org.jspecify.annotations.Nullable;

/**
 * The end of a file: its schema, and where its messages start.
 *
 * @see <a href="https://arrow.apache.org/docs/format/Columnar.html#ipc-file-format">IPC File Format</a>
 */
final class FileFooter {
    private static final int TAIL_BYTES = Integer.BYTES + IpcSignature.MAGIC.length();
    private static final int BLOCK_BYTES = 24;
    private static final int MOST_SEARCHED = 1 << 20;

    private final IpcInput input;
    private final Footer table;
    private final long[] dictionaries;
    private final long[] batches;

    /** Where the last of those messages ends. */
    private long listedEnd = Long.BYTES;

    private FileFooter(IpcInput input, ByteBuffer bytes) {
        this.input = input;
        table = Footer.getRootAsFooter(bytes);
        if ((table.dictionariesLength() + (long) table.recordBatchesLength()) * BLOCK_BYTES > bytes.capacity()
                || Math.min(table.dictionariesLength(), table.recordBatchesLength()) < 0) {
            throw IpcInput.corrupt("its footer lists more than it can hold");
        }
        dictionaries = new long[table.dictionariesLength()];
        Arrays.setAll(dictionaries, index -> startOf(table.dictionaries(index)));
        batches = new long[table.recordBatchesLength()];
        Arrays.setAll(batches, index -> startOf(table.recordBatches(index)));
    }

    private long startOf(org.apache.arrow.flatbuf.Block block) {
        if (block.offset() < IpcSignature.MAGIC.length() || block.offset() >= input.knownSize()) {
            throw IpcInput.corrupt("its footer puts a message at byte " + block.offset());
        }
        listedEnd = Math.max(listedEnd, block.offset() + block.metaDataLength() + block.bodyLength());
        return block.offset();
    }

    static FileFooter read(IpcInput input) throws IOException {
        long end = input.knownSize() - TAIL_BYTES;
        byte[] tail = end < Long.BYTES ? new byte[0] : input.bytes().read(end, TAIL_BYTES);
        if (!new String(tail, ISO_8859_1).endsWith(IpcSignature.MAGIC)) {
            throw new DataException("it does not end as an Arrow file does; it is cut, or still being written");
        }
        int length = LittleEndian.getInt(tail, 0);
        if (length <= 0 || length > end - Long.BYTES) {
            throw IpcInput.corrupt("its footer claims " + length + " bytes");
        }
        ByteBuffer bytes = ByteBuffer.wrap(input.read(end - length, length, "the footer"));
        FileFooter footer = IpcInput.parsing("its footer", () -> new FileFooter(input, bytes));
        footer.checkIsOneFile(end - length);
        return footer;
    }

    /**
     * Of two files that were joined, the footer of the second would find the rows of the first. The second then starts
     * just before as many bytes as the footer does not account for.
     */
    private void checkIsOneFile(long footerStart) throws IOException {
        long unlisted = footerStart - listedEnd;
        long end = Math.min(footerStart, unlisted + 2 * Long.BYTES);
        int length = (int) Math.min(end, MOST_SEARCHED);
        if (unlisted > Long.BYTES
                && new String(input.bytes().read(end - length, length), ISO_8859_1)
                        .contains(IpcSignature.MAGIC + IpcSignature.MAGIC)) {
            throw new DataException("it is several Arrow files joined end to end; read the files apart");
        }
    }

    StoredSchema schema(ReadTerms terms, Map<Long, List<String>> categories) {
        return IpcInput.parsing("its schema", () -> SchemaReader.read(table.schema(), terms, categories));
    }

    /** All dictionaries, and then the record batches that belong to bytes [from, to). */
    MessageSource messages(long from, long to) {
        return new MessageSource() {
            private int dictionary;
            private int batch;

            /** It never falls, so that parts in order give the batches in order, wherever they lie. */
            private long place;

            @Override
            public @Nullable IpcMessage next() throws IOException {
                if (dictionary < dictionaries.length) {
                    return listed(dictionaries[dictionary++], MessageHeader.DictionaryBatch);
                }
                while (batch < batches.length) {
                    long start = batches[batch++];
                    place = Math.max(place, start);
                    if (place >= from && place < to) {
                        return listed(start, MessageHeader.RecordBatch);
                    }
                }
                return null;
            }
        };
    }

    private IpcMessage listed(long start, byte type) throws IOException {
        IpcMessage message = IpcMessage.at(input, start);
        if (message.type() != type) {
            throw IpcInput.corrupt("the message at byte " + start + " is not what its footer says");
        }
        return message;
    }
}
