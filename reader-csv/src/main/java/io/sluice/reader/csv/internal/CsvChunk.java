package io.sluice.reader.csv.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadContext;
import io.sluice.support.bytes.Utf8;
import io.sluice.support.bytes.Words;
import io.sluice.support.text.Cells;
import io.sluice.support.text.Conventions;
import io.sluice.support.text.Evidence;
import io.sluice.support.text.LocalNumbers;
import io.sluice.support.text.ScalarDecoder;
import io.sluice.support.text.ScalarPlan;
import io.sluice.support.text.StatedText;
import io.sluice.support.text.TextChunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes one chunk: first where its cells are, then a column at a time. Without a shape, it only surveys. */
final class CsvChunk implements BlockStream {
    private final CsvFile file;
    private final TextChunk chunk;
    private final @Nullable CsvShape shape;
    private final Conventions conventions;
    private Cells[] cells = new Cells[0];
    private @Nullable RecordScanner scanner;
    private boolean closed;

    CsvChunk(CsvFile file, TextChunk chunk, @Nullable CsvShape shape) {
        this.file = file;
        this.chunk = chunk;
        this.shape = shape;
        conventions = file.settings.conventions(file.favoursComma());
    }

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        if (closed) {
            return null;
        }
        RecordScanner records = scanner == null ? start(context) : scanner;
        scanner = records;
        int rows = records.scan(context);
        Map<String, CsvShape.Entry> evidence = new LinkedHashMap<>();
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        boolean hasDecimalCommas = false;
        boolean mayHoldCommas = Words.indexOf(chunk.data(), chunk.start(), chunk.end(), ',') >= 0;
        for (int index = 0; index < cells.length; index++) {
            String name = file.names.get(index);
            hasDecimalCommas = hasDecimalCommas || (mayHoldCommas && holdsDecimalComma(cells[index], rows));
            if (file.settings.projection().within(name).isAll()) {
                markNulls(cells[index], rows);
                Decoded decoded = decode(name, cells[index], rows, records);
                evidence.put(name, new CsvShape.Entry(decoded.evidence(), index >= file.namedWidth));
                if (decoded.column() != null) {
                    fields.add(Field.of(name, decoded.column().type()));
                    columns.add(decoded.column());
                }
            }
        }
        context.observe(new CsvShape(file.settings, evidence, hasDecimalCommas));
        if (!records.hasMore()) {
            close();
        }
        return new Block(Schema.of(fields), rows, columns);
    }

    private RecordScanner start(ReadContext context) throws IOException {
        if (chunk.isFirst()) {
            file.warnings.forEach(context::warn);
        }
        int badByte = Utf8.firstInvalid(chunk.data(), chunk.start(), chunk.end());
        if (badByte >= 0 && file.legacy.applies()) {
            context.warn(LegacyEncoding.WARNING);
            chunk.transcodeFrom(LegacyEncoding.CHARSET);
            badByte = -1;
        }
        Cells[] spare = file.spareCells.poll();
        cells = spare != null
                ? spare
                : Stream.generate(Cells::new).limit(file.names.size()).toArray(Cells[]::new);
        return new RecordScanner(file, chunk, cells, badByte);
    }

    /** Whether some cell is a number such as 21,5, whose comma cannot be one between thousands. */
    private boolean holdsDecimalComma(Cells column, int rows) {
        byte[] data = chunk.data();
        if (file.dialect.delimiter() == ',' && Words.indexOf(column.sorts, 0, rows, Cells.QUOTED) < 0) {
            return false;
        }
        for (int row = 0; row < rows; row++) {
            boolean mayBeNumber = data[column.starts[row]] <= '9';
            int comma = mayBeNumber
                    ? Words.indexOf(data, column.starts[row], Math.min(column.ends[row], column.starts[row] + 32), ',')
                    : -1;
            if (comma >= 0
                    && column.ends[row] - comma != 4
                    && LocalNumbers.hasDecimalComma(chunk.text(column.starts[row], column.ends[row]))) {
                return true;
            }
        }
        return false;
    }

    private void markNulls(Cells column, int rows) {
        for (String spelling : file.settings.nullValues()) {
            byte[] word = spelling.getBytes(UTF_8);
            for (int row = 0; row < rows; row++) {
                if (column.sorts[row] == Cells.BARE
                        && Arrays.equals(chunk.data(), column.starts[row], column.ends[row], word, 0, word.length)) {
                    column.sorts[row] = Cells.ABSENT;
                }
            }
        }
    }

    private record Decoded(@Nullable Column column, Evidence evidence) {}

    private Decoded decode(String name, Cells column, int rows, RecordScanner records) {
        Type stated = file.settings.statedTypes().get(name);
        ScalarPlan plan = shape == null ? null : shape.plans().get(name);
        if (stated != null) {
            try {
                Evidence evidence = stated.kind().isNumber()
                        ? ScalarDecoder.survey(chunk.data(), column, rows, conventions)
                        : Evidence.NONE;
                Conventions spelling =
                        plan != null && plan.hasDecimalComma() ? conventions.withDecimalComma() : conventions;
                return new Decoded(
                        shape == null ? null : StatedText.parse(strings(column, rows), stated, spelling), evidence);
            } catch (CastException e) {
                throw new DataException(e.problem() + "; change its type in dtypes, or list it in nullValues", e)
                        .at("line " + records.lineOf(e.row()) + ", column " + Messages.quote(name));
            }
        }
        Kind kind = plan == null ? Kind.NULL : plan.type().kind();
        if (plan == null || kind == Kind.NULL || kind == Kind.STRING) {
            return new Decoded(
                    kind == Kind.STRING ? strings(column, rows) : null,
                    ScalarDecoder.survey(chunk.data(), column, rows, conventions));
        }
        ScalarDecoder decoder = new ScalarDecoder(chunk.data(), column, rows, conventions, plan);
        return new Decoded(decoder.decode(), decoder.evidence());
    }

    private FlatBytesColumn strings(Cells column, int rows) {
        byte[] data = chunk.data();
        return column.toStrings(
                data,
                rows,
                Cells.QUOTED,
                (row, out) ->
                        CellCursor.unescape(data, column.starts[row], column.ends[row], file.dialect.quote(), out));
    }

    @Override
    public void close() {
        if (!closed && scanner != null) {
            file.spareCells.add(cells);
        }
        closed = true;
        chunk.release();
    }
}
