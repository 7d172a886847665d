package io.sluice.internal.expr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.OptionException;
import io.sluice.data.Bits;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.NullColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Utf8;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The functions of text. */
final class Texts {
    private Texts() {}

    static Column apply(Op op, Column given, List<String> arguments) {
        Column column = given instanceof NullColumn ? Column.nulls(Type.STRING, given.size()) : given;
        if (op == Op.LENGTH) {
            return length(column);
        }
        if (!(column instanceof BytesColumn text) || column.type().kind() != Kind.STRING) {
            throw op.refuse(column);
        }
        if (column instanceof DictionaryColumn encoded && encoded.dictionary().size() < column.size()) {
            int[] entries = new int[column.size()];
            Arrays.setAll(entries, row -> encoded.isNull(row) ? -1 : encoded.index(row));
            return apply(op, encoded.dictionary(), arguments).take(entries);
        }
        return switch (op) {
            case LOWER -> change(text, value -> value.toLowerCase(Locale.ROOT));
            case UPPER -> change(text, value -> value.toUpperCase(Locale.ROOT));
            case STRIP -> change(text, String::strip);
            case REPLACE -> change(text, value -> value.replace(arguments.get(0), arguments.get(1)));
            case REGEX_REPLACE -> replaceMatches(text, compile(arguments.get(0)), arguments.get(1));
            case REGEX_CONTAINS -> {
                Pattern pattern = compile(arguments.get(0));
                yield test(text, row -> pattern.matcher(text.getString(row)).find());
            }
            default -> find(op, text, arguments.get(0).getBytes(UTF_8));
        };
    }

    private static Pattern compile(String regex) {
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new OptionException(Messages.quote(regex) + " is not a regular expression: " + e.getDescription(), e);
        }
    }

    private static Column replaceMatches(BytesColumn text, Pattern pattern, String replacement) {
        try {
            return change(text, value -> pattern.matcher(value).replaceAll(replacement));
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new OptionException(
                    Messages.quote(replacement) + " is not a replacement: " + e.getMessage()
                            + "; write a dollar sign as \\$",
                    e);
        }
    }

    private static Column change(BytesColumn text, UnaryOperator<String> function) {
        ColumnBuilder out = ColumnBuilder.of(Type.STRING);
        for (int row = 0; row < text.size(); row++) {
            out.add(text.isNull(row) ? null : function.apply(text.getString(row)));
        }
        return out.build();
    }

    private static Column test(Column text, IntPredicate holds) {
        return new BooleanColumn(text.validity(), Bits.of(text.size(), row -> !text.isNull(row) && holds.test(row)));
    }

    private static Column find(Op op, BytesColumn text, byte[] wanted) {
        return test(text, row -> {
            int last = text.end(row) - wanted.length;
            int from = op == Op.ENDS_WITH ? Math.max(last, text.start(row)) : text.start(row);
            int to = op == Op.STARTS_WITH ? Math.min(last, text.start(row)) : last;
            for (int at = from; at <= to; at++) {
                if (Arrays.equals(text.data(), at, at + wanted.length, wanted, 0, wanted.length)) {
                    return true;
                }
            }
            return false;
        });
    }

    private static Column length(Column column) {
        IntUnaryOperator length;
        if (column instanceof ListColumn lists) {
            length = row -> lists.end(row) - lists.start(row);
        } else if (column instanceof BytesColumn bytes) {
            length = column.type().kind() == Kind.STRING
                    ? row -> characters(bytes, row)
                    : row -> bytes.end(row) - bytes.start(row);
        } else {
            throw Op.LENGTH.refuse(column);
        }
        byte[] data = new byte[Long.BYTES * column.size()];
        for (int row = 0; row < column.size(); row++) {
            LittleEndian.putLong(data, Long.BYTES * row, length.applyAsInt(row));
        }
        return new FixedColumn(Type.INT64, column.size(), column.validity(), data);
    }

    private static int characters(BytesColumn text, int row) {
        int count = 0;
        for (int at = text.start(row); at < text.end(row); at++) {
            count += Utf8.isContinuation(text.data()[at]) ? 0 : 1;
        }
        return count;
    }
}
