package io.sluice.reader.mcap.internal.sqlite;

import io.sluice.DataException;

/** A page or row that is missing or not valid. The others may well be whole. */
public final class Damage extends DataException {
    private static final long serialVersionUID = 1;

    public Damage(String problem) {
        super(problem);
    }
}
