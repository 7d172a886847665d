package io.sluice.writer.rerun.internal.table;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes an entity of each column of a table, or of each topic if it is a bag's. */
final class Table {
    private final Schema schema;
    private final Clock clock;
    private final Displays displays;
    private final Map<String, Display> byName = new HashMap<>();
    private @Nullable EntityPath indexEntity;

    Table(Schema schema, Clock clock, Displays displays) {
        this.schema = schema;
        this.clock = clock;
        this.displays = displays;
    }

    /** Returns the rows' times. */
    @CanIgnoreReturnValue
    Times add(Block block, boolean isEpisode) {
        Clock.Reading reading = clock.read(block, isEpisode);
        Bits timed = reading.timed();
        if (timed == null) {
            show(block, reading.ofTimed(), clock::tells);
        } else {
            int[] untimed = Bits.of(timed.size(), row -> !timed.get(row)).setIndexes();
            show(block.take(timed.setIndexes()), reading.ofTimed(), clock::tells);
            show(block.take(untimed), reading.counts().take(untimed), field -> false);
        }
        return reading.ofAll();
    }

    private void show(Block block, Times times, Predicate<Field> isTold) {
        int rows = block.rowCount();
        if (rows == 0) {
            return;
        }
        List<Named> indexes = new ArrayList<>();
        List<Named> values = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            Field field = schema.field(i);
            if (!isTold.test(field)) {
                (clock.isIndex(field) ? indexes : values).add(new Named(field, block.column(i)));
            }
        }
        for (Named column : clock.isBag() ? Named.nest(values, rows) : values) {
            byName.computeIfAbsent(column.name(), name -> displays.of(EntityPath.ROOT, column.field(), clock.isBag()))
                    .showPresent(column.column(), times);
        }
        if (!indexes.isEmpty()) {
            if (indexEntity == null) {
                indexEntity = displays.claim(EntityPath.ROOT, "index");
            }
            displays.log.putPlain(indexEntity, Named.structOf(indexes, rows), times);
        }
    }
}
