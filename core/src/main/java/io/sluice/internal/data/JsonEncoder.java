package io.sluice.internal.data;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.sluice.data.Block;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.JsonStrings;
import java.util.List;

/** Writes the rows of one column as JSON. The type is looked at once, when the encoder is made. */
public interface JsonEncoder {
    void write(int row, ByteSink out);

    /** How NaN and the infinities are spelled, which strict JSON has no numbers for. */
    enum NonFinite {
        QUOTED,
        BARE
    }

    /** Writes each row of a block as an object. */
    static JsonEncoder ofRows(Block block) {
        return ofRows(block, NonFinite.QUOTED);
    }

    static JsonEncoder ofRows(Block block, NonFinite nonFinite) {
        return object(block.schema().fields(), block.columns(), nonFinite);
    }

    static JsonEncoder of(Column column) {
        return of(column, NonFinite.QUOTED);
    }

    private static JsonEncoder of(Column column, NonFinite nonFinite) {
        JsonEncoder present = ofPresent(column, nonFinite);
        if (column.validity() == null) {
            return present;
        }
        return (row, out) -> {
            if (column.isNull(row)) {
                out.putAscii("null");
            } else {
                present.write(row, out);
            }
        };
    }

    private static JsonEncoder ofPresent(Column column, NonFinite nonFinite) {
        Kind kind = column.type().kind();
        if (column instanceof BytesColumn text && kind == Kind.STRING) {
            return (row, out) -> JsonStrings.quote(text.data(), text.start(row), text.end(row), out);
        }
        if (column instanceof BooleanColumn flags) {
            return (row, out) -> out.putAscii(flags.getBoolean(row) ? "true" : "false");
        }
        if (column instanceof StructColumn structs) {
            return object(column.type().fields(), structs.children(), nonFinite);
        }
        if (column instanceof ListColumn lists) {
            return kind == Kind.MAP
                    ? sequence(lists, '{', entry((StructColumn) lists.elements(), nonFinite), '}')
                    : sequence(lists, '[', of(lists.elements(), nonFinite), ']');
        }
        if (column instanceof FixedColumn numbers && kind.isInteger() && kind != Kind.UINT64) {
            return (row, out) -> out.resize(NumberOutput.outputLong(numbers.getLong(row), out.reserve(24), out.size()));
        }
        boolean isAlwaysBare = kind.isInteger() || (kind.isFloat() && nonFinite == NonFinite.BARE);
        return (row, out) -> {
            boolean bare = isAlwaysBare || (kind.isFloat() && Double.isFinite(((FixedColumn) column).getDouble(row)));
            String quote = bare ? "" : "\"";
            out.putAscii(quote);
            out.putAscii(Spelling.text(column, row));
            out.putAscii(quote);
        };
    }

    private static JsonEncoder object(List<Field> fields, List<Column> columns, NonFinite nonFinite) {
        byte[][] keys = new byte[fields.size()][];
        JsonEncoder[] values = new JsonEncoder[fields.size()];
        for (int i = 0; i < keys.length; i++) {
            ByteSink key = new ByteSink(32);
            key.putAscii(i == 0 ? "" : ",");
            JsonStrings.quote(fields.get(i).name(), key);
            key.put(':');
            keys[i] = key.toArray();
            values[i] = of(columns.get(i), nonFinite);
        }
        return (row, out) -> {
            out.put('{');
            for (int i = 0; i < keys.length; i++) {
                out.put(keys[i]);
                values[i].write(row, out);
            }
            out.put('}');
        };
    }

    private static JsonEncoder entry(StructColumn entries, NonFinite nonFinite) {
        Column keys = entries.children().get(0);
        JsonEncoder values = of(entries.children().get(1), nonFinite);
        return (row, out) -> {
            JsonStrings.quote(Spelling.text(keys, row), out);
            out.put(':');
            values.write(row, out);
        };
    }

    private static JsonEncoder sequence(ListColumn lists, char open, JsonEncoder elements, char close) {
        return (row, out) -> {
            out.put(open);
            int start = lists.start(row);
            int end = lists.end(row);
            for (int element = start; element < end; element++) {
                if (element > start) {
                    out.put(',');
                }
                elements.write(element, out);
            }
            out.put(close);
        };
    }
}
