package io.sluice.reader.json.internal;

import com.google.common.primitives.Ints;
import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Schema;
import io.sluice.spi.BadRow;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.support.bytes.Utf8;
import io.sluice.support.bytes.Words;
import io.sluice.support.text.Charsets;
import io.sluice.support.text.TextChunk;
import io.sluice.support.text.TextChunks;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes the records of one chunk. Without a shape, it only surveys. */
final class JsonChunk implements BlockStream {
    /** Rows times fields. Sparse keys would otherwise make a small chunk a huge block. */
    private static final int MOST_CELLS = 1 << 21;

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final JsonFormat format;
    private final String location;
    private final Framing framing;
    private final TextChunk chunk;
    private final @Nullable JsonShape shape;
    private final JsonParser parser;
    private int[] recordStarts = new int[0];

    /** The shape to read in, or what the earlier blocks of a survey showed. */
    private ValueShape known;

    private boolean started;
    private boolean closed;

    /** The next byte that is not UTF-8, or -1. */
    private int badByte;

    /** Whether a record of the file has been passed, and whether its array has been closed. */
    private boolean hasPassedRecord;

    private boolean isArrayClosed;

    JsonChunk(JsonFormat format, TextChunks.Records layout, TextChunk chunk, @Nullable JsonShape shape) {
        this.format = format;
        this.chunk = chunk;
        this.shape = shape;
        known = shape == null ? ValueShape.NONE : shape.root();
        location = layout.file().input().location();
        framing = (Framing) layout.ends();
        parser = new JsonParser(chunk, framing == Framing.LINES, format.limits());
        hasPassedRecord = !chunk.isFirst();
    }

    @Override
    public @Nullable Block next(ReadContext context) {
        if (closed) {
            return null;
        }
        if (!started) {
            started = true;
            badByte = Utf8.firstInvalid(chunk.data(), chunk.start(), chunk.end());
        }
        int start = parser.position;
        boolean hadPassedRecord = hasPassedRecord;
        ValueShape maps = known;
        while (true) {
            try {
                return parseBlock(context, maps);
            } catch (MapFound found) {
                maps = maps.merge(found.shape);
                parser.position = start;
                hasPassedRecord = hadPassedRecord;
            }
        }
    }

    private Block parseBlock(ReadContext context, ValueShape maps) {
        int start = parser.position;
        boolean hadPassedRecord = hasPassedRecord;
        int plannedFields = shape == null ? 0 : shape.plan().fieldCount();
        Slots root = Slots.root(format, maps);
        RecordTexts texts = format.recordColumn() == null ? null : new RecordTexts(location, chunk);
        int rows = 0;
        int recordStart = start;
        try {
            while (rows < context.rowsWanted()
                    && (long) rows * Math.max(plannedFields, root.fieldCount()) < MOST_CELLS
                    && findRecord()) {
                recordStart = parser.position;
                recordStarts = Ints.ensureCapacity(recordStarts, rows + 1, rows);
                recordStarts[rows] = recordStart;
                parseRecord(root, rows);
                rows++;
                if (texts != null) {
                    texts.add(recordStart, parser.position);
                }
            }
        } catch (Malformed e) {
            BadRow malformed = passOver(e, recordStart);
            // The slots hold part of the bad record, so the rows before it are parsed again.
            int resume = parser.position;
            root = parseAgain(start, hadPassedRecord, rows);
            parser.position = resume;
            hasPassedRecord = true;
            if (texts == null) {
                context.reject(malformed);
            } else {
                texts.add(malformed);
                rows++;
            }
        } catch (DataException e) {
            throw e.at("line " + chunk.lineAt(Math.min(parser.position, chunk.end())));
        }
        context.locate(rows, row -> chunk.lineAt(recordStarts[row]));
        return finish(root, rows, texts, context);
    }

    /** Forgets the maps that were found in this block, since a bad record may have been the cause. */
    private Slots parseAgain(int start, boolean hadPassedRecord, int rows) {
        ValueShape maps = known;
        while (true) {
            parser.position = start;
            hasPassedRecord = hadPassedRecord;
            Slots root = Slots.root(format, maps);
            try {
                for (int row = 0; row < rows && findRecord(); row++) {
                    parseRecord(root, row);
                }
                return root;
            } catch (MapFound found) {
                maps = maps.merge(found.shape);
            }
        }
    }

    private Block finish(Slots root, int rows, @Nullable RecordTexts texts, ReadContext context) {
        SlotColumns columns = new SlotColumns(chunk);
        List<Column> values = shape == null ? List.of() : columns.fieldsOf(root, rows, shape.plan());
        if (shape != null && texts != null) {
            values.add(texts.build());
        }
        Block block = new Block(shape == null ? Schema.of() : shape.schema(), rows, values);
        ValueShape seen = ValueShape.ofObjects(columns.objectShapeOf(root, rows));
        context.observe(new JsonShape(seen, format));
        if (shape == null) {
            known = known.merge(seen);
        }
        boolean mustSeeEnd = framing == Framing.ARRAY && chunk.isLast() && !isArrayClosed;
        if (parser.position >= chunk.end() && !mustSeeEnd) {
            close();
        }
        return block;
    }

    /** Moves to the start of the next record, if the chunk has one. */
    private boolean findRecord() {
        if (framing == Framing.LINES) {
            return findLine();
        }
        try {
            return framing == Framing.ARRAY ? findElement() : findObject();
        } catch (Malformed e) {
            // Between records there is nothing to skip.
            throw new DataException(e.reason, e);
        }
    }

    private boolean findLine() {
        while (parser.position < chunk.end()) {
            byte next = parser.peek();
            // Files that were joined end to end have a mark where each began.
            boolean isMark = next < 0
                    && Arrays.equals(chunk.data(), parser.position, parser.position + 3, BYTE_ORDER_MARK, 0, 3);
            if (next != '\n' && !isMark) {
                return true;
            }
            parser.position += isMark ? BYTE_ORDER_MARK.length : 1;
        }
        return false;
    }

    private boolean findObject() {
        boolean isFound = parser.peek() != '\n';
        if (isFound
                && !hasPassedRecord
                && chunk.isLast()
                && chunk.end() - parser.position < 1024
                && chunk.text(parser.position, chunk.end()).matches("\\{\\s*}\\s*")) {
            parser.position = chunk.end();
            return false;
        }
        return isFound;
    }

    private boolean findElement() {
        byte next = parser.peek();
        if (next == ']' && !isArrayClosed) {
            isArrayClosed = true;
            parser.position++;
            next = parser.peek();
        }
        if (next == '\n' && (isArrayClosed || !chunk.isLast())) {
            return false;
        }
        if (isArrayClosed) {
            throw parser.expected("nothing after the array");
        }
        if (hasPassedRecord && next != ',') {
            throw parser.expected("',' or ']'");
        }
        parser.position += hasPassedRecord ? 1 : 0;
        next = parser.peek();
        if (next == ']' || next == '\n') {
            throw parser.expected(next == ']' ? "an object after the last comma" : "an object");
        }
        return true;
    }

    private void parseRecord(Slots root, int row) {
        int start = parser.position;
        if (chunk.data()[start] != '{') {
            boolean isDocument = framing == Framing.LINES && chunk.data()[start] == '[';
            throw isDocument
                    ? new Malformed(
                            start,
                            "expected an object, found an array; if the file is one JSON document, use --format json")
                    : parser.expected("an object for each row");
        }
        parser.object(root, row, 1);
        format.limits().checkRecord(parser.position - start);
        // Files that were joined end to end may lack the line end between them.
        if (framing == Framing.LINES && parser.peek() != '\n' && parser.peek() != '{') {
            throw parser.expected("the end of the line after one object");
        }
        if (badByte >= 0 && badByte < parser.position) {
            throw new Malformed(badByte, Charsets.NOT_UTF_8);
        }
        hasPassedRecord = true;
    }

    /**
     * Only a line can be skipped: in a document, nobody can tell where a broken record ends. Where records are kept as
     * text, all the rest of a small file of objects counts as one.
     */
    private BadRow passOver(Malformed fault, int recordStart) {
        boolean takesRest =
                framing == Framing.SEQUENCE && format.recordColumn() != null && chunk.isFirst() && chunk.isLast();
        if (framing != Framing.LINES && !takesRest) {
            throw new DataException(fault.reason, fault)
                    .at("line " + chunk.lineAt(Math.min(fault.position, chunk.end())));
        }
        int lineEnd = takesRest ? chunk.end() : Words.indexOf(chunk.data(), recordStart, chunk.end() + 1, '\n');
        String text = chunk.text(recordStart, lineEnd);
        String reason = text.strip().equals("{")
                ? "the object goes on past its line; for indented JSON, use --format json"
                : fault.reason;
        parser.position = lineEnd;
        if (badByte >= 0 && badByte < lineEnd) {
            badByte = Utf8.firstInvalid(chunk.data(), lineEnd, chunk.end());
        }
        return new BadRow(location, chunk.lineAt(recordStart), reason, text);
    }

    @Override
    public void close() {
        closed = true;
        chunk.release();
    }
}
