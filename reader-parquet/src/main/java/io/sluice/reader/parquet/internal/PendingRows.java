package io.sluice.reader.parquet.internal;

/** Rows that one leaf has read, handed out in parts because another leaf's were too large for one block. */
final class PendingRows {
    private final LeafReader.Batch whole;
    private int row;
    private int entry;
    private int slot;

    PendingRows(LeafReader.Batch whole) {
        this.whole = whole;
    }

    int rows() {
        return whole.rows() - row;
    }

    LeafReader.Batch take(int rows) {
        if (rows == whole.rows()) {
            row = rows;
            return whole;
        }
        Levels levels = whole.levels().copyOfRows(entry, rows);
        int firstSlot = slot;
        row += rows;
        entry += levels.count();
        slot += levels.leafSlots();
        return new LeafReader.Batch(whole.values().slice(firstSlot, slot), levels, rows);
    }
}
