package io.sluice.reader.hdf5.internal.file;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.hdf5.internal.file.ReferenceDatatype.Reference;
import io.sluice.reader.hdf5.internal.file.Referents.Referent;
import io.sluice.spi.Workers;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * References, read as the values that they point to: MATLAB's cells, for one.
 *
 * @param isJson whether those have no type in common, so that each is read as JSON text
 */
record ReferencedValues(ReferenceDatatype references, Referents referents, Type type, boolean isJson)
        implements Datatype {
    private static final long SURVEYED_BYTES = 1 << 20;

    /** The dataset with values for its references, unless one of those points to something that has none. */
    static Dataset of(Dataset stored, ReferenceDatatype references, Referents referents) {
        Set<Type> types = new LinkedHashSet<>();
        long step = Math.max(1, SURVEYED_BYTES / stored.rowBytes());
        for (long row = 0; row < stored.rows(); row += step) {
            Elements elements = stored.read(row, Math.min(stored.rows(), row + step), Workers.inline());
            for (int i = 0; i < elements.count(); i++) {
                Optional<Reference> reference = references.at(elements, i);
                Optional<Referent> referent = reference.flatMap(referents::find);
                if (reference.isPresent() && referent.isEmpty()) {
                    return stored;
                }
                referent.ifPresent(found -> types.add(found.type()));
            }
        }
        Optional<Type> common = commonOf(types);
        return stored.as(new ReferencedValues(references, referents, common.orElse(Type.STRING), common.isEmpty()));
    }

    /** MATLAB's {@code []} goes with anything: beside what is no list, it is null. */
    private static Optional<Type> commonOf(Set<Type> types) {
        try {
            return Optional.of(types.stream()
                    .filter(type -> !type.equals(Referents.EMPTY) || types.size() == 1)
                    .map(type -> Schema.of(Field.of("value", type)))
                    .reduce(Schema::unite)
                    .map(united -> united.field(0).type())
                    .orElse(Type.NULL));
        } catch (DataException none) {
            return Optional.empty();
        }
    }

    @Override
    public int size() {
        return references.size();
    }

    @Override
    public boolean isVariable() {
        return true;
    }

    @Override
    public long variableBytes(Elements elements) {
        return IntStream.range(0, elements.count())
                .mapToLong(i -> referentAt(elements, i).map(Referent::bytes).orElse(0L))
                .reduce(0, LongMath::saturatedAdd);
    }

    private Optional<Referent> referentAt(Elements elements, int index) {
        return references.at(elements, index).flatMap(referents::find);
    }

    @Override
    public Column decode(Elements elements) {
        ColumnBuilder values = ColumnBuilder.of(type);
        for (int i = 0; i < elements.count(); i++) {
            Column value =
                    referentAt(elements, i).map(found -> found.value().get()).orElse(null);
            if (value == null || (value.type().equals(Referents.EMPTY) && !isJson && type.kind() != Kind.LIST)) {
                values.addNull();
            } else if (isJson) {
                values.add(jsonOf(value));
            } else {
                values.addFrom(value.cast(type), 0);
            }
        }
        return values.build();
    }

    /** Only inside a list is text spelled with its quotes. */
    private static String jsonOf(Column value) {
        String list = ListColumn.ofFixed(Type.fixedList(value.type(), 1), 1, null, value)
                .text(0);
        return list.substring(1, list.length() - 1);
    }
}
