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

    /** Writes each row of a block as an object. */
    static JsonEncoder ofRows(Block block) {
        return object(block.schema().fields(), block.columns());
    }

    static JsonEncoder of(Column column) {
        JsonEncoder present = ofPresent(column);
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

    private static JsonEncoder ofPresent(Column column) {
        Kind kind = column.type().kind();
        if (column instanceof BytesColumn text && kind == Kind.STRING) {
            return (row, out) -> JsonStrings.quote(text.data(), text.start(row), text.end(row), out);
        }
        if (column instanceof BooleanColumn flags) {
            return (row, out) -> out.putAscii(flags.getBoolean(row) ? "true" : "false");
        }
        if (column instanceof StructColumn structs) {
            return object(column.type().fields(), structs.children());
        }
        if (column instanceof ListColumn lists) {
            return kind == Kind.MAP
                    ? sequence(lists, '{', entry((StructColumn) lists.elements()), '}')
                    : sequence(lists, '[', of(lists.elements()), ']');
        }
        if (column instanceof FixedColumn numbers && kind.isInteger() && kind != Kind.UINT64) {
            return (row, out) -> out.resize(NumberOutput.outputLong(numbers.getLong(row), out.reserve(24), out.size()));
        }
        return (row, out) -> {
            boolean bare =
                    kind.isInteger() || (kind.isFloat() && Double.isFinite(((FixedColumn) column).getDouble(row)));
            String quote = bare ? "" : "\"";
            out.putAscii(quote);
            out.putAscii(Spelling.text(column, row));
            out.putAscii(quote);
        };
    }

    private static JsonEncoder object(List<Field> fields, List<Column> columns) {
        byte[][] keys = new byte[fields.size()][];
        JsonEncoder[] values = new JsonEncoder[fields.size()];
        for (int i = 0; i < keys.length; i++) {
            ByteSink key = new ByteSink(32);
            key.putAscii(i == 0 ? "" : ",");
            JsonStrings.quote(fields.get(i).name(), key);
            key.put(':');
            keys[i] = key.toArray();
            values[i] = of(columns.get(i));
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

    private static JsonEncoder entry(StructColumn entries) {
        Column keys = entries.children().get(0);
        JsonEncoder values = of(entries.children().get(1));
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
