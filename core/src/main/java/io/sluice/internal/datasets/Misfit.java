package io.sluice.internal.datasets;

import io.sluice.DataException;

/** Values that the types in use cannot hold. A run on a guess starts over; with settled types, the file has changed. */
public final class Misfit extends DataException {
    private static final long serialVersionUID = 1;

    public Misfit(String file) {
        super(file + ": its values no longer fit the types found in it, so it changed while being read; run again");
    }
}
