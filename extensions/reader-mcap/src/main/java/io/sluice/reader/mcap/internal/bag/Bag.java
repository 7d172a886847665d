package io.sluice.reader.mcap.internal.bag;

import io.sluice.DataException;
import io.sluice.reader.mcap.internal.file.Container;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.reader.mcap.internal.file.Splits;
import io.sluice.reader.mcap.internal.sqlite.Database;
import io.sluice.reader.mcap.internal.sqlite.Journal;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The files of one recording, in order.
 *
 * @param isInTimeOrder whether each file must carry on from the one before
 * @param journals those of its SQLite files, by the files' locations
 */
public record Bag(List<Input> files, boolean isInTimeOrder, List<String> warnings, Map<String, List<Journal>> journals)
        implements Serializable {
    /** How far, in nanoseconds, the two sides of a split may lie apart or overlap. */
    static final long SEAM = 1_000_000_000;

    Bag(List<Input> files, boolean isInTimeOrder, List<String> warnings) {
        this(files, isInTimeOrder, warnings, Map.of());
    }

    static Bag of(Input file) {
        return new Bag(List.of(file), false, List.of());
    }

    public Input first() {
        return files.get(0);
    }

    /** One recording of both, merged by time. */
    Bag join(Bag other) {
        Map<String, List<Journal>> both = new HashMap<>(journals);
        both.putAll(other.journals);
        return new Bag(Stream.concat(files.stream(), other.files.stream()).toList(), false, List.of(), both);
    }

    /** Opens its files, with another handle on the first. */
    public Splits open(Input first) {
        List<Input> all = new ArrayList<>(files);
        all.set(0, first);
        return new Splits(all, journals);
    }

    /** The same with the journals that lie beside its files. Bytes that a program holds have no neighbours. */
    Bag withJournals(ReadRequest request) throws IOException {
        Map<String, List<Journal>> found = new HashMap<>();
        for (Input file : files) {
            if (FileNames.isStored(file) && mayBeSqlite(file)) {
                found.put(file.location(), Journal.beside(request.location(file.location())));
            }
        }
        found.values().removeIf(List::isEmpty);
        return new Bag(files, isInTimeOrder, warnings, found);
    }

    private static boolean mayBeSqlite(Input file) throws IOException {
        return FileNames.hasKnownSuffix(file.location())
                ? FileNames.containerOf(file.location()) == Container.SQLITE
                : file.isSeekable() && Database.isSignedIn(file.head(Container.SIGNATURE_BYTES));
    }

    /** Sorting by time would shuffle two runs of a simulator's clock together. */
    public void checkOrder(Recording recording) {
        List<Recording.Times> times = recording.times();
        for (int i = 1; isInTimeOrder && i < times.size(); i++) {
            Recording.Times before = times.get(i - 1);
            long last = times.get(i).last();
            if (last < before.first() || last < before.last() - SEAM) {
                throw new DataException("the log time of its bag goes back from " + before.last() + " to "
                        + times.get(i).first() + " between two files; set joinFiles=false to read each file as a"
                        + " recording, or joinFiles=true to merge them by time");
            }
        }
    }
}
