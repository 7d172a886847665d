package io.sluice.writer.csv.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.support.bytes.ByteSink;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Spells the rows of one file, on any thread. */
final class Records {
    private final byte delimiter;
    private final String lineEnd;
    private final byte[] nullText;
    private final TextCells[] texts;

    Records(Dialect dialect, int width, IntFunction<TextCells.Style> styleOfColumn) {
        delimiter = (byte) dialect.delimiter();
        lineEnd = dialect.lineEnd();
        nullText = dialect.nullText().getBytes(UTF_8);
        texts = new TextCells[width];
        Arrays.setAll(texts, column -> new TextCells(dialect, column, width, styleOfColumn.apply(column)));
    }

    byte[] encode(Block block) {
        Column[] columns = block.columns().toArray(Column[]::new);
        CellWriter[] writers = new CellWriter[columns.length];
        Arrays.setAll(writers, column -> {
            CellWriter writer = CellWriter.of(columns[column], texts[column]);
            return delimiter == ';' && columns[column].type().kind().isNumber() ? writer.withClearPoints() : writer;
        });
        ByteSink out = new ByteSink((int) Math.min(1 << 20, 64 + 2 * block.byteSize()));
        for (int row = 0; row < block.rowCount(); row++) {
            writeRow(row, columns, writers, out);
        }
        return out.toArray();
    }

    private void writeRow(int row, Column[] columns, CellWriter[] writers, ByteSink out) {
        for (int column = 0; column < columns.length; column++) {
            if (column > 0) {
                out.put(delimiter);
            }
            if (columns[column].isNull(row)) {
                out.put(nullText);
                continue;
            }
            int start = out.size();
            writers[column].write(row, out);
            if (out.size() - start == nullText.length
                    && Arrays.equals(out.array(), start, out.size(), nullText, 0, nullText.length)) {
                out.resize(start);
                out.put('"');
                out.put(nullText);
                out.put('"');
            }
        }
        out.putAscii(lineEnd);
    }
}
