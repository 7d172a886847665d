package io.sluice.reader.hdf5.internal.file;

import com.google.common.collect.Maps;
import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An enum, read as its labels. The one that h5py and NumPy use for booleans is read as booleans. */
final class EnumerationDatatype implements Datatype {
    private final AtomicDatatype codes;
    private final List<String> names;
    private final Map<Long, Integer> indexByCode = new HashMap<>();
    private final boolean isBoolean;

    EnumerationDatatype(AtomicDatatype codes, List<String> names, FixedColumn values) {
        this.codes = codes;
        this.names = names;
        for (int i = 0; i < names.size(); i++) {
            indexByCode.put(values.getLong(i), i);
        }
        isBoolean = indexByCode.equals(Map.of(0L, names.indexOf("FALSE"), 1L, names.indexOf("TRUE")));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EnumerationDatatype that
                && codes.equals(that.codes)
                && Maps.transformValues(indexByCode, names::get)
                        .equals(Maps.transformValues(that.indexByCode, that.names::get));
    }

    @Override
    public int hashCode() {
        return codes.hashCode();
    }

    @Override
    public String describe() {
        return isBoolean ? type().toString() : "enum";
    }

    @Override
    public int size() {
        return codes.size();
    }

    @Override
    public Type type() {
        return isBoolean ? Type.BOOLEAN : Type.STRING;
    }

    @Override
    public Column decode(Elements elements) {
        FixedColumn values = codes.decode(elements);
        if (isBoolean) {
            return new BooleanColumn(null, Bits.of(values.size(), row -> values.getLong(row) != 0));
        }
        List<String> labels = new ArrayList<>(names);
        Map<Long, Integer> known = new HashMap<>(indexByCode);
        int[] indexes = new int[values.size()];
        for (int row = 0; row < indexes.length; row++) {
            Integer index = known.get(values.getLong(row));
            if (index == null) {
                // A code without a label, often the fill value, keeps its number.
                if (names.contains(values.text(row))) {
                    throw new DataException(
                            "the code " + values.text(row) + " has no label, and its number is another code's label");
                }
                index = labels.size();
                known.put(values.getLong(row), index);
                labels.add(values.text(row));
            }
            indexes[row] = index;
        }
        FlatBytesColumn dictionary = (FlatBytesColumn) Column.of(Type.STRING, labels);
        return labels.isEmpty() ? dictionary : new DictionaryColumn(indexes.length, null, indexes, dictionary);
    }
}
