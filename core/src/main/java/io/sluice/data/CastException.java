package io.sluice.data;

import io.sluice.DataException;

/** A value that another type cannot hold. It knows its row, so that a reader can name the line. */
public final class CastException extends DataException {
    private static final long serialVersionUID = 1;

    private final int row;

    public CastException(int row, String problem) {
        super(problem);
        this.row = row;
    }

    /** The row within the column that was cast. */
    public int row() {
        return row;
    }
}
