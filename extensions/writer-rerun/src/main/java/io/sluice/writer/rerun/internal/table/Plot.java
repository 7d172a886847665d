package io.sluice.writer.rerun.internal.table;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.writer.rerun.internal.chunk.Cells;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A line for a column of numbers, or for each element of a column of vectors. */
final class Plot {
    /** A longer vector without names is an embedding or a scan, and no use as lines. */
    private static final int MOST_UNNAMED_LINES = 100;

    /** The viewer's own are random, so a joint would differ between an action and a state. */
    private static final List<Long> COLORS = List.of(
            0x2F7ED8FFL, 0xE8762CFFL, 0x2CA05AFFL, 0xD6403AFFL, 0x8E63C7FFL, 0x1FB0B8FFL, 0xB59A1CFFL, 0xD9679FFFL);

    private final EntityPath entity;
    private final Log log;
    private List<String> names;
    private @Nullable Boolean isShown;

    Plot(EntityPath entity, Log log, List<String> names) {
        this.entity = entity;
        this.log = log;
        this.names = names;
    }

    static boolean takes(Type type) {
        return Numbers.isPlotted(type.kind().isList() ? type.element().type() : type);
    }

    /** Takes values of which none is null, and returns whether the lines hold them exactly. */
    @CanIgnoreReturnValue
    boolean show(Column values, Times times) {
        ChunkBuilder chunk = new ChunkBuilder(entity);
        if (!(values instanceof ListColumn lists)) {
            log.put(chunk.single("Scalars:scalars", Numbers.doubles(values)), times);
            return Numbers.fitDoubles(values);
        }
        if (isShown == null) {
            int length = lists.end(0) - lists.start(0);
            // LeRobot may name a vector's axis in place of its elements.
            names = names.size() == length ? names : List.of();
            isShown = !names.isEmpty() || length <= MOST_UNNAMED_LINES;
            if (!names.isEmpty()) {
                log.putStatic(new ChunkBuilder(entity)
                        .values("SeriesLines:names", Type.STRING, names)
                        .values(
                                "SeriesLines:colors",
                                Type.UINT32,
                                IntStream.range(0, length)
                                        .mapToObj(line -> COLORS.get(line % COLORS.size()))
                                        .toList()));
            }
        }
        if (!isShown) {
            return false;
        }
        Column elements = Cells.elementsOf(lists);
        log.put(chunk.multi("Scalars:scalars", Cells.around(lists, Numbers.doubles(elements))), times);
        return Numbers.fitDoubles(elements);
    }
}
