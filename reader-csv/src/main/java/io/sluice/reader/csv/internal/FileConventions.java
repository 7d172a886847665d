package io.sluice.reader.csv.internal;

import io.sluice.DataException;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.ReadContext;
import io.sluice.support.text.Conventions;
import io.sluice.support.text.Evidence;
import io.sluice.support.text.QuietContext;
import io.sluice.support.text.ScalarDecoder;
import io.sluice.support.text.Spellings;
import io.sluice.support.text.TextChunk;
import io.sluice.support.text.TextChunks;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * The decimal separator and date order of each column of one file, which no other file has a say in.
 *
 * <p>When a chunk meets values that depend on them, the file is searched from its start to the first proof, so that
 * every chunk and shard comes to the same format.
 */
final class FileConventions {
    /** A pipe may never end. What it has not proven by then stays unproven. */
    private static final int MOST_CHUNKS_OF_PIPE = 64;

    /** @param isAmbiguous whether the column holds only numbers, and they have two readings */
    record ColumnFormat(Conventions conventions, boolean isAmbiguous) {}

    private final CsvFile file;
    private final Conventions stated;
    private final boolean hasSemicolons;
    private final boolean favoursComma;
    private final Map<Integer, ColumnFormat> formats = new ConcurrentHashMap<>();

    FileConventions(CsvFile file, Conventions stated, boolean hasSemicolons, boolean showsDecimalCommas) {
        this.file = file;
        this.stated = stated;
        this.hasSemicolons = hasSemicolons;
        favoursComma = hasSemicolons || showsDecimalCommas;
    }

    /** Whether the file is of the kind that has decimal commas. In any other, 1.234 is a fraction. */
    boolean favoursComma() {
        return favoursComma;
    }

    /** What is known of a column so far. */
    Conventions assumedFor(int column) {
        ColumnFormat format = formats.get(column);
        return format == null ? stated : format.conventions();
    }

    boolean dependsOnSeparator(Spellings values) {
        return (favoursComma || stated.decimalSeparator() != 0) ? values.hasSeparators() : values.hasLocalNumbers();
    }

    boolean needsProof(Spellings values) {
        return (stated.decimalSeparator() == 0 && dependsOnSeparator(values))
                || (stated.dateFormat() == null && values.needsDateOrder());
    }

    synchronized ColumnFormat formatOf(int column) throws IOException {
        if (!formats.containsKey(column)) {
            search(column);
        }
        return formats.getOrDefault(column, new ColumnFormat(stated, false));
    }

    private void search(int wanted) throws IOException {
        Evidence[] seen = new Evidence[file.names.size()];
        Arrays.fill(seen, Evidence.NONE);
        TextChunks.Records layout = file.layout();
        ReadContext quiet = new QuietContext(new CsvFormat(file.settings).emptyShape());
        long chunksLeft = layout.file().input().size() < 0 ? MOST_CHUNKS_OF_PIPE : Long.MAX_VALUE;
        try (TextChunks chunks =
                new TextChunks(layout, FilePart.whole(layout.file().input()), chunk -> context -> {
                    survey(chunk, seen, context);
                    return null;
                })) {
            for (BlockStream next = chunks.trySplit(); next != null && chunksLeft-- > 0; next = chunks.trySplit()) {
                next.next(quiet);
                IntStream.range(0, seen.length).forEach(column -> noteProof(column, seen[column]));
                if (formats.containsKey(wanted)
                        && IntStream.range(0, seen.length)
                                .allMatch(column ->
                                        formats.containsKey(column) || !needsProof(new Spellings(seen[column])))) {
                    return;
                }
            }
        } catch (DataException broken) {
            // The read itself reports the fault, if it gets that far.
        }
        boolean hasPoints = Arrays.stream(seen).map(Spellings::new).anyMatch(Spellings::provesPoint);
        boolean hasCommas = Arrays.stream(seen).map(Spellings::new).anyMatch(Spellings::fitsOnlyComma);
        for (int column = 0; column < seen.length; column++) {
            formats.putIfAbsent(column, unproven(column, seen[column], hasPoints, hasCommas));
        }
    }

    private void survey(TextChunk chunk, Evidence[] seen, ReadContext context) throws IOException {
        try (ChunkCells cells = new ChunkCells(file, chunk)) {
            while (cells.records.hasMore()) {
                int rows = cells.records.scan(context);
                for (int column = 0; column < seen.length; column++) {
                    Evidence more = file.settings.statedTypes().containsKey(file.names.get(column))
                            ? ScalarDecoder.surveyValues(chunk.data(), cells.column(column, rows), rows, stated)
                            : ScalarDecoder.survey(chunk.data(), cells.column(column, rows), rows, stated);
                    seen[column] = seen[column].merge(more);
                }
            }
        }
    }

    /** The first proof stands. A later value that goes against it keeps the column text. */
    private void noteProof(int column, Evidence evidence) {
        Spellings values = new Spellings(evidence);
        // Outside a file of semicolons, 1,5 may as well be a list.
        boolean provesComma = values.fitsOnlyComma()
                && favoursComma
                && (hasSemicolons || values.hasPointsAndComma() || isStatedNumber(column));
        Conventions proven = stated.dateFormat() == null ? stated.withDateOrder(values.dateOrder()) : stated;
        if (stated.decimalSeparator() == 0 && (provesComma || values.provesPoint())) {
            proven = proven.withDecimalSeparator(provesComma ? ',' : '.');
        }
        if (!proven.equals(stated) || evidence.equals(Evidence.TEXT)) {
            formats.putIfAbsent(column, new ColumnFormat(proven, false));
        }
    }

    /** The format of a column that proves nothing by itself, given which decimal separators its neighbours have. */
    private ColumnFormat unproven(int column, Evidence evidence, boolean hasPoints, boolean hasCommas) {
        Spellings values = new Spellings(evidence);
        boolean isNumber = isStatedNumber(column);
        if (stated.decimalSeparator() != 0) {
            return new ColumnFormat(stated, false);
        }
        if ((values.hasOnlyUnclearPoints() && (!favoursComma || (hasPoints && !hasCommas)))
                || (values.fitsOnlyPoint() && isNumber)) {
            return new ColumnFormat(stated.withDecimalSeparator('.'), false);
        }
        if (values.hasOnlyUnclearCommas() && hasSemicolons && hasCommas && !hasPoints) {
            return new ColumnFormat(stated.withDecimalSeparator(','), false);
        }
        boolean isUnclear = values.hasOnlyUnclearPoints() || values.hasOnlyUnclearCommas();
        boolean holdsNumbers = evidence.plan(stated, false).type().kind() != Kind.STRING;
        return new ColumnFormat(stated, isUnclear && (isNumber || (hasSemicolons && holdsNumbers)));
    }

    private boolean isStatedNumber(int column) {
        Type type = file.settings.statedTypes().get(file.names.get(column));
        return type != null && type.kind().isNumber();
    }
}
