package io.sluice.reader.hdf5.internal.file;

import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Type;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * References to objects of the same file, or to regions of its datasets. On its own, one reads as the object's path;
 * {@link ReferencedValues} gives the values behind it.
 */
record ReferenceDatatype(FileBytes file, int size, boolean isRegion) implements Datatype {
    /** @param selection null for the whole object */
    record Reference(long address, @Nullable StoredSelection selection) {}

    @Override
    public Type type() {
        if (isRegion) {
            throw Damage.unsupported("a region reference in a record, a list or an attribute");
        }
        return Type.STRING;
    }

    @Override
    public String describe() {
        return isRegion ? "region reference" : "reference";
    }

    @Override
    public Column decode(Elements elements) {
        ColumnBuilder paths = ColumnBuilder.of(type());
        for (int i = 0; i < elements.count(); i++) {
            paths.add(at(elements, i)
                    .map(reference -> file.pathOf(reference.address()))
                    .orElse(null));
        }
        return paths.build();
    }

    /** Empty for a null reference. */
    Optional<Reference> at(Elements elements, int index) {
        int start = elements.start(index);
        Structure stored = file.wrap(Arrays.copyOfRange(elements.bytes(), start, start + size));
        long address = stored.address();
        if (address == 0 || address == Structure.UNDEFINED) {
            return Optional.empty();
        }
        if (!isRegion) {
            return Optional.of(new Reference(address, null));
        }
        Structure region = new GlobalHeap(file, address).object((int) stored.u32());
        return Optional.of(new Reference(region.address(), StoredSelection.parse(region)));
    }
}
