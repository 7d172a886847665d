package io.sluice.writer.parquet.internal.layout;

import io.sluice.data.Block;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.FixedColumn;
import io.sluice.data.JsonLines;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.RawRecords;
import io.sluice.support.bytes.Words;

/** One block's records as JSON text, with where each came from. The columns are those of {@link RawRecords}. */
record Records(Column sources, FixedColumn lines, BytesColumn texts, Column problems) {
    static Records of(StructColumn raw) {
        return new Records(raw.flatten(0), (FixedColumn) raw.flatten(1), (BytesColumn) raw.flatten(2), raw.flatten(3));
    }

    /** Spells the rows of a table, whose numbers stand for lines. */
    static Records ofRows(Block block, String source, long firstNumber) {
        int rows = block.rowCount();
        byte[] json = JsonLines.encode(block);
        ColumnBuilder lines = ColumnBuilder.of(Type.INT64);
        ColumnBuilder texts = ColumnBuilder.of(Type.STRING);
        int start = 0;
        for (int row = 0; row < rows; row++) {
            int end = Words.indexOf(json, start, json.length, '\n');
            lines.addLong(firstNumber + row);
            texts.addBytes(json, start, end);
            start = end + 1;
        }
        Column sources = Column.repeat(Type.STRING, source, rows);
        return new Records(
                sources, (FixedColumn) lines.build(), (BytesColumn) texts.build(), Column.nulls(Type.STRING, rows));
    }

    Validation judge(Rule rule, int row, boolean isFromTable) {
        return problems.isNull(row)
                ? Validation.of(rule, texts.data(), texts.start(row), texts.end(row), isFromTable)
                : Validation.malformed(problems.text(row));
    }
}
