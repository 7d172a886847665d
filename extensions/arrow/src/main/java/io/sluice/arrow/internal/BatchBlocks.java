package io.sluice.arrow.internal;

import com.google.common.collect.AbstractIterator;
import io.sluice.DataException;
import io.sluice.SluiceException;
import io.sluice.StorageException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.RequiredValues;
import io.sluice.data.Schema;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** The batches of an Arrow reader, as blocks. */
public final class BatchBlocks extends AbstractIterator<Block> {
    private static final String PLACE = "Arrow reader";

    private final ArrowReader reader;
    private final Limits limits;
    private @Nullable Schema schema;
    private long batches;

    public BatchBlocks(ArrowReader reader, Limits limits) {
        this.reader = reader;
        this.limits = limits;
    }

    public Schema schema() {
        if (schema == null) {
            schema = new ImportedTypes(reader, limits).schemaOf(ask(reader::getVectorSchemaRoot));
        }
        return schema;
    }

    @Override
    protected @Nullable Block computeNext() {
        List<Field> fields = schema().fields();
        if (!ask(reader::loadNextBatch)) {
            return endOfData();
        }
        batches++;
        VectorSchemaRoot root = ask(reader::getVectorSchemaRoot);
        List<Column> columns = new ArrayList<>();
        for (Field field : fields) {
            columns.add(columnOf(field, root.getVector(columns.size()), root.getRowCount()));
        }
        return new Block(schema(), root.getRowCount(), columns);
    }

    private Column columnOf(Field field, FieldVector vector, int rowCount) {
        try {
            Column column = new VectorColumns(reader, limits).copy(vector, field.type(), 0, rowCount);
            RequiredValues.check(field, column, "declare it nullable");
            return column;
        } catch (DataException e) {
            throw e.at(placeOf(field));
        } catch (IndexOutOfBoundsException e) {
            throw new DataException("a buffer is too short; the batch is corrupt", e).at(placeOf(field));
        }
    }

    private String placeOf(Field field) {
        return "batch " + batches + ", column " + Messages.quote(field.name());
    }

    private interface Call<T> {
        T get() throws IOException;
    }

    private static <T> T ask(Call<T> call) {
        try {
            return call.get();
        } catch (IOException e) {
            throw new StorageException(PLACE, e);
        } catch (SluiceException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new DataException(Messages.printable(e.toString()), e).at(PLACE);
        }
    }
}
