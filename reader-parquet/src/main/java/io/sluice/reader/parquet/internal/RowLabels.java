package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import io.sluice.reader.parquet.ParquetReadOptions;
import io.sluice.spi.Input;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.ReadRequest;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.JsonKeys;
import io.sluice.support.parquet.RangeIndex;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides when a pandas index that only a footer holds is read as a column, and makes that column. */
enum RowLabels {
    NONE,
    NAMED,
    ALL;

    /** Ranges without a name are all read if, taken together, they say more than the numbers of the rows. */
    static RowLabels of(ReadRequest request, FileKeys keys) {
        return switch (request.settings().get(ParquetReadOptions.RANGE_INDEX)) {
            case NONE -> NONE;
            case NAMED -> NAMED;
            case ALL -> sayMoreThanRowNumbers(request, keys) ? ALL : NAMED;
        };
    }

    private static boolean sayMoreThanRowNumbers(ReadRequest request, FileKeys keys) {
        boolean isFiltered = request.settings().find(ReadOptions.FILTER).isPresent();
        long wanted = isFiltered ? Long.MAX_VALUE : request.rowHint().orElse(Long.MAX_VALUE);
        boolean anyTells = false;
        boolean countOn = true;
        long rows = 0;
        ByteBuffer outline = null;
        String key = null;
        for (Iterator<Input> files = request.files().iterator(); files.hasNext() && rows < wanted; ) {
            Input file = files.next();
            try (RandomAccess bytes = file.openRandom()) {
                Footer footer = keys.footerOf(file, bytes, request.limits());
                key = footer.outlineKey().equals(outline)
                        ? key
                        : footer.keyValues().get(JsonKeys.PANDAS);
                outline = footer.outlineKey();
                if (key == null) {
                    return false;
                }
                RangeIndex range = RangeIndex.isSurelyRowNumbers(key)
                        ? null
                        : RangeIndex.in(key)
                                .filter(index -> index.fits(footer.rowCount()))
                                .orElse(null);
                boolean isInColumn = key.contains("[\"" + RangeIndex.NAMELESS_COLUMN + "\"]");
                anyTells |= isInColumn || (range != null && !range.countsFrom(0));
                countOn &= !isInColumn && (range == null ? rows == 0 : range.countsFrom(rows));
                rows += footer.rowCount();
            } catch (IOException | DataException e) {
                return false; // Reading meets it again, and says where.
            }
            if (!key.contains("\"range\"") && !anyTells) {
                return false; // Without an index, as from index=False, the rows could not all be labelled.
            }
        }
        return anyTells && !countOn;
    }

    /** The index in a file's keys, if it is to be a column. */
    Optional<RangeIndex> rangeIn(Map<String, String> keys) {
        String key = keys.get(JsonKeys.PANDAS);
        if (key == null || this == NONE || (this == NAMED && RangeIndex.isSurelyNameless(key))) {
            return Optional.empty();
        }
        return RangeIndex.in(key).filter(range -> this == ALL || range.column().equals(range.name()));
    }

    /** The labels of some rows from one on, or of only the picked among them. */
    static Column of(RangeIndex range, long firstRow, int rows, int @Nullable [] picked) {
        int size = picked == null ? rows : picked.length;
        byte[] labels = new byte[Math.multiplyExact(size, Long.BYTES)];
        for (int i = 0; i < size; i++) {
            long row = firstRow + (picked == null ? i : picked[i]);
            LittleEndian.putLong(labels, i * Long.BYTES, range.start() + row * range.step());
        }
        return new FixedColumn(Type.INT64, size, null, labels);
    }
}
