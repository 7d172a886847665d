package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.Node;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A flat leaf of fixed width whose page and dictionary there is no room to keep. A long span of its rows is decoded at
 * once, and waits in a temporary file, so that the page is not decompressed again for every block.
 */
final class SpilledLeaf {
    private final Supplier<LeafReader> opener;
    private final Type type;
    private final long groupRows;
    private final SpillFile file;
    private final long place;

    /** Rows [from, to) of the row group are in the file. */
    private long from;

    private long to;
    private @Nullable Levels levels;
    private @Nullable Bits validity;

    /** Takes the part of a file, from a place on, that its longest span needs. */
    SpilledLeaf(Supplier<LeafReader> opener, Type type, long groupRows, SpillFile file, long place) {
        this.opener = opener;
        this.type = type;
        this.groupRows = groupRows;
        this.file = file;
        this.place = place;
    }

    static boolean suits(Node leaf) {
        return LeafReader.skipsCheaply(leaf)
                && leaf.type().kind() != Kind.BOOLEAN
                && leaf.type().byteWidth() > 0
                && LeafTypes.widthOf(leaf.stored()) > 0;
    }

    /**
     * Reads rows that lie after all that were read before.
     *
     * @param picked the only ones of them to keep, or null for all
     * @param span how many rows to decode, if these are not at hand
     */
    LeafReader.Batch read(long position, int rows, int @Nullable [] picked, int span) {
        if (position + rows > to) {
            spill(position, span);
        }
        int first = (int) (position - from);
        byte[] data = new byte[rows * type.byteWidth()];
        file.read(place + (long) first * type.byteWidth(), data, 0, data.length);
        Column values =
                new FixedColumn(type, rows, validity == null ? null : validity.slice(first, first + rows), data);
        return new LeafReader.Batch(
                picked == null ? values : values.take(picked),
                requireNonNull(levels).copyOfRows(first, rows),
                rows);
    }

    private void spill(long position, int rows) {
        try (LeafReader reader = opener.get()) {
            LeafReader.Batch span = reader.read(position, rows, null, position + rows == groupRows);
            FixedColumn values = (FixedColumn) span.values();
            file.write(place, values.data(), values.start(0), rows * type.byteWidth());
            levels = span.levels();
            validity = values.validity();
        }
        from = position;
        to = position + rows;
    }
}
