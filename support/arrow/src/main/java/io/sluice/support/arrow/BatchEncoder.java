package io.sluice.support.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.codec.Codec;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;

/** Writes the arrays of one record batch or dictionary as a message. */
final class BatchEncoder {
    private static final int ALIGNMENT = 8;
    private static final int LEAST_SHARED_BYTES = 256 << 10;

    private record Node(long length, long nullCount) {}

    /** Where a message lies, as a file's footer lists it. */
    record Extent(long start, int metadataBytes, long bodyBytes) {
        long end() {
            return start + metadataBytes + bodyBytes;
        }
    }

    private final IpcWriter.Form form;
    private final List<Node> nodes = new ArrayList<>();
    private final List<ByteSink> buffers = new ArrayList<>();

    BatchEncoder(IpcWriter.Form form) {
        this.form = form;
    }

    void addNode(long length, long nullCount) {
        nodes.add(new Node(length, nullCount));
    }

    void addBuffer(ByteSink buffer) {
        buffers.add(buffer);
    }

    /**
     * Writes the message.
     *
     * @param dictionaryId negative for a record batch
     */
    Extent write(long rows, long dictionaryId, OutputStream out, long position, Workers workers) throws IOException {
        ByteSink[] stored = buffers.toArray(ByteSink[]::new);
        Codec codec = form.codec();
        if (codec != null) {
            boolean isSmall = buffers.stream().mapToLong(ByteSink::size).sum() < LEAST_SHARED_BYTES;
            (isSmall ? Workers.inline() : workers).forEach(stored.length, i -> stored[i] = compress(codec, stored[i]));
        }
        // A compressed buffer starts with the size that it had.
        long[] lengths = new long[stored.length];
        Arrays.setAll(lengths, i -> stored[i].size() + (codec == null || stored[i].size() == 0 ? 0L : Long.BYTES));
        long bodyBytes = Arrays.stream(lengths).map(BatchEncoder::padded).sum();
        byte[] metadata = metadata(rows, dictionaryId, lengths, bodyBytes);
        out.write(metadata);
        byte[] word = new byte[Long.BYTES];
        byte[] padding = new byte[ALIGNMENT];
        for (int i = 0; i < stored.length; i++) {
            if (lengths[i] > stored[i].size()) {
                LittleEndian.putLong(word, 0, buffers.get(i).size());
                out.write(word);
            }
            out.write(stored[i].array(), 0, stored[i].size());
            out.write(padding, 0, (int) (padded(lengths[i]) - lengths[i]));
        }
        return new Extent(position, metadata.length, bodyBytes);
    }

    private static long padded(long bytes) {
        return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
    }

    /** Even a buffer that grows by it is compressed, since not every reader knows the mark of one that is not. */
    private ByteSink compress(Codec codec, ByteSink plain) {
        if (plain.size() == 0) {
            return plain;
        }
        ByteSink packed = new ByteSink(Codec.mostCompressedBytes(plain.size()));
        try {
            packed.resize(codec.compress(plain.array(), plain.size(), packed.array(), form.level()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed;
    }

    /** A flatbuffer's vectors are built from their ends. */
    private byte[] metadata(long rows, long dictionaryId, long[] lengths, long bodyBytes) {
        MessageBuilder message = new MessageBuilder();
        FlatBufferBuilder builder = message.buffer;
        RecordBatch.startNodesVector(builder, nodes.size());
        for (int i = nodes.size() - 1; i >= 0; i--) {
            FieldNode.createFieldNode(
                    builder, nodes.get(i).length(), nodes.get(i).nullCount());
        }
        int nodesAt = builder.endVector();
        RecordBatch.startBuffersVector(builder, lengths.length);
        long offset = bodyBytes;
        for (int i = lengths.length - 1; i >= 0; i--) {
            offset -= padded(lengths[i]);
            Buffer.createBuffer(builder, offset, lengths[i]);
        }
        int buffersAt = builder.endVector();
        int compression = form.codec() == null
                ? 0
                : BodyCompression.createBodyCompression(
                        builder,
                        form.codec() == Codec.ZSTD ? CompressionType.ZSTD : CompressionType.LZ4_FRAME,
                        BodyCompressionMethod.BUFFER);
        RecordBatch.startRecordBatch(builder);
        RecordBatch.addLength(builder, rows);
        RecordBatch.addNodes(builder, nodesAt);
        RecordBatch.addBuffers(builder, buffersAt);
        RecordBatch.addCompression(builder, compression);
        int batch = RecordBatch.endRecordBatch(builder);
        if (dictionaryId < 0) {
            return message.finish(MessageHeader.RecordBatch, batch, bodyBytes);
        }
        int dictionary = DictionaryBatch.createDictionaryBatch(builder, dictionaryId, batch, /* isDelta= */ false);
        return message.finish(MessageHeader.DictionaryBatch, dictionary, bodyBytes);
    }
}
