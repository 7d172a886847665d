package io.sluice.reader.hdf5.internal;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.reader.hdf5.internal.file.CompoundDatatype;
import io.sluice.reader.hdf5.internal.file.Damage;
import io.sluice.reader.hdf5.internal.file.Dataset;
import io.sluice.reader.hdf5.internal.file.Datatype;
import io.sluice.reader.hdf5.internal.file.Elements;
import io.sluice.reader.hdf5.internal.file.PictureDatatype;
import io.sluice.spi.Workers;
import io.sluice.support.array.Axes;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One column of one group.
 *
 * @param path the dataset or attribute, for messages
 * @param member the part of each record that it takes, or null for all
 * @param isSliced whether each index of the first axis is a row; otherwise every row has the whole
 */
record Output(String name, String path, Dataset dataset, CompoundDatatype.@Nullable Member member, boolean isSliced) {
    /** Names the dataset in whatever goes wrong with it, and the way to do without it. */
    static <T> T reading(String path, Supplier<T> work) {
        try {
            return Damage.guard(path, work);
        } catch (DataException e) {
            throw new DataException(
                    e.getMessage() + ". To leave it out, name the others with -r datasets=A,B or --columns A,B", e);
        }
    }

    Datatype datatype() {
        return member == null ? dataset.datatype() : member.datatype();
    }

    /** The type that metadata promises. It also finds out whether the values can be read. */
    Type type() {
        return reading(path, () -> typeOf(dataset, datatype(), isSliced));
    }

    static Type typeOf(Dataset dataset, boolean isSliced) {
        return typeOf(dataset, dataset.datatype(), isSliced);
    }

    private static Type typeOf(Dataset dataset, Datatype datatype, boolean isSliced) {
        Type type = datatype.type();
        if (dataset.isNull()) {
            return type;
        }
        dataset.chunkRows();
        return Axes.typeOf(type, dataset.shape(), isSliced ? 1 : 0);
    }

    /** Its field, for values of this type. */
    Field field(Type type) {
        Field field = Field.of(name, type);
        return datatype() instanceof PictureDatatype ? field.withMetadata(Field.ASSET, "image") : field;
    }

    /** Whether it holds no value. Its type then says little: {@code np.array([])} is float64 whatever it stands for. */
    boolean isEmpty() {
        return dataset.rows() == 0;
    }

    /** The type of an empty dataset that any other type can take in. */
    Type blankType() {
        return dataset.isNull() || isSliced ? Type.NULL : Type.list(Type.NULL);
    }

    private int firstListAxis() {
        return isSliced ? 1 : 0;
    }

    /** What one row takes, as far as metadata tells. */
    long rowBytes() {
        return reading(path, () -> LongMath.saturatedMultiply(isSliced ? 1 : dataset.rows(), dataset.rowBytes()));
    }

    long chunkRows() {
        return isSliced ? reading(path, dataset::chunkRows) : 1;
    }

    /** What the strings and sequences of some rows take. Only their lengths are read. */
    long variableBytes(long from, long to, Workers workers) {
        if (!datatype().isVariable()) {
            return 0;
        }
        return reading(path, () -> {
            long bytes = datatype().variableBytes(elements(from, to, workers));
            return isSliced ? bytes : LongMath.saturatedMultiply(bytes, to - from);
        });
    }

    private Elements elements(long from, long to, Workers workers) {
        Elements whole = isSliced ? dataset.read(from, to, workers) : dataset.read(0, dataset.rows(), workers);
        return member == null ? whole : whole.member(member.offset());
    }

    Column read(long from, long to, Workers workers) {
        int rows = (int) (to - from);
        if (isEmpty()) {
            return Column.repeat(blankType(), dataset.isNull() ? null : List.of(), rows);
        }
        Column values = reading(path, () -> nest(datatype().decode(elements(from, to, workers)), isSliced ? rows : 1));
        return values.size() == rows ? values : values.take(new int[rows]);
    }

    private Column nest(Column flat, int rows) {
        return Axes.nest(flat, dataset.shape(), firstListAxis(), rows);
    }
}
