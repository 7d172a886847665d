package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.RowFilter.Summary;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.LeafTypes.Physical;
import io.sluice.support.parquet.Node;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.ColumnMetaData;
import shaded.sluice.parquet.format.FileMetaData;
import shaded.sluice.parquet.format.Statistics;

/**
 * What a chunk's statistics say, as far as they can be believed.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/README.md#sort-order">Sort Order</a>
 */
record ChunkStatistics(OpenFile file) {
    static final Summary UNKNOWN = new Summary(true, true, null, null);

    Summary ofChunk(Node leaf, ColumnMetaData chunk) {
        Statistics statistics = chunk.getStatistics();
        if (statistics == null || !file.projected().writer().hasSoundStatistics(leaf)) {
            return UNKNOWN;
        }
        Column bounds = null;
        if (statistics.isSetMin_value() && statistics.isSetMax_value() && hasTypeOrder(leaf)) {
            bounds = boundsOf(leaf, statistics.getMin_value(), statistics.getMax_value());
        } else if (statistics.isSetMin() && statistics.isSetMax() && hasSignedOrder(leaf)) {
            bounds = boundsOf(leaf, statistics.getMin(), statistics.getMax());
        }
        boolean counted = statistics.isSetNull_count();
        return new Summary(
                !counted || statistics.getNull_count() != 0,
                !counted || statistics.getNull_count() != chunk.getNum_values(),
                bounds,
                null);
    }

    boolean hasTypeOrder(Node leaf) {
        FileMetaData metadata = file.footer().outline();
        return LeafTypes.hasKnownOrder(leaf.stored())
                && leaf.column() < metadata.getColumn_ordersSize()
                && metadata.getColumn_orders().get(leaf.column()).isSet();
    }

    /** The old statistics compared everything as signed, which is right only for these. */
    private static boolean hasSignedOrder(Node leaf) {
        Physical physical = Physical.of(leaf.stored());
        boolean isNumber = physical != Physical.BYTE_ARRAY && physical != Physical.FIXED_LEN_BYTE_ARRAY;
        return isNumber
                && LeafTypes.hasKnownOrder(leaf.stored())
                && !leaf.type().kind().isUnsigned();
    }

    /** Null if they cannot be trusted. */
    @Nullable
    Column boundsOf(Node leaf, byte[] min, byte[] max) {
        Column bounds = file.projected().writer().hasSoundBounds(leaf) ? decode(leaf, min, max) : null;
        return bounds == null
                        || isReversed(bounds)
                        || file.projected().calendar().moves(leaf, bounds)
                ? null
                : bounds;
    }

    /** The sign of a writer that compared in another order than the type's. */
    private static boolean isReversed(Column bounds) {
        if (bounds instanceof BytesColumn bytes) {
            return Arrays.compareUnsigned(bytes.data(), 0, bytes.end(0), bytes.data(), bytes.start(1), bytes.end(1))
                    > 0;
        }
        Kind kind = bounds.type().kind();
        return bounds instanceof FixedColumn numbers
                && ((kind.isInteger() && kind != Kind.UINT64) || kind.isTemporal())
                && numbers.getLong(0) > numbers.getLong(1);
    }

    /** A string's bounds may be cut inside a character, and are still bounds. */
    private static @Nullable Column decode(Node leaf, byte[] min, byte[] max) {
        int width = LeafTypes.widthOf(leaf.stored());
        byte[] both = Arrays.copyOf(min, min.length + max.length);
        System.arraycopy(max, 0, both, min.length, max.length);
        try {
            if (width == 0) {
                Type type = leaf.type().kind() == Kind.STRING ? Type.STRING : Type.BINARY;
                return Conversions.fromBytes(
                        leaf, new FlatBytesColumn(type, 2, null, new int[] {0, min.length, both.length}, both));
            }
            if (min.length != width || max.length != width) {
                return null;
            }
            Conversions.inPlace(leaf, width, both, 0, 2);
            Column bounds = Conversions.fromFixed(leaf, both, width, 2, null);
            boolean hasNan = bounds instanceof FixedColumn numbers
                    && leaf.type().kind().isFloat()
                    && (Double.isNaN(numbers.getDouble(0)) || Double.isNaN(numbers.getDouble(1)));
            return hasNan ? null : bounds;
        } catch (DataException notValues) {
            return null;
        }
    }
}
