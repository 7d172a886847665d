package io.sluice.internal.engine;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.spi.BadRow;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shape;
import io.sluice.spi.Workers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a worker read in one go, with all that the reader said meanwhile, so that the caller hears it in source order. */
public final class Batch implements ReadContext {
    private static final int SHORT_ENTRY = 32;

    private final Workers workers;
    private final int rowsWanted;
    private final boolean skipsBadRows;

    final List<Block> blocks = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<BadRow> badRows = new ArrayList<>();
    private @Nullable Shape evidence;

    /** What came after the blocks, if reading failed. */
    @Nullable
    RuntimeException failure;

    boolean isLast;
    long bytes;

    Batch(Workers workers, int rowsWanted, boolean skipsBadRows) {
        this.workers = workers;
        this.rowsWanted = rowsWanted;
        this.skipsBadRows = skipsBadRows;
    }

    /** At least a block's size. Where a dictionary has a few short entries, its rows are not looked at. */
    static long mostBytesOf(Block block) {
        long bytes = 0;
        for (Column column : block.columns()) {
            int longest = column instanceof DictionaryColumn encoded ? longestEntry(encoded) : Integer.MAX_VALUE;
            bytes += longest <= SHORT_ENTRY ? (long) column.size() * (Integer.BYTES + longest) : column.byteSize();
        }
        return bytes;
    }

    private static int longestEntry(DictionaryColumn column) {
        FlatBytesColumn entries = column.dictionary();
        int longest = entries.size() < column.size() ? 0 : Integer.MAX_VALUE;
        for (int entry = 0; entry < entries.size() && longest <= SHORT_ENTRY; entry++) {
            longest = Math.max(longest, entries.end(entry) - entries.start(entry));
        }
        return longest;
    }

    @Override
    public int rowsWanted() {
        return rowsWanted;
    }

    @Override
    public Workers workers() {
        return workers;
    }

    @Override
    public void warn(String message) {
        warnings.add(message);
    }

    @Override
    public void reject(BadRow row) {
        if (!skipsBadRows) {
            throw row.toException();
        }
        skip(row);
    }

    @Override
    public void skip(BadRow row) {
        badRows.add(row);
        bytes += row.text().length();
    }

    @Override
    public void observe(Shape more) {
        evidence = evidence == null ? more : evidence.merge(more);
    }

    public List<String> warnings() {
        return warnings;
    }

    public List<BadRow> badRows() {
        return badRows;
    }

    public @Nullable Shape evidence() {
        return evidence;
    }
}
