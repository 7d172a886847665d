package io.sluice.writer.csv.internal;

import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Holds an append to the dialect of the folder's shards, since most programs read all files of a folder in one. */
record FolderSpelling(Dialect dialect, Schema rows, Function<List<Setting>, Schema> oldShard) {
    void check() {
        Schema asOurs = read(dialect.readerSettings()).filter(this::hasOurNames).orElse(null);
        if (asOurs == null) {
            if (read(List.of()).filter(this::hasOurNames).isPresent()) {
                throw new DataException(
                        "its shards have these columns, but another delimiter or other quotes; give their --delimiter, or convert the folder first");
            }
        } else if (dialect.isStrict() && hasFractions()) {
            checkDecimalPoints(asOurs);
        }
    }

    private Optional<Schema> read(List<Setting> settings) {
        try {
            return Optional.of(oldShard.apply(settings));
        } catch (DataException otherDialect) {
            return Optional.empty();
        }
    }

    private boolean hasOurNames(Schema old) {
        return Set.copyOf(old.names()).equals(Set.copyOf(rows.names()));
    }

    private boolean hasFractions() {
        return rows.fields().stream()
                .map(field -> field.type().kind())
                .anyMatch(kind -> kind.isNumber() && !kind.isInteger());
    }

    /** The columns of numbers must read alike whether the point is stated or the separator is detected. */
    private void checkDecimalPoints(Schema withPoints) {
        List<Field> numbers = rows.fields().stream()
                .filter(field -> field.type().kind().isNumber())
                .toList();
        List<Setting> detecting = new ArrayList<>(dialect.settingsOfCells());
        detecting.add(
                ReadOptions.columnsToRead(numbers.stream().map(Field::name).toArray(String[]::new)));
        Optional<Schema> detected = read(detecting);
        if (detected.isEmpty()
                || numbers.stream()
                        .map(Field::name)
                        .anyMatch(name -> !detected.get()
                                .field(name)
                                .type()
                                .equals(withPoints.field(name).type()))) {
            throw new DataException("its numbers have, or may have, decimal commas, and these rows would have points;"
                    + " convert the folder first, or append anyway with --no-strict");
        }
    }
}
