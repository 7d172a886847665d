package io.sluice.reader.mcap.internal.file;

import io.sluice.spi.Input;
import io.sluice.spi.RandomAccess;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The files of one recording, each opened and decompressed when it is first needed. Not thread-safe. */
public final class Splits implements Closeable {
    private final List<Input> files;
    private final Map<Integer, RandomAccess> open = new HashMap<>();

    public Splits(List<Input> files) {
        this.files = files;
    }

    int count() {
        return files.size();
    }

    /** What goes before a place in an error. Core names the first file. */
    String prefixOf(int split) {
        return split == 0 ? "" : "continued in " + files.get(split).name() + ": ";
    }

    RandomAccess get(int split) throws IOException {
        RandomAccess bytes = open.get(split);
        if (bytes == null) {
            Input file = files.get(split);
            bytes = file.isSeekable() ? file.openRandom() : RandomAccess.copyOf(file);
            open.put(split, bytes);
        }
        return bytes;
    }

    /** A bag may have thousands of files. A single one stays open for the next pass. */
    void release(int split) throws IOException {
        if (files.size() > 1 && open.containsKey(split)) {
            open.remove(split).close();
        }
    }

    @Override
    public void close() throws IOException {
        for (RandomAccess bytes : open.values()) {
            bytes.close();
        }
        open.clear();
    }
}
