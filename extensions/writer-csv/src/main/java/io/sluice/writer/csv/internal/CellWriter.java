package io.sluice.writer.csv.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.data.Block;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.JsonLines;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.Words;
import java.nio.ByteBuffer;
import java.util.Base64;

/** Writes the cells of one column that are not null. The type is looked at once, when the writer is made. */
interface CellWriter {
    void write(int row, ByteSink out);

    /** Between semicolons 1.234 may as well be a thousand, as in German. 1.2340 cannot. */
    default CellWriter withClearPoints() {
        return (row, out) -> {
            int start = out.size();
            write(row, out);
            int point = out.size() - ".234".length();
            int first = out.array()[start] == '-' ? start + 1 : start;
            if (point > first
                    && point <= first + 3
                    && out.array()[point] == '.'
                    && out.array()[first] != '0'
                    && Words.indexOf(out.array(), point, out.size(), 'e') < 0) {
                out.put('0');
            }
        };
    }

    static CellWriter of(Column column, TextCells text) {
        Kind kind = column.type().kind();
        if (column instanceof BytesColumn values) {
            byte[] data = values.data();
            return kind == Kind.STRING
                    ? (row, out) -> text.writeText(data, values.start(row), values.end(row), out)
                    : (row, out) -> {
                        int start = values.start(row);
                        ByteBuffer spelled =
                                Base64.getEncoder().encode(ByteBuffer.wrap(data, start, values.end(row) - start));
                        text.write(spelled.array(), 0, spelled.limit(), out);
                    };
        }
        if (column instanceof BooleanColumn flags) {
            return (row, out) -> out.putAscii(flags.getBoolean(row) ? "true" : "false");
        }
        if (column instanceof FixedColumn values && (kind.isNumber() || kind == Kind.DATE || kind == Kind.TIMESTAMP)) {
            return ofDigits(values);
        }
        if (kind.isNested()) {
            return ofJson(column, text);
        }
        return (row, out) -> {
            byte[] spelled = column.text(row).getBytes(UTF_8);
            text.write(spelled, 0, spelled.length, out);
        };
    }

    private static CellWriter ofDigits(FixedColumn values) {
        return switch (values.type().kind()) {
            case FLOAT16, FLOAT32, FLOAT64 -> (row, out) -> Digits.putFloat(values, row, out);
            case DECIMAL -> (row, out) -> Digits.putDecimal(values, row, out);
            case DATE -> (row, out) -> Digits.putDate(values, row, out);
            case TIMESTAMP -> {
                long perSecond = values.type().unit().perSecond();
                boolean isInstant = values.type().zone().isPresent();
                yield (row, out) -> Digits.putTimestamp(values, row, perSecond, isInstant, out);
            }
            default -> (row, out) -> Digits.putInteger(values, row, out);
        };
    }

    /** Cuts each value out of its line of JSON, which is an object with one empty key. */
    private static CellWriter ofJson(Column column, TextCells text) {
        byte[] lines = JsonLines.encodeWithBareNan(Block.of(Schema.of(Field.of("", column.type())), column));
        int[] starts = new int[column.size() + 1];
        for (int row = 0; row < column.size(); row++) {
            starts[row + 1] = Words.indexOf(lines, starts[row], lines.length, '\n') + 1;
        }
        return (row, out) -> text.write(lines, starts[row] + "{\"\":".length(), starts[row + 1] - "}\n".length(), out);
    }
}
