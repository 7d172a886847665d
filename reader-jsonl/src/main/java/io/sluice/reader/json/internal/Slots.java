package io.sluice.reader.json.internal;

import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.Projection;
import io.sluice.support.text.Cells;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the values of one field lie, for the rows of one block.
 *
 * <p>A field of an object has the slots of that object, absent where the key is. The elements of arrays have slots of
 * their own, end to end, as do the keys and values of a map.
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

    /** As in {@link ValueShape#place} and {@link MapRule#keysAreData}. */
    int place = ValueShape.NO_PLACE;

    int fewestKeys = MapRule.NO_OBJECT;

    /** For each slot that holds an array or map, where its elements end. */
    int[] elementEnds = new int[0];

    int elementCount;

    private final Tree tree;
    private final @Nullable Slots parent;

    /** Null unless it is a field of an object. */
    private final @Nullable String name;

    /** What was known of it before this block, which tells where the maps are. */
    private final ValueShape known;

    private final Projection projection;
    private @Nullable Slots elements;
    private @Nullable Slots keys;
    private @Nullable Boolean staysStruct;

    private Slots(
            Tree tree,
            @Nullable Slots parent,
            @Nullable String name,
            byte[] key,
            Projection projection,
            @Nullable Type stated,
            ValueShape known) {
        this.tree = tree;
        this.parent = parent;
        this.name = name;
        this.known = known;
        path = parent == null ? "" : name == null ? parent.path + "[]" : parent.pathOf(name);
        this.key = key;
        this.projection = projection;
        this.stated = stated;
        isWanted = !projection.isEmpty();
        isOpaque = stated != null && !stated.kind().isNested();
    }

    static Slots root(JsonFormat format, ValueShape known) {
        return new Slots(new Tree(format), null, null, new byte[0], format.projection(), null, known);
    }

    String pathOf(String field) {
        return path.isEmpty() ? field : path + "." + field;
    }

    int fieldCount() {
        return tree.fieldCount;
    }

    boolean isMap() {
        return stated == null ? known.objects() instanceof ObjectShape.AsMap : stated.kind() == Kind.MAP;
    }

    /** Whether its objects are structs whatever their keys: it is the record, or the user named a field of it. */
    boolean staysStruct() {
        if (staysStruct == null) {
            String prefix = path + ".";
            Projection wanted = tree.format.projection();
            staysStruct = parent == null
                    || stated != null
                    || (!wanted.isAll() && wanted.needsAny(prefix))
                    || tree.format.statedTypes().keySet().stream().anyMatch(typed -> typed.startsWith(prefix));
        }
        return staysStruct;
    }

    /** The shape of a record that has only this field, in the given shape. */
    private ValueShape inRecord(ValueShape shape) {
        if (parent == null) {
            return shape;
        }
        if (name != null) {
            return parent.inRecord(ValueShape.ofObjects(
                    new ObjectShape.AsStruct(Map.of(name, shape), MapRule.NO_OBJECT, parent.staysStruct())));
        }
        return parent.inRecord(
                parent.isMap() ? ValueShape.ofObjects(new ObjectShape.AsMap(shape)) : ValueShape.ofArrays(shape));
    }

    /** The field of a name. Its key is that name as it was first spelled, with both quotes. */
    Slots field(String name, byte[] spelled) {
        Slots field = fields.get(name);
        if (field == null) {
            if (MapRule.keysAreData(fields.size() + 1, fewestKeys) && !staysStruct()) {
                throw new MapFound(inRecord(ValueShape.ofObjects(new ObjectShape.AsMap(ValueShape.NONE))));
            }
            MapRule.checkFields(tree.format.limits(), parent == null ? fields.size() + 1 : 0, ++tree.fieldCount);
            Type type = stated == null
                    ? tree.format.statedTypes().get(pathOf(name))
                    : stated.fields().stream()
                            .filter(own -> own.name().equals(name))
                            .map(Field::type)
                            .findFirst()
                            .orElse(null);
            field = new Slots(
                    tree,
                    this,
                    name,
                    spelled,
                    stated == null ? projection.within(name) : Projection.ALL,
                    type,
                    known.fields().getOrDefault(name, ValueShape.NONE));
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
                    this,
                    null,
                    key,
                    Projection.ALL,
                    type != null && isMap() ? type.fields().get(1).type() : type,
                    Objects.requireNonNullElse(known.contents(), ValueShape.NONE));
        }
        return elements;
    }

    Slots keys() {
        if (keys == null) {
            keys = new Slots(tree, this, null, key, Projection.ALL, null, ValueShape.NONE);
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
