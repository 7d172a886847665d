package io.sluice;

import java.util.Iterator;

/** An iterator over a running pipeline. Its end, a failure or {@link #close()} releases every file and thread. */
public interface Cursor<T> extends Iterator<T>, AutoCloseable {
    @Override
    void close();
}
