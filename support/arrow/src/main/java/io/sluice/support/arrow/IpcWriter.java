package io.sluice.support.arrow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.flatbuffers.FlatBufferBuilder;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.codec.Codec;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.jspecify.annotations.Nullable;

/**
 * Writes an Arrow IPC file or stream. The caller says where each record batch ends.
 *
 * <p>Polars reads no dictionary deltas. So a stream replaces a dictionary that grew, and a file, which may not, has each
 * once, after its last record batch.
 */
public final class IpcWriter {
    /**
     * What to write.
     *
     * @param codec {@link Codec#LZ4_FRAME}, {@link Codec#ZSTD} or none
     * @param level counts for zstd
     * @param elementName what the element of every list is called
     */
    public record Form(boolean isFile, @Nullable Codec codec, int level, String elementName) {
        /** Other formats compare types whole, and so need the name that Arrow's libraries give an element. */
        static final Form EMBEDDED = new Form(false, null, 0, "item");

        public Form(boolean isFile, @Nullable Codec codec, int level) {
            this(isFile, codec, level, SchemaWriter.OWN_ELEMENT_NAME);
        }
    }

    private static final long NO_DICTIONARY = -1;

    private final Schema schema;
    private final OutputStream out;
    private final Form form;
    private final Workers workers;
    private final List<ArrayEncoder> columns = new ArrayList<>();
    private final List<DictionaryEncoder> dictionaries = new ArrayList<>();
    private final List<BatchEncoder.Extent> dictionaryExtents = new ArrayList<>();
    private final List<BatchEncoder.Extent> batchExtents = new ArrayList<>();
    private boolean hasBatch;
    private long position;
    private int rows;

    /** Writes the schema. A field with {@link Field#DICTIONARY} is dictionary-encoded. */
    public IpcWriter(Schema schema, OutputStream out, Form form, Workers workers) throws IOException {
        this.schema = withIndexes(schema, /* areAllSufficient= */ true);
        this.out = out;
        this.form = form;
        this.workers = workers;
        this.schema.fields().forEach(field -> columns.add(new ArrayEncoder(field, dictionaries)));
        if (form.isFile()) {
            put((IpcSignature.MAGIC + "\0\0").getBytes(ISO_8859_1));
        }
        put(SchemaWriter.message(this.schema, Field.CATEGORIES, form.elementName()));
    }

    /**
     * Gives each categorical indexes that hold its values.
     *
     * @param areAllSufficient whether narrow indexes are trusted where no list of categories tells
     */
    public static Schema withIndexes(Schema schema, boolean areAllSufficient) {
        return schema.withFields(withIndexes(schema.fields(), areAllSufficient));
    }

    private static List<Field> withIndexes(List<Field> fields, boolean areAllSufficient) {
        List<Field> indexed = new ArrayList<>();
        for (Field given : fields) {
            Type type = given.type().withFields(withIndexes(given.type().fields(), areAllSufficient));
            Field field = new Field(given.name(), type, given.nullable(), given.metadata());
            Optional<List<String>> categories = field.categories();
            Optional<Type> index = SchemaWriter.indexTypeOf(field);
            boolean fits = index.map(DictionaryEncoder::capacityOf)
                    .filter(most -> most >= categories.map(List::size).orElse(areAllSufficient ? 0 : Integer.MAX_VALUE))
                    .isPresent();
            if (!fits && (index.isPresent() || categories.isPresent())) {
                field = field.withMetadata(Field.DICTIONARY, Type.INT32.toString());
            }
            indexed.add(categories.isPresent() ? field : field.withoutMetadata(Field.CATEGORIES::equals));
        }
        return indexed;
    }

    /** Roughly the bytes that a block's first rows add to a batch. Those of a row do not depend on the other rows. */
    public static long weightOf(Block block, int rows) {
        return Weights.of(block, rows);
    }

    private void put(byte[] bytes) throws IOException {
        out.write(bytes);
        position += bytes.length;
    }

    /** Adds rows to the open record batch, whose buffers must each stay under 2 GiB. */
    public void add(Block block) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).add(block.column(i), 0, block.rowCount());
        }
        rows = Math.addExact(rows, block.rowCount());
    }

    /** Writes the open record batch, even if it has no rows. */
    public void endBatch() throws IOException {
        if (!form.isFile()) {
            writeDictionaries();
        }
        BatchEncoder batch = new BatchEncoder(form);
        columns.forEach(column -> column.endIn(batch));
        BatchEncoder.Extent extent = batch.write(rows, NO_DICTIONARY, out, position, workers);
        position = extent.end();
        columns.forEach(column -> column.clear(/* keepsRoom= */ true));
        rows = 0;
        hasBatch = true;
        if (form.isFile()) {
            batchExtents.add(extent);
        } else {
            dictionaries.forEach(DictionaryEncoder::forgetIfLarge);
        }
    }

    /** Frees the buffers between two record batches. */
    public void trim() {
        columns.forEach(column -> column.clear(/* keepsRoom= */ false));
    }

    private void writeDictionaries() throws IOException {
        for (int id = 0; id < dictionaries.size(); id++) {
            if (dictionaries.get(id).hasChanged()) {
                FlatBytesColumn values = dictionaries.get(id).values();
                ArrayEncoder array = new ArrayEncoder(Field.of("values", values.type()), List.of());
                array.add(values, 0, values.size());
                BatchEncoder batch = new BatchEncoder(form);
                array.endIn(batch);
                BatchEncoder.Extent extent = batch.write(values.size(), id, out, position, workers);
                position = extent.end();
                if (form.isFile()) {
                    dictionaryExtents.add(extent);
                }
            }
        }
    }

    /** Writes what follows the last record batch. The output stays open. */
    public void finish() throws IOException {
        if (form.isFile() || !hasBatch) {
            writeDictionaries();
        }
        ByteSink end = new ByteSink(Long.BYTES);
        end.putInt(IpcMessage.CONTINUATION);
        end.putInt(0);
        if (form.isFile()) {
            byte[] footer = footer();
            end.put(footer);
            end.putInt(footer.length);
            end.putAscii(IpcSignature.MAGIC);
        }
        put(end.toArray());
    }

    private byte[] footer() {
        MessageBuilder message = new MessageBuilder();
        FlatBufferBuilder builder = message.buffer;
        int schemaAt = SchemaWriter.table(message, schema, Field.CATEGORIES, form.elementName());
        Footer.startDictionariesVector(builder, dictionaryExtents.size());
        int dictionariesAt = blocks(builder, dictionaryExtents);
        Footer.startRecordBatchesVector(builder, batchExtents.size());
        int batchesAt = blocks(builder, batchExtents);
        builder.finish(Footer.createFooter(builder, MetadataVersion.V5, schemaAt, dictionariesAt, batchesAt, 0));
        return builder.sizedByteArray();
    }

    private static int blocks(FlatBufferBuilder builder, List<BatchEncoder.Extent> extents) {
        for (int i = extents.size() - 1; i >= 0; i--) {
            BatchEncoder.Extent extent = extents.get(i);
            org.apache.arrow.flatbuf.Block.createBlock(
                    builder, extent.start(), extent.metadataBytes(), extent.bodyBytes());
        }
        return builder.endVector();
    }
}
