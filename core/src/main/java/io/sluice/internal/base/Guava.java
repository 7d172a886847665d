package io.sluice.internal.base;

import com.google.common.base.Preconditions;
import io.sluice.support.bytes.Floors;

/** Guava is used everywhere, so one that is too old is refused at the start, and not wherever it first fails. */
public final class Guava {
    private Guava() {}

    public static void require() {
        try {
            // Older versions lack this overload.
            Preconditions.checkArgument(true, "%s", 0);
        } catch (LinkageError e) {
            throw Floors.explain(e);
        }
    }
}
