package io.sluice.support.arrow;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.spi.RandomAccess;
import io.sluice.support.codec.Codec;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.jspecify.annotations.Nullable;

/**
 * What a record batch or a dictionary says of its body, checked against the schema and the body's size.
 *
 * @see <a href="https://arrow.apache.org/docs/format/Columnar.html#recordbatch-message">RecordBatch message</a>
 */
final class BatchHeader {
    /** Arrow 0.17, the first to write Feather V2, named the codec here. */
    private static final String OLD_CODEC_KEY = "ARROW:experimental_compression";

    final long start;
    final long rows;
    final RandomAccess.Range body;
    final @Nullable Codec codec;

    private final long[] lengths;
    private final long[] nullCounts;
    private final RandomAccess.Range[] buffers;

    /** For each count of views, how many buffers of data they have. */
    private final int[] viewBuffers;

    private final int unionValidities;

    private BatchHeader(IpcMessage message, org.apache.arrow.flatbuf.RecordBatch batch, StoredField.Place size) {
        start = message.start();
        rows = batch.length();
        body = new RandomAccess.Range(message.bodyStart(), message.end());
        unionValidities = message.table().version() < MetadataVersion.V5 ? 1 : 0;
        codec = codecOf(message.table(), batch.compression());
        check(rows >= 0 && batch.nodesLength() == size.nodes());
        // Only a batch with views needs an arrow-format that knows them.
        check(size.views() == 0 || batch.variadicBufferCountsLength() == size.views());
        viewBuffers = new int[size.views() + 1];
        for (int view = 0; view < size.views(); view++) {
            long count = batch.variadicBufferCounts(view);
            check(count >= 0 && count <= message.metadata().capacity() / 16 - viewBuffers[view]);
            viewBuffers[view + 1] = viewBuffers[view] + (int) count;
        }
        check(batch.buffersLength() == buffersBefore(size));
        lengths = new long[size.nodes()];
        nullCounts = new long[size.nodes()];
        for (int index = 0; index < lengths.length; index++) {
            FieldNode node = batch.nodes(index);
            lengths[index] = node.length();
            nullCounts[index] = node.nullCount();
            check(node.length() >= 0 && node.nullCount() <= node.length());
        }
        buffers = new RandomAccess.Range[batch.buffersLength()];
        Arrays.setAll(buffers, index -> rangeOf(batch.buffers(index)));
    }

    static BatchHeader ofRecords(IpcMessage message, StoredField.Place size) {
        return IpcInput.parsing("the record batch at byte " + message.start(), () -> {
            var batch = new org.apache.arrow.flatbuf.RecordBatch();
            requireNonNull(message.table().header(batch));
            return new BatchHeader(message, batch, size);
        });
    }

    static BatchHeader ofDictionary(IpcMessage message, DictionaryBatch dictionary, StoredField.Place size) {
        return new BatchHeader(message, dictionary.data(), size);
    }

    private void check(boolean holds) {
        if (!holds) {
            throw IpcInput.corrupt("the batch at byte " + start + " does not fit the schema");
        }
    }

    private static @Nullable Codec codecOf(Message message, @Nullable BodyCompression compression) {
        if (compression == null) {
            String old = message.version() == MetadataVersion.V4
                    ? FieldTable.ownMetadataOf(message).get(OLD_CODEC_KEY)
                    : null;
            return old == null ? null : old.equalsIgnoreCase("zstd") ? Codec.ZSTD : Codec.LZ4_FRAME;
        }
        if (compression.method() != BodyCompressionMethod.BUFFER
                || (compression.codec() != CompressionType.LZ4_FRAME && compression.codec() != CompressionType.ZSTD)) {
            throw new DataException("its buffers are compressed with neither LZ4 nor zstd; save it with one of those");
        }
        return compression.codec() == CompressionType.ZSTD ? Codec.ZSTD : Codec.LZ4_FRAME;
    }

    private RandomAccess.Range rangeOf(org.apache.arrow.flatbuf.Buffer buffer) {
        long offset = buffer.length() == 0 ? 0 : buffer.offset();
        if (offset < 0 || buffer.length() < 0 || buffer.length() > body.end() - body.start() - offset) {
            throw IpcInput.corrupt("a buffer of the batch at byte " + start + " lies outside it");
        }
        return new RandomAccess.Range(body.start() + offset, body.start() + offset + buffer.length());
    }

    long length(StoredField field) {
        return lengths[field.place().nodes()];
    }

    /** If not, its validity buffer means nothing. A writer that did not count says -1. */
    boolean hasNulls(StoredField field) {
        long count = nullCounts[field.place().nodes()];
        return count > 0 || (count < 0 && field.layout().buffers > 0 && size(firstBuffer(field)) > 0);
    }

    int bufferCount() {
        return buffers.length;
    }

    int firstBuffer(StoredField field) {
        return buffersBefore(field.place());
    }

    private int buffersBefore(StoredField.Place place) {
        return place.buffers() + viewBuffers[place.views()] + unionValidities * place.unions();
    }

    /** How many buffers are a field's own. */
    int bufferCount(StoredField field) {
        int views = field.place().views();
        return field.layout().buffers
                + (field.layout() == Layout.VIEW ? viewBuffers[views + 1] - viewBuffers[views] : 0);
    }

    RandomAccess.Range range(int buffer) {
        return buffers[buffer];
    }

    long size(int buffer) {
        return buffers[buffer].end() - buffers[buffer].start();
    }

    /** The buffers that some columns need, but for empty ones. */
    int[] buffersOf(List<StoredField> columns) {
        IntStream.Builder needed = IntStream.builder();
        columns.forEach(column -> column.forEach(field -> {
            for (int own = hasNulls(field) || field.layout().isUnion() ? 0 : 1; own < bufferCount(field); own++) {
                if (size(firstBuffer(field) + own) > 0) {
                    needed.add(firstBuffer(field) + own);
                }
            }
        }));
        return needed.build().toArray();
    }
}
