package io.sluice.reader.hdf5.internal;

import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.spi.Workers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The rows of one group: one, or one for each timestep.
 *
 * @param names all its columns, in order, also those that it lacks or that are not needed
 * @param spread the compound datasets whose members are columns in their place
 * @param outputs the columns to read
 */
record Episode(
        Selection selection, String path, List<String> names, Set<String> spread, List<Output> outputs, long rows) {
    /** Rows are read about this many bytes at a time. */
    static final long BLOCK_BYTES = 4 << 20;

    /** Chunks that span more than this across all columns are decompressed more than once, to bound memory. */
    private static final long LARGEST_BLOCK_BYTES = 48 << 20;

    private static final long MOST_BLOCK_ROWS = 1 << 22;

    long rowBytes() {
        return outputs.stream().mapToLong(Output::rowBytes).reduce(1, LongMath::saturatedAdd);
    }

    /** The rows in a chunk of the column that costs most to read twice. Cuts fall on multiples of this. */
    long chunkRows() {
        return outputs.stream()
                .filter(Output::isSliced)
                .max(Comparator.comparingLong(
                        output -> LongMath.saturatedMultiply(output.rowBytes(), output.chunkRows())))
                .map(Output::chunkRows)
                .orElse(1L);
    }

    /** How many rows to read at once from a row on: whole chunks if they fit, and else an even share of one. */
    long blockRows(long from, long wanted) {
        long chunkRows = chunkRows();
        long rowBytes = rowBytes();
        long restOfChunk = chunkRows - from % chunkRows;
        long most = Math.max(1, Math.min(MOST_BLOCK_ROWS, LARGEST_BLOCK_BYTES / rowBytes));
        if (restOfChunk > most) {
            return LongMath.divide(restOfChunk, LongMath.divide(restOfChunk, most, RoundingMode.UP), RoundingMode.UP);
        }
        long more = Math.max(0, Math.min(wanted, BLOCK_BYTES / rowBytes) - restOfChunk);
        return restOfChunk + more / chunkRows * chunkRows;
    }

    /** This group with only some of its columns to read. */
    Episode with(Predicate<Output> kept) {
        return new Episode(
                selection, path, names, spread, outputs.stream().filter(kept).toList(), rows);
    }

    /** Its columns as metadata describes them. One that is missing or empty has a type that any other can take in. */
    Schema schema() {
        Map<String, Field> fields = new LinkedHashMap<>();
        names.stream().filter(selection::needs).forEach(name -> fields.put(name, Field.of(name, Type.NULL)));
        Optional.ofNullable(selection.pathColumn())
                .ifPresent(name -> fields.replace(name, Field.of(name, Type.STRING)));
        outputs.forEach(output ->
                fields.put(output.name(), output.field(output.isEmpty() ? output.blankType() : output.type())));
        return Schema.of(List.copyOf(fields.values()));
    }

    /** Rows from {@code from} up to {@code limit}; fewer if their strings or sequences are long. Missing columns are left out. */
    Block read(long from, long limit, Workers workers) {
        checkFits(rowBytes(), workers);
        long to = limit;
        long variable = variableBytes(from, to, workers);
        while (variable > 2 * BLOCK_BYTES && to - from > 1) {
            to = from + Math.max(1, (to - from) / (variable / BLOCK_BYTES));
            variable = variableBytes(from, to, workers);
        }
        checkFits(LongMath.saturatedAdd(rowBytes(), variable), workers);

        int count = (int) (to - from);
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        String pathColumn = selection.pathColumn();
        if (pathColumn != null) {
            fields.add(Field.of(pathColumn, Type.STRING));
            columns.add(Column.repeat(Type.STRING, path, count));
        }
        for (Output output : outputs) {
            Column column = output.read(from, to, workers);
            fields.add(output.field(column.type()));
            columns.add(column);
        }
        return new Block(Schema.of(fields), count, columns);
    }

    private long variableBytes(long from, long to, Workers workers) {
        return outputs.stream()
                .mapToLong(output -> output.variableBytes(from, to, workers))
                .reduce(0, LongMath::saturatedAdd);
    }

    /** Writing a row takes about three times its size: its values, their page, and the page compressed. */
    void checkFits(long bytes, Workers workers) {
        boolean passesLimit = outputs.stream()
                .anyMatch(output -> output.rowBytes() > selection.limits().cellBytes());
        if (passesLimit || bytes > workers.memoryBudget() / 3 * 4) {
            throw new DataException(
                    "a row of " + Messages.quote(path) + " takes " + bytes + " bytes, which is too much for "
                            + (passesLimit ? "one cell; " : "the Java heap; ")
                            + (selection.isTable() ? "" : "read a row for each timestep with -r table=true, ")
                            + "select fewer datasets, or raise " + (passesLimit ? "maxCellBytes" : "-Xmx"));
        }
    }
}
