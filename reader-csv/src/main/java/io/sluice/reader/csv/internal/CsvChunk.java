package io.sluice.reader.csv.internal;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadContext;
import io.sluice.support.bytes.Words;
import io.sluice.support.text.Cells;
import io.sluice.support.text.Conventions;
import io.sluice.support.text.Evidence;
import io.sluice.support.text.LocalNumbers;
import io.sluice.support.text.ScalarDecoder;
import io.sluice.support.text.ScalarPlan;
import io.sluice.support.text.Spellings;
import io.sluice.support.text.StatedText;
import io.sluice.support.text.TextChunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decodes one chunk: first where its cells are, then a column at a time. Without a shape, it only surveys. */
final class CsvChunk implements BlockStream {
    private final CsvFile file;
    private final TextChunk chunk;
    private final @Nullable CsvShape shape;
    private @Nullable ChunkCells cells;
    private boolean closed;

    CsvChunk(CsvFile file, TextChunk chunk, @Nullable CsvShape shape) {
        this.file = file;
        this.chunk = chunk;
        this.shape = shape;
    }

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        if (closed) {
            return null;
        }
        ChunkCells scanned = cells == null ? start(context) : cells;
        cells = scanned;
        int rows = scanned.records.scan(context);
        context.locate(rows, scanned.records::lineOf);
        Map<String, CsvShape.Entry> evidence = new LinkedHashMap<>();
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        boolean hasDecimalCommas = false;
        boolean mayHoldCommas =
                !file.conventions.favoursComma() && Words.indexOf(chunk.data(), chunk.start(), chunk.end(), ',') >= 0;
        for (int index = 0; index < file.names.size(); index++) {
            String name = file.names.get(index);
            Cells column = scanned.column(index, rows);
            hasDecimalCommas = hasDecimalCommas || (mayHoldCommas && holdsDecimalComma(column, rows));
            if (file.settings.projection().within(name).isAll()) {
                Decoded decoded = decode(index, column, rows, scanned);
                evidence.put(name, new CsvShape.Entry(decoded.evidence(), index >= file.namedWidth));
                if (decoded.column() != null) {
                    fields.add(Field.of(name, decoded.column().type()));
                    columns.add(decoded.column());
                }
            }
        }
        context.observe(new CsvShape(file.settings, evidence, hasDecimalCommas));
        if (!scanned.records.hasMore()) {
            close();
        }
        return new Block(Schema.of(fields), rows, columns);
    }

    private ChunkCells start(ReadContext context) {
        if (chunk.isFirst()) {
            file.warnings.forEach(context::warn);
        }
        return new ChunkCells(file, chunk);
    }

    /** Whether some cell is a number such as 21,5, which casts doubt on 1.234 in any column. */
    private boolean holdsDecimalComma(Cells column, int rows) {
        byte[] data = chunk.data();
        if (file.delimiter == ',' && Words.indexOf(column.sorts, 0, rows, Cells.QUOTED) < 0) {
            return false;
        }
        for (int row = 0; row < rows; row++) {
            boolean mayBeNumber = data[column.starts[row]] <= '9';
            int comma = mayBeNumber
                    ? Words.indexOf(data, column.starts[row], Math.min(column.ends[row], column.starts[row] + 32), ',')
                    : -1;
            if (comma >= 0 && LocalNumbers.hasDecimalComma(chunk.text(column.starts[row], column.ends[row]))) {
                return true;
            }
        }
        return false;
    }

    private record Decoded(@Nullable Column column, Evidence evidence) {}

    private Decoded decode(int index, Cells column, int rows, ChunkCells scanned) throws IOException {
        String name = file.names.get(index);
        Type stated = file.settings.statedTypes().get(name);
        try {
            return stated == null ? infer(index, column, rows, scanned) : parse(index, stated, column, rows, scanned);
        } catch (CastException e) {
            throw new DataException(e.problem(), e)
                    .at("line " + scanned.records.lineOf(e.row()) + ", column " + Messages.quote(name));
        }
    }

    private Decoded parse(int index, Type stated, Cells column, int rows, ChunkCells scanned) throws IOException {
        Conventions conventions = file.conventions.assumedFor(index);
        Kind kind = stated.kind();
        if ((kind.isNumber() || kind == Kind.DATE || kind == Kind.TIMESTAMP)
                && file.conventions.needsProof(
                        new Spellings(ScalarDecoder.surveyValues(chunk.data(), column, rows, conventions)))) {
            conventions = proven(index, column, rows);
        }
        try {
            return new Decoded(
                    shape == null ? null : StatedText.parse(scanned.strings(column, rows), stated, conventions),
                    Evidence.NONE);
        } catch (CastException e) {
            boolean hasComma = kind.isNumber() && textOf(column, e.row()).contains(",");
            throw new CastException(
                    e.row(),
                    e.problem() + "; change its type in dtypes, " + (hasComma ? "set decimalSeparator, " : "")
                            + "or list it in nullValues");
        }
    }

    private Decoded infer(int index, Cells column, int rows, ChunkCells scanned) throws IOException {
        ScalarPlan plan = shape == null ? null : shape.plans().get(file.names.get(index));
        Type type = plan == null ? Type.NULL : plan.type();
        if (file.quotedText.get(index) && Words.indexOf(column.sorts, 0, rows, Cells.QUOTED) >= 0) {
            return new Decoded(type.kind() == Kind.STRING ? scanned.strings(column, rows) : null, Evidence.TEXT);
        }
        Conventions assumed = file.conventions.assumedFor(index);
        Decoded decoded = read(type, column, rows, assumed);
        Evidence evidence = decoded.evidence();
        Spellings spellings = new Spellings(evidence);
        Conventions proven = file.conventions.needsProof(spellings) ? proven(index, column, rows) : assumed;
        if (!proven.equals(assumed)) {
            decoded = read(type, column, rows, proven);
            // The first reading has made blank cells absent, so only it has seen them.
            evidence = decoded.evidence().merge(new Evidence(evidence.seen(), 0, 0));
        }
        return new Decoded(
                type.kind() == Kind.STRING ? scanned.strings(column, rows) : decoded.column(),
                Spellings.settle(evidence, proven, file.conventions.dependsOnSeparator(spellings)));
    }

    private Decoded read(Type type, Cells column, int rows, Conventions conventions) {
        if (type.kind() == Kind.NULL || type.kind() == Kind.STRING) {
            return new Decoded(null, ScalarDecoder.survey(chunk.data(), column, rows, conventions));
        }
        ScalarDecoder decoder = new ScalarDecoder(chunk.data(), column, rows, conventions, type);
        return new Decoded(decoder.decode(), decoder.evidence());
    }

    private Conventions proven(int index, Cells column, int rows) throws IOException {
        FileConventions.ColumnFormat format = file.conventions.formatOf(index);
        for (int row = 0; format.isAmbiguous() && row < rows; row++) {
            String text = textOf(column, row);
            if (text.contains(".") || text.contains(",")) {
                throw new CastException(
                        row,
                        Messages.quote(text) + " may be a fraction or grouped thousands, and no value of its column"
                                + " shows which; say what comes before a fraction with decimalSeparator=. or decimalSeparator=,");
            }
        }
        return format.conventions();
    }

    private String textOf(Cells column, int row) {
        return column.sorts[row] == Cells.ABSENT ? "" : chunk.text(column.starts[row], column.ends[row]);
    }

    @Override
    public void close() {
        if (!closed && cells != null) {
            cells.close();
        }
        closed = true;
        chunk.release();
    }
}
