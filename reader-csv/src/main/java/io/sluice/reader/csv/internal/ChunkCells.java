package io.sluice.reader.csv.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.data.FlatBytesColumn;
import io.sluice.support.text.Cells;
import io.sluice.support.text.TextChunk;
import java.util.Arrays;
import java.util.stream.Stream;

/** The cells of one chunk, a block of rows at a time. Closing it gives back their buffers and the chunk's. */
final class ChunkCells implements AutoCloseable {
    final RecordScanner records;

    private final CsvFile file;
    private final TextChunk chunk;
    private final Dialect dialect;
    private final Cells[] columns;

    ChunkCells(CsvFile file, TextChunk chunk) {
        this.file = file;
        this.chunk = chunk;
        dialect = file.quoting.dialectOf(chunk.data(), chunk.start(), chunk.end());
        Cells[] spare = file.spareCells.poll();
        columns = spare != null
                ? spare
                : Stream.generate(Cells::new).limit(file.names.size()).toArray(Cells[]::new);
        records = new RecordScanner(file, dialect, chunk, columns);
    }

    /** One column of the rows last scanned, in which the stated spellings of null are absent. */
    Cells column(int index, int rows) {
        Cells column = columns[index];
        for (String spelling : file.settings.nullValues()) {
            byte[] word = spelling.getBytes(UTF_8);
            for (int row = 0; row < rows; row++) {
                if (column.sorts[row] == Cells.BARE
                        && Arrays.equals(chunk.data(), column.starts[row], column.ends[row], word, 0, word.length)) {
                    column.sorts[row] = Cells.ABSENT;
                }
            }
        }
        return column;
    }

    FlatBytesColumn strings(Cells column, int rows) {
        byte[] data = chunk.data();
        return column.toStrings(
                data,
                rows,
                Cells.QUOTED,
                (row, out) -> dialect.unescape(data, column.starts[row], column.ends[row], out));
    }

    @Override
    public void close() {
        file.spareCells.add(columns);
        chunk.release();
    }
}
