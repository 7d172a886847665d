package io.sluice.reader.hdf5.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.primitives.Longs;
import io.sluice.DataException;
import io.sluice.SluiceException;
import io.sluice.reader.hdf5.internal.file.Conventions;
import io.sluice.reader.hdf5.internal.file.Damage;
import io.sluice.reader.hdf5.internal.file.Dataset;
import io.sluice.reader.hdf5.internal.file.Datatype;
import io.sluice.reader.hdf5.internal.file.Node;
import io.sluice.support.array.ArrayTree;
import io.sluice.support.bytes.Amounts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Gathers a file's tree for {@code inspect}. What cannot be read gets a note, and the walk goes on. */
final class Outline {
    /** An attribute that is larger is shown by its size. */
    private static final int LARGEST_VALUE = 4 << 10;

    private final Map<Object, String> firstPaths = new HashMap<>();
    private final Interner<ArrayTree.Array> arrays = Interners.newStrongInterner();

    private Outline() {}

    static ArrayTree of(Node root) {
        return new Outline().group("/", root);
    }

    private ArrayTree group(String name, Node group) {
        String first = firstPaths.putIfAbsent(group.identity(), group.path());
        if (first != null) {
            return ArrayTree.group(name, Map.of(), List.of()).withNote("the same as " + first);
        }
        List<ArrayTree> members = new ArrayList<>();
        Members.namesOf(group).forEach(member -> member(group, member).ifPresent(members::add));
        return ArrayTree.group(name, attributesOf(group), members);
    }

    private Optional<ArrayTree> member(Node group, String stored) {
        String name = Conventions.nameOf(stored);
        String link = group.targetOf(stored).map(target -> "link to " + target).orElse("");
        try {
            return group.find(stored)
                    .filter(node -> (node.isGroup() || node.isDataset()) && !Conventions.isBookkeeping(node))
                    .map(node ->
                            node.isGroup() ? group(name, node) : Damage.guard(node.path(), () -> array(name, node)))
                    .map(tree -> tree.note().isEmpty() ? tree.withNote(link) : tree);
        } catch (Node.BrokenLink e) {
            return Optional.of(
                    ArrayTree.unreadable(name, link.isEmpty() ? "unknown link" : link + ", which is missing"));
        } catch (SluiceException e) {
            return Optional.of(ArrayTree.unreadable(name, problemOf(e)));
        }
    }

    private ArrayTree array(String name, Node node) {
        Dataset dataset = node.stored();
        ArrayTree.Array array =
                new ArrayTree.Array(dataset.datatype().describe(), Longs.asList(dataset.shape()), node.filters());
        ArrayTree tree = ArrayTree.array(name, arrays.intern(array), attributesOf(node));
        try {
            Damage.guard(node.path(), () -> Output.typeOf(node.dataset(), /* isSliced= */ false));
            return dataset.isNull() ? tree.withNote("no value") : tree;
        } catch (SluiceException e) {
            return tree.withNote(problemOf(e));
        }
    }

    private static String problemOf(SluiceException failure) {
        return failure instanceof DataException known ? known.problem() : requireNonNull(failure.getMessage());
    }

    private static Map<String, String> attributesOf(Node node) {
        Map<String, String> values = new LinkedHashMap<>();
        try {
            node.attributes().forEach((name, value) -> values.put(name, textOf(value)));
        } catch (DataException e) {
            values.put("?", e.problem());
        }
        return values;
    }

    private static String textOf(Supplier<Dataset> attribute) {
        try {
            return Damage.guard("an attribute", () -> {
                Dataset value = attribute.get();
                Datatype datatype = value.datatype();
                long bytes = Math.max(
                        Math.multiplyExact(value.rows(), value.rowBytes()),
                        datatype.isVariable() ? datatype.variableBytes(value.readAll()) : 0);
                if (bytes > LARGEST_VALUE) {
                    return "(" + Amounts.bytes(bytes) + " of " + datatype.describe() + ")";
                }
                return value.rows() == 0 ? "" : value.value().text(0);
            });
        } catch (DataException e) {
            return "(" + e.problem() + ")";
        }
    }
}
