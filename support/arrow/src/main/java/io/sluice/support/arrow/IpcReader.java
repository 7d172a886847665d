package io.sluice.support.arrow;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.ReadContext;
import io.sluice.spi.SplitStream;
import io.sluice.support.bytes.Signatures;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.MessageHeader;
import org.jspecify.annotations.Nullable;

/** An open Arrow IPC file or stream. One thread at a time calls it, but what it splits off is decoded on any. */
public final class IpcReader implements Closeable {
    /** Smaller batches are decoded together, since a task for each would cost more than they do. */
    private static final long GROUP_BYTES = 1 << 20;

    private static final int MOST_GROUPED = 256;

    private final IpcInput input;
    private final ReadTerms terms;
    private final @Nullable FileFooter footer;

    /** A stream's first message. */
    private final @Nullable IpcMessage first;

    /** Without the categories of what is ordered. */
    private final StoredSchema stated;

    private IpcReader(RandomAccess bytes, long size, ReadTerms terms) throws IOException {
        this.terms = terms;
        IpcInput sequential = new IpcInput(bytes, size, terms.limits());
        byte[] head = bytes.read(0, sequential.reaches(64) ? 64 : (int) bytes.size());
        IpcSignature signature = IpcSignature.of(head);
        if (signature == IpcSignature.FEATHER_V1) {
            throw new DataException("it is Feather V1, which is not an Arrow file; read it with pyarrow.feather, and"
                    + " write it again as version 2");
        }
        if (signature == IpcSignature.NONE) {
            throw new DataException(
                    Signatures.describe(head)
                            .map(what -> "it looks like " + what)
                            .orElse(
                                    head.length < IpcSignature.BYTES
                                            ? "it is too short for an Arrow file or stream; it is empty or cut"
                                            : "it does not start as an Arrow file or stream does; name its format with --format"));
        }
        boolean isFile = signature == IpcSignature.FILE;
        input = isFile ? new IpcInput(bytes, bytes.size(), terms.limits()) : sequential;
        footer = isFile ? FileFooter.read(input) : null;
        first = isFile ? null : IpcMessage.at(input, 0);
        stated = schemaWith(Map.of());
    }

    /**
     * Reads the schema. The bytes are closed with the reader, or at once if this fails.
     *
     * @param size -1 for a pipe, of which a stream reads only what it needs
     */
    public static IpcReader open(RandomAccess bytes, long size, ReadTerms terms) throws IOException {
        try {
            return new IpcReader(bytes, size, terms);
        } catch (IOException | RuntimeException | Error e) {
            try (bytes) {
                throw e;
            }
        }
    }

    private StoredSchema schemaWith(Map<Long, List<String>> categories) {
        return footer != null ? footer.schema(terms, categories) : schemaIn(requireNonNull(first), categories);
    }

    private StoredSchema schemaIn(IpcMessage message, Map<Long, List<String>> categories) {
        if (message.type() != MessageHeader.Schema) {
            throw new DataException("it does not start with a schema; it is a tensor, or only the rest of a stream");
        }
        return IpcInput.parsing(
                "its schema", () -> SchemaReader.read(FieldTable.schemaIn(message.metadata()), terms, categories));
    }

    /** Of a file, only the record batches that start in bytes [from, to). */
    private MessageSource messages(long from, long to) {
        return footer != null
                ? footer.messages(from, to)
                : new StreamMessages(input, requireNonNull(first), terms.allowMissingEnd());
    }

    private StoredSchema withCategories() throws IOException {
        OrderedCategories categories = new OrderedCategories(stated, terms.unordered());
        return categories.areWanted()
                ? schemaWith(
                        categories.read(messages(0, 0), new Dictionaries(input, stated.dictionaries(), footer != null)))
                : stated;
    }

    /** The wanted columns, among all others that Sluice has types for. */
    public Schema schema() throws IOException {
        return withCategories().ofReadable();
    }

    /** The rows that the record batches state, counted until there are at least so many. */
    public long rowCount(long enough) throws IOException {
        MessageSource messages = messages(0, Long.MAX_VALUE);
        long rows = 0;
        while (rows < enough) {
            IpcMessage message = messages.next();
            if (message == null) {
                break;
            }
            if (holdsRows(message)) {
                rows += BatchHeader.ofRecords(message, stated.size()).rows;
            }
        }
        if (rows < 0) {
            throw IpcInput.corrupt("it claims more rows than can be counted");
        }
        return rows;
    }

    /** Refuses a message that has no place after the schema. */
    private boolean holdsRows(IpcMessage message) {
        if (message.type() == MessageHeader.Schema) {
            if (!schemaIn(message, Map.of()).all().equals(stated.all())) {
                throw new DataException("a stream with other columns starts at byte " + message.start()
                        + "; keep each in a file of its own");
            }
        } else if (message.type() != MessageHeader.DictionaryBatch && message.type() != MessageHeader.RecordBatch) {
            throw IpcInput.corrupt("the message at byte " + message.start() + " is not a part of a table");
        }
        return message.type() == MessageHeader.RecordBatch;
    }

    /** The wanted columns of a stream, or of a file's batches that start in bytes [from, to). Closing it closes this. */
    public BlockStream blocks(long from, long to) {
        return batches(from, to);
    }

    Batches batches(long from, long to) {
        return new Batches(messages(from, to));
    }

    @Override
    public void close() throws IOException {
        input.bytes().close();
    }

    final class Batches extends SplitStream {
        private final MessageSource messages;
        private RecordBatch.@Nullable Shared shared;
        private @Nullable Dictionaries dictionaries;
        private @Nullable RecordBatch waiting;

        private Batches(MessageSource messages) {
            this.messages = messages;
        }

        @Nullable
        RecordBatch nextBatch() throws IOException {
            if (shared == null || dictionaries == null) {
                StoredSchema schema = withCategories();
                shared = new RecordBatch.Shared(input, schema, schema.ofWanted(), terms);
                dictionaries = new Dictionaries(input, schema.dictionaries(), footer != null);
            }
            for (IpcMessage message = messages.next(); message != null; message = messages.next()) {
                if (holdsRows(message)) {
                    return new RecordBatch(
                            shared, BatchHeader.ofRecords(message, stated.size()), dictionaries.snapshot());
                }
                if (message.type() == MessageHeader.Schema) {
                    dictionaries.clear();
                } else {
                    var unused = dictionaries.apply(message);
                }
            }
            return null;
        }

        @Override
        public @Nullable BlockStream trySplit() throws IOException {
            RecordBatch batch = waiting == null ? nextBatch() : waiting;
            waiting = null;
            if (batch == null || !terms.readsAhead() || batch.memoryBytes() >= GROUP_BYTES) {
                return batch;
            }
            List<RecordBatch> group = new ArrayList<>();
            long bytes = 0;
            while (batch != null && bytes + batch.memoryBytes() < GROUP_BYTES && group.size() < MOST_GROUPED) {
                group.add(batch);
                bytes += batch.memoryBytes();
                batch = nextBatch();
            }
            waiting = batch;
            return inTurn(group.iterator(), bytes);
        }

        @Override
        protected void release() throws IOException {
            IpcReader.this.close();
        }
    }

    private static BlockStream inTurn(Iterator<RecordBatch> batches, long bytes) {
        BlockStream all = new SplitStream() {
            @Override
            public @Nullable BlockStream trySplit() {
                return batches.hasNext() ? batches.next() : null;
            }
        };
        return new BlockStream() {
            @Override
            public @Nullable Block next(ReadContext context) throws IOException {
                return all.next(context);
            }

            @Override
            public long memoryBytes() {
                return bytes;
            }

            @Override
            public void close() throws IOException {
                all.close();
            }
        };
    }
}
