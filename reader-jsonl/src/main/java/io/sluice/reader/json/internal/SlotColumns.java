package io.sluice.reader.json.internal;

import io.sluice.DataException;
import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.support.text.Cells;
import io.sluice.support.text.Conventions;
import io.sluice.support.text.Evidence;
import io.sluice.support.text.ScalarDecoder;
import io.sluice.support.text.StatedText;
import io.sluice.support.text.TextChunk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds columns from slots, and gathers what the slots say about their types. */
final class SlotColumns {
    private final TextChunk chunk;
    private final byte[] data;

    /** The evidence that came with decoding, so that no number is parsed twice. */
    private final Map<Slots, Evidence> decoded = new HashMap<>();

    SlotColumns(TextChunk chunk) {
        this.chunk = chunk;
        data = chunk.data();
    }

    ValueShape shapeOf(Slots slots, int size) {
        if (slots.stated != null) {
            return new ValueShape(Evidence.NONE, false, ValueShape.NO_PLACE, null, null, slots.stated);
        }
        slots.cells.reserve(size);
        int sorts = 0;
        for (int slot = 0; slot < size; slot++) {
            sorts |= 1 << slots.cells.sorts[slot];
        }
        boolean hasObjects = (sorts & 1 << Cells.OBJECT) != 0;
        boolean hasArrays = (sorts & 1 << Cells.ARRAY) != 0;
        Evidence scalars = Evidence.NONE;
        if ((sorts & (1 << Cells.BARE | 1 << Cells.QUOTED | 1 << Cells.ESCAPED)) != 0) {
            scalars = decoded.containsKey(slots)
                    ? decoded.get(slots)
                    : ScalarDecoder.survey(data, slots.cells, size, Conventions.JSON);
        }
        return new ValueShape(
                scalars,
                (sorts & 1 << Cells.BARE) != 0,
                slots.place,
                hasObjects ? objectShapeOf(slots, size) : null,
                hasArrays ? elements(slots, hasObjects) : null,
                null);
    }

    /** Maps and arrays share their elements' slots. A field with both is text, whatever they hold. */
    private ValueShape elements(Slots slots, boolean hasObjects) {
        return hasObjects ? ValueShape.NONE : shapeOf(slots.elements(), slots.elementCount);
    }

    ObjectShape objectShapeOf(Slots slots, int size) {
        if (slots.isMap()) {
            return new ObjectShape.AsMap(shapeOf(slots.elements(), slots.elementCount));
        }
        Map<String, ValueShape> fields = new LinkedHashMap<>();
        slots.fields.forEach((name, field) -> {
            if (field.isWanted) {
                fields.put(name, shapeOf(field, size));
            }
        });
        return new ObjectShape.AsStruct(fields, slots.fewestKeys, slots.staysStruct()).decided();
    }

    List<Column> fieldsOf(Slots slots, int size, ValuePlan plan) {
        List<Column> columns = new ArrayList<>();
        for (Field field : plan.type().fields()) {
            Slots child = slots.fields.get(field.name());
            columns.add(
                    child == null
                            ? Column.nulls(field.type(), size)
                            : column(child, size, plan.children().get(columns.size())));
        }
        return columns;
    }

    private Column column(Slots slots, int size, ValuePlan plan) {
        Cells cells = slots.cells;
        cells.reserve(size);
        Type type = plan.type();
        if (plan.way() == ValuePlan.Way.JSON_TEXT) {
            return cells.toStrings(data, size, Cells.BARE, (slot, out) -> {
                int quotes = cells.sorts[slot] < Cells.OBJECT ? 1 : 0;
                JsonText.compact(data, cells.starts[slot] - quotes, cells.ends[slot] + quotes, out);
            });
        }
        if (plan.way() == ValuePlan.Way.STATED) {
            return stated(slots, size, plan);
        }
        return switch (type.kind()) {
            case NULL -> Column.nulls(type, size);
            case STRING -> strings(cells, size);
            case STRUCT -> new StructColumn(type, size, cells.validity(size), fieldsOf(slots, size, plan));
            case MAP -> map(slots, size, plan);
            case LIST ->
                list(
                        slots,
                        size,
                        type,
                        column(
                                slots.elements(),
                                slots.elementCount,
                                plan.children().get(0)));
            default -> {
                ScalarDecoder decoder = new ScalarDecoder(data, cells, size, Conventions.JSON, type);
                Column column = decoder.decode();
                decoded.put(slots, decoder.evidence());
                yield column;
            }
        };
    }

    /** Strings by their contents, and anything else as it is spelled. */
    private FlatBytesColumn strings(Cells cells, int size) {
        return cells.toStrings(data, size, Cells.QUOTED, (slot, out) -> {
            if (cells.sorts[slot] == Cells.ESCAPED) {
                JsonText.unescape(data, cells.starts[slot], cells.ends[slot], out);
            } else {
                JsonText.compact(data, cells.starts[slot], cells.ends[slot], out);
            }
        });
    }

    private static Column list(Slots slots, int size, Type type, Column elements) {
        int[] offsets = new int[size + 1];
        for (int slot = 0; slot < size; slot++) {
            offsets[slot + 1] = Math.max(offsets[slot], slot < slots.elementEnds.length ? slots.elementEnds[slot] : 0);
        }
        return ListColumn.of(type, size, slots.cells.validity(size), offsets, elements);
    }

    private Column map(Slots slots, int size, ValuePlan plan) {
        ValuePlan entry = plan.children().get(0);
        Column keys = column(slots.keys(), slots.elementCount, entry.children().get(0));
        if (plan.way() == ValuePlan.Way.INFERRED && slots.keys().cells.validity(slots.elementCount) != null) {
            // Elements without keys are those of arrays, so the guess was wrong and the block will be dropped.
            return Column.nulls(plan.type(), size);
        }
        Column values =
                column(slots.elements(), slots.elementCount, entry.children().get(1));
        return list(
                slots,
                size,
                plan.type(),
                new StructColumn(entry.type(), slots.elementCount, null, List.of(keys, values)));
    }

    private Column stated(Slots slots, int size, ValuePlan plan) {
        Type type = plan.type();
        try {
            if (!type.kind().isNested()) {
                return StatedText.parse(strings(slots.cells, size), type, Conventions.JSON);
            }
            checkSorts(slots, size, type);
            if (type.kind() == Kind.STRUCT) {
                return new StructColumn(type, size, slots.cells.validity(size), fieldsOf(slots, size, plan));
            }
            ValuePlan element = plan.children().get(0);
            if (type.kind() != Kind.MAP) {
                return list(
                                slots,
                                size,
                                Type.list(type.element()),
                                column(slots.elements(), slots.elementCount, element))
                        .cast(type);
            }
            return map(slots, size, plan);
        } catch (CastException e) {
            String place =
                    "line " + chunk.lineAt(slots.cells.starts[e.row()]) + ", column " + Messages.quote(slots.path);
            throw new DataException(e.problem() + "; change its type in dtypes", e).at(place);
        }
    }

    private void checkSorts(Slots slots, int size, Type type) {
        Cells cells = slots.cells;
        byte expected = type.kind().isList() ? Cells.ARRAY : Cells.OBJECT;
        for (int slot = 0; slot < size; slot++) {
            if (cells.sorts[slot] != Cells.ABSENT && cells.sorts[slot] != expected) {
                throw new CastException(
                        slot,
                        Messages.quote(chunk.text(cells.starts[slot], cells.ends[slot])) + " is not a value of "
                                + type);
            }
        }
        slots.fields.forEach((name, field) -> {
            if (field.stated == null) {
                throw new CastException(field.lastSlot, type + " has no field " + Messages.quote(name));
            }
        });
    }
}
