package io.sluice.support.text;

import io.sluice.data.Bits;
import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads cells as a stated list, map or struct: each is cut into its items, which are then parsed as columns of their own. */
final class NestedText {
    private NestedText() {}

    static Column parse(FlatBytesColumn texts, Type type, Conventions conventions) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        long[] present = new long[Bits.wordCount(texts.size())];
        for (int row = 0; row < texts.size(); row++) {
            String text = texts.isNull(row) ? "" : texts.getString(row).strip();
            try {
                rows.add(text.isEmpty() ? List.of() : Literal.itemsOf(text, type));
            } catch (IllegalArgumentException e) {
                throw new CastException(row, Messages.quote(text) + " is not a value of " + type);
            }
            present[row >>> 6] |= text.isEmpty() ? 0 : 1L << row;
        }
        Bits validity = Bits.wrap(present, texts.size());
        return type.kind() == Kind.STRUCT
                ? structs(rows, validity, type, conventions)
                : lists(rows, validity, type, conventions);
    }

    private static Column lists(List<List<@Nullable String>> rows, Bits validity, Type type, Conventions conventions) {
        boolean isMap = type.kind() == Kind.MAP;
        int[] offsets = new int[rows.size() + 1];
        ColumnBuilder keys = ColumnBuilder.of(Type.STRING);
        ColumnBuilder values = ColumnBuilder.of(Type.STRING);
        for (int row = 0; row < rows.size(); row++) {
            List<@Nullable String> items = rows.get(row);
            for (int at = 0; at < items.size(); at++) {
                (isMap && at % 2 == 0 ? keys : values).add(items.get(at));
            }
            offsets[row + 1] = values.size();
        }
        IntUnaryOperator rowOf = item ->
                (int) Arrays.stream(offsets).filter(offset -> offset <= item).count() - 1;
        Type element = type.element().type();
        if (!isMap) {
            Column elements = child(values, element, conventions, rowOf);
            return ListColumn.of(Type.list(element), rows.size(), validity, offsets, elements)
                    .cast(type);
        }
        List<Column> entries = List.of(
                child(keys, element.fields().get(0).type(), conventions, rowOf),
                child(values, element.fields().get(1).type(), conventions, rowOf));
        return ListColumn.of(
                type, rows.size(), validity, offsets, new StructColumn(element, offsets[rows.size()], null, entries));
    }

    private static Column structs(
            List<List<@Nullable String>> rows, Bits validity, Type type, Conventions conventions) {
        Schema fields = Schema.of(type.fields());
        List<ColumnBuilder> texts = type.fields().stream()
                .map(field -> ColumnBuilder.of(Type.STRING))
                .toList();
        for (int row = 0; row < rows.size(); row++) {
            List<@Nullable String> items = rows.get(row);
            for (int at = 0; at < items.size(); at += 2) {
                String key = String.valueOf(items.get(at));
                int index = fields.indexOf(key);
                if (index < 0) {
                    throw new CastException(row, type + " has no field " + Messages.quote(key));
                }
                if (texts.get(index).size() > row) {
                    throw new CastException(row, "the key " + Messages.quote(key) + " appears twice");
                }
                texts.get(index).add(items.get(at + 1));
            }
            for (ColumnBuilder field : texts) {
                if (field.size() == row) {
                    field.addNull();
                }
            }
        }
        List<Column> children = new ArrayList<>();
        for (Field field : type.fields()) {
            children.add(child(texts.get(children.size()), field.type(), conventions, row -> row));
        }
        return new StructColumn(type, rows.size(), validity, children);
    }

    private static Column child(ColumnBuilder texts, Type type, Conventions conventions, IntUnaryOperator rowOf) {
        try {
            return StatedText.parse((FlatBytesColumn) texts.build(), type, conventions);
        } catch (CastException e) {
            throw new CastException(rowOf.applyAsInt(e.row()), e.problem());
        }
    }
}
