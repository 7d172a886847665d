package io.sluice.reader.mcap.internal.file;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sluice.reader.mcap.internal.sqlite.Journal;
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
    private final Map<String, List<Journal>> journals;
    private final Map<Integer, RandomAccess> open;
    private final Multiset<Integer> borrowed = HashMultiset.create();

    /** Takes the journals by the locations of their databases. */
    public Splits(List<Input> files, Map<String, List<Journal>> journals) {
        this(files, journals, new HashMap<>());
    }

    private Splits(List<Input> files, Map<String, List<Journal>> journals, Map<Integer, RandomAccess> open) {
        this.open = open;
        this.files = files;
        this.journals = journals;
    }

    /** The first file alone. Closing this closes that too. */
    public Splits first() {
        return new Splits(files.subList(0, 1), journals, open);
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
            for (Journal journal : journals.getOrDefault(file.location(), List.of())) {
                bytes = journal.over(bytes);
            }
            open.put(split, bytes);
        }
        return bytes;
    }

    /** A file that stays open until it is given back, since another thread will read it. */
    RandomAccess borrow(int split) throws IOException {
        borrowed.add(split);
        return get(split);
    }

    void giveBack(int split) {
        borrowed.remove(split);
    }

    /** A bag may have thousands of files. A single one stays open for the next pass. */
    void release(int split) throws IOException {
        if (files.size() > 1 && open.containsKey(split) && !borrowed.contains(split)) {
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
