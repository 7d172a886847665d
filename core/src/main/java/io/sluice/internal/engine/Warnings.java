package io.sluice.internal.engine;

import io.sluice.RunListener;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Passes each warning on once, however often a run starts over, and stops a flood. */
final class Warnings implements Consumer<String> {
    private static final int MOST = 50;

    private final RunListener listener;
    private final Set<String> given = new HashSet<>();

    Warnings(RunListener listener) {
        this.listener = listener;
    }

    /** Passes on a warning that may come once for each of many files. */
    void ofReader(String message) {
        accept(
                given.size() < MOST || given.contains(message)
                        ? message
                        : "more files gave warnings, which are not shown");
    }

    @Override
    public void accept(String message) {
        if (given.add(message)) {
            listener.warning(message);
        }
    }
}
