package org.example.npy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.DataException;
import io.sluice.Option;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.RowFormat.Rows;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a NumPy array as one column, with a row for each index of its first axis. */
public final class NpyReader extends AbstractReader {
    public static final Option<String> COLUMN =
            Option.text("column", "The name of the column.").withDefault("value");

    /** A file starts with a line such as {@code {'descr': '<f4', 'fortran_order': False, 'shape': (100, 3), }}. */
    private static final Pattern HEADER = Pattern.compile(
            "(?s)\\x93NUMPY.{4,6}\\{'descr': (.*?), 'fortran_order': (True|False), 'shape': \\(([0-9, ]*)\\)[, ]*} *\n");

    private static final Pattern NUMBER = Pattern.compile("'[<|]([iuf])([1248])'");
    private static final Map<String, String> KINDS = Map.of("i", "int", "u", "uint", "f", "float");

    public NpyReader() {
        super("npy", "NumPy arrays of numbers", List.of(".npy"), COLUMN);
    }

    @Override
    public Source open(ReadRequest request) {
        String column = request.settings().get(COLUMN);
        return Source.ofRows(request, file -> rowsOf(file, column));
    }

    private static Rows rowsOf(Input file, String column) throws IOException {
        Matcher header = HEADER.matcher(new String(file.head(10_000), ISO_8859_1));
        if (!header.lookingAt()) {
            throw new DataException("it has no whole .npy header; write it with numpy.save");
        }
        Matcher number = NUMBER.matcher(header.group(1));
        if (!number.matches() || header.group(2).equals("True")) {
            throw new DataException(
                    "only little-endian numbers in C order are read; save array.astype('<f8', order='C')");
        }
        long rowBytes = Integer.parseInt(number.group(2));
        Type type = Type.parse(KINDS.get(number.group(1)) + Byte.SIZE * rowBytes);
        List<Long> shape = Pattern.compile("[0-9]+")
                .matcher(header.group(3))
                .results()
                .map(axis -> Long.valueOf(axis.group()))
                .toList();
        for (int axis = shape.size() - 1; axis > 0; axis--) {
            type = Type.fixedList(type, Math.toIntExact(shape.get(axis)));
            rowBytes = Math.multiplyExact(rowBytes, shape.get(axis));
        }
        return Rows.packed(Field.of(column, type), shape.isEmpty() ? 1 : shape.get(0), header.end(), rowBytes);
    }
}
