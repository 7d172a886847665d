package io.sluice.spi;

import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import java.io.Serializable;

/** Sizes past which input is refused before anything is allocated for it. Each has an option that raises it. */
public record Limits(int recordBytes, int cellBytes, int depth, int columns) implements Serializable {
    public static final Limits DEFAULT = new Limits(256 << 20, 1 << 30, 256, 100_000);

    static Limits of(Settings settings) {
        return new Limits(
                settings.get(ReadOptions.MAX_RECORD_BYTES).intValue(),
                settings.get(ReadOptions.MAX_CELL_BYTES).intValue(),
                settings.get(ReadOptions.MAX_DEPTH).intValue(),
                settings.get(ReadOptions.MAX_COLUMNS).intValue());
    }

    /**
     * Checks a length that was read from a file against the limit and the heap.
     *
     * @param what such as {@code "a page"}
     */
    public int checkCell(long bytes, String what) {
        if (bytes < 0) {
            throw new DataException(what + " claims " + bytes + " bytes; the file is corrupt");
        }
        if (bytes > cellBytes) {
            throw exceeded(what + " of " + bytes + " bytes", cellBytes, "maxCellBytes");
        }
        if (bytes > Runtime.getRuntime().maxMemory()) {
            throw new DataException(what + " of " + bytes + " bytes does not fit in the Java heap; raise -Xmx");
        }
        return (int) bytes;
    }

    /** Throws a {@link DataException} if a text record of this length is over the limit. */
    public void checkRecord(long bytes) {
        if (bytes > recordBytes) {
            throw exceeded("the length of a record, in bytes,", recordBytes, "maxRecordBytes");
        }
    }

    /** Throws a {@link DataException} if so many levels of nesting are over the limit. */
    public void checkDepth(int levels) {
        if (levels > depth) {
            throw exceeded("the depth of nesting", depth, "maxDepth");
        }
    }

    /** Throws a {@link DataException} if so many columns are over the limit. */
    public void checkColumns(int count) {
        if (count > columns) {
            throw exceeded("the number of columns", columns, "maxColumns");
        }
    }

    private static DataException exceeded(String what, int limit, String option) {
        return new DataException(what + " passes the limit of " + limit + "; if the file is sound, raise " + option);
    }
}
