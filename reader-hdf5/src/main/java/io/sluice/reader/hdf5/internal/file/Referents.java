package io.sluice.reader.hdf5.internal.file;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.reader.hdf5.internal.file.ReferenceDatatype.Reference;
import io.sluice.support.array.Axes;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/** Finds the values that references point to: datasets, regions of them, and MATLAB's text and structs. Thread-safe. */
final class Referents {
    static final Type EMPTY = Type.list(Type.NULL);

    /** What even an empty value takes in memory. */
    private static final long LEAST_BYTES = 16;

    /** @param value makes a column of one row */
    record Referent(Type type, long bytes, Supplier<Column> value) {}

    private final FileBytes file;
    /** Those that hold others, which many cells may share. */
    private final Map<Long, Optional<Referent>> containers = new HashMap<>();

    private final Set<Long> entered = new HashSet<>();

    /** @param holder the address of the dataset of references */
    Referents(FileBytes file, long holder) {
        entered.add(holder);
        this.file = file;
    }

    /** Empty if it has no value: a plain group, a named datatype, or what holds itself. */
    synchronized Optional<Referent> find(Reference reference) {
        StoredSelection selection = reference.selection();
        Node node = Node.at(file, reference.address());
        if (selection == null) {
            return of(node);
        }
        Dataset dataset = node.stored();
        return Optional.of(whole(dataset.part(selection.in(dataset.shape(), file.limits()))));
    }

    private Optional<Referent> of(Node node) {
        if (node.isDataset() && !(node.stored().datatype() instanceof ReferenceDatatype)) {
            return Optional.of(array(node));
        }
        Optional<Referent> known = containers.get(node.address());
        if (known != null) {
            return known;
        }
        if (!entered.add(node.address())) {
            return Optional.empty();
        }
        try {
            file.limits().checkDepth(entered.size());
            Optional<Referent> found = node.isDataset() ? Optional.of(whole(node.dataset(this))) : struct(node);
            containers.put(node.address(), found);
            return found;
        } finally {
            entered.remove(node.address());
        }
    }

    private static Referent array(Node node) {
        Dataset dataset = node.stored();
        boolean isText = Conventions.matlabClassOf(node).equals("char");
        if (Conventions.isMatlabEmpty(node, dataset)) {
            return isText
                    ? new Referent(Type.STRING, LEAST_BYTES, () -> Column.of(Type.STRING, List.of("")))
                    : new Referent(EMPTY, LEAST_BYTES, () -> Column.repeat(EMPTY, List.of(), 1));
        }
        Referent array = whole(dataset);
        // MATLAB stores its axes last first, so a line of text is N by 1.
        return isText && dataset.rowElements() == 1 && dataset.datatype().type().equals(Type.UINT16)
                ? new Referent(Type.STRING, array.bytes(), () -> textOf(dataset))
                : array;
    }

    private static Column textOf(Dataset units) {
        FixedColumn codes = (FixedColumn) units.datatype().decode(units.readAll());
        try {
            ByteBuffer bytes = ByteBuffer.wrap(codes.data(), 0, 2 * codes.size());
            return Column.of(
                    Type.STRING,
                    List.of(StandardCharsets.UTF_16LE.newDecoder().decode(bytes).toString()));
        } catch (CharacterCodingException e) {
            throw new DataException("a cell's text is not UTF-16", e);
        }
    }

    private static Referent whole(Dataset dataset) {
        Datatype datatype = dataset.datatype();
        long bytes = LongMath.saturatedAdd(
                LongMath.saturatedMultiply(dataset.rows(), dataset.rowBytes()),
                datatype.isVariable() ? datatype.variableBytes(dataset.readAll()) : 0);
        Type type = dataset.isNull()
                ? Type.NULL
                : datatype.holdsText() ? dataset.value().type() : Axes.typeOf(datatype.type(), dataset.shape(), 0);
        return new Referent(type, LongMath.saturatedAdd(bytes, LEAST_BYTES), dataset::value);
    }

    private Optional<Referent> struct(Node group) {
        if (!group.isGroup()
                || !Conventions.matlabClassOf(group).equals("struct")
                || group.names().isEmpty()) {
            return Optional.empty();
        }
        List<Field> fields = new ArrayList<>();
        List<Referent> members = new ArrayList<>();
        for (String name : new TreeSet<>(group.names())) {
            Referent member = group.owned(name).flatMap(this::of).orElse(null);
            if (member == null) {
                return Optional.empty();
            }
            fields.add(Field.of(name, member.type()));
            members.add(member);
        }
        Type type = Type.struct(fields);
        return Optional.of(new Referent(
                type,
                members.stream().mapToLong(Referent::bytes).reduce(0, LongMath::saturatedAdd),
                () -> new StructColumn(
                        type,
                        1,
                        null,
                        members.stream().map(member -> member.value().get()).toList())));
    }
}
