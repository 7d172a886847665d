package io.sluice.writer.csv.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.Messages;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Writes one file, and refuses one that would not read back whole. */
final class CsvEncoder implements FileEncoder {
    private final Dialect dialect;
    private final Schema schema;
    private final OutputStream out;
    private final Workers workers;

    /** By column, for the text that the header cannot mark as such. */
    private final Map<Integer, TextSurvey> surveys = new LinkedHashMap<>();

    private @Nullable FileEncoder rows;
    private boolean endsInNulls;

    CsvEncoder(Dialect dialect, Schema schema, OutputStream out, Workers workers) {
        if (schema.size() == 0) {
            throw new OptionException("delimited text cannot hold rows without columns; select at least one");
        }
        this.dialect = dialect;
        this.schema = schema;
        this.out = out;
        this.workers = workers;
    }

    @Override
    public void write(Block block) throws IOException {
        if (rows == null) {
            Records records = new Records(dialect, schema.size(), start(block.slice(0, 1)));
            rows = FileEncoder.ofRows(out, workers, records::encode);
        }
        surveys.forEach((column, survey) -> survey.add(block.column(column)));
        rows.write(block);
        endsInNulls = block.columns().stream().allMatch(column -> column.isNull(block.rowCount() - 1));
    }

    /** Writes what is above the rows, and returns how each column is to be quoted. */
    private IntFunction<TextCells.Style> start(@Nullable Block firstRow) throws IOException {
        if (dialect.hasBom()) {
            out.write("\uFEFF".getBytes(UTF_8));
        }
        if (!dialect.hasHeader()) {
            return column -> TextCells.Style.NONE;
        }
        Header header = new Header(dialect, schema, firstRow);
        if (dialect.isStrict()) {
            header.problem().ifPresent(problem -> {
                throw refusal(problem);
            });
            for (int column = 0; column < schema.size(); column++) {
                if (TextSurvey.isText(schema.field(column).type()) && !header.showsText(column)) {
                    surveys.put(column, new TextSurvey(schema.size() == 1 || header.marks(column)));
                }
            }
        }
        out.write(header.encode());
        return header::styleOf;
    }

    @Override
    public void finish() throws IOException {
        if (rows == null) {
            IntFunction<TextCells.Style> unused = start(null);
        }
        if (dialect.isStrict() && endsInNulls && dialect.nullText().isEmpty()) {
            throw refusal(
                    "the last row of a file has only nulls, and would be dropped as a spreadsheet's padding when it"
                            + " is read; add a column that has values, spell nulls with --null-text");
        }
        surveys.forEach((column, survey) -> survey.changedCell().ifPresent(cell -> {
            throw refusal("all text in the column "
                    + Messages.quote(schema.field(column).name())
                    + " looks like values, so " + Messages.quote(cell)
                    + " would not read back as it is spelled; cast the column, add one of numbers beside it");
        }));
    }

    private static DataException refusal(String problem) {
        return new DataException(problem + ", or write it anyway with --no-strict");
    }
}
