package io.sluice.reader.json.internal;

import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.Projection;
import io.sluice.support.text.Cells;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the values of one field lie, for the rows of one block.
 *
 * <p>A field of an object has the slots of that object, absent where the key is. The elements of arrays have slots of
 * their own, end to end, as do the keys and values of a stated map.
 */
final class Slots {
    /** What all the slots of one block share. */
    static final class Tree {
        final JsonFormat format;
        int fieldCount;

        Tree(JsonFormat format) {
            this.format = format;
        }
    }

    final Cells cells = new Cells();
    final String path;
    final byte[] key;
    final @Nullable Type stated;
    final Map<String, Slots> fields = new LinkedHashMap<>();

    /** False for a field that is only checked and passed over. */
    final boolean isWanted;

    /** Whether what is inside its objects and arrays is only checked, since it is kept as text. */
    final boolean isOpaque;

    /** The field that last came first in its objects, and the one that last followed it in its parent's. */
    @Nullable
    Slots firstField;

    @Nullable
    Slots nextField;

    int lastSlot = -1;

    /** For each slot that holds an array or map, where its elements end. */
    int[] elementEnds = new int[0];

    int elementCount;

    private final Tree tree;
    private final Projection projection;
    private @Nullable Slots elements;
    private @Nullable Slots keys;

    private Slots(Tree tree, String path, byte[] key, Projection projection, @Nullable Type stated) {
        this.tree = tree;
        this.path = path;
        this.key = key;
        this.projection = projection;
        this.stated = stated;
        isWanted = !projection.isEmpty();
        isOpaque = stated != null && !stated.kind().isNested();
    }

    static Slots root(JsonFormat format) {
        return new Slots(new Tree(format), "", new byte[0], format.projection(), null);
    }

    int fieldCount() {
        return tree.fieldCount;
    }

    boolean isMap() {
        return stated != null && stated.kind() == Kind.MAP;
    }

    /** The field of a name. Its key is that name as it was first spelled, with both quotes. */
    Slots field(String name, byte[] spelled) {
        Slots field = fields.get(name);
        if (field == null) {
            tree.format.limits().checkColumns(++tree.fieldCount);
            String longer = path.isEmpty() ? name : path + "." + name;
            Type type = stated == null
                    ? tree.format.statedTypes().get(longer)
                    : stated.fields().stream()
                            .filter(own -> own.name().equals(name))
                            .map(Field::type)
                            .findFirst()
                            .orElse(null);
            field = new Slots(tree, longer, spelled, stated == null ? projection.within(name) : Projection.ALL, type);
            fields.put(name, field);
        }
        return field;
    }

    /** The elements of its arrays, or the values of its maps. */
    Slots elements() {
        if (elements == null) {
            Type type = stated == null || stated.kind() == Kind.STRUCT
                    ? null
                    : stated.element().type();
            elements = new Slots(
                    tree,
                    path + "[]",
                    key,
                    Projection.ALL,
                    type != null && isMap() ? type.fields().get(1).type() : type);
        }
        return elements;
    }

    Slots keys() {
        if (keys == null) {
            keys = new Slots(tree, path + "[]", key, Projection.ALL, null);
        }
        return keys;
    }

    void set(int slot, byte sort, int start, int end) {
        cells.reserve(slot + 1);
        cells.set(slot, sort, start, end);
    }

    void endElements(int slot) {
        if (slot >= elementEnds.length) {
            elementEnds = Arrays.copyOf(elementEnds, Math.max(16, 2 * slot + 1));
        }
        elementEnds[slot] = elementCount;
    }
}
