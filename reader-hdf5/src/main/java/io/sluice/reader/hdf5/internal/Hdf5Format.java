package io.sluice.reader.hdf5.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.data.Schema;
import io.sluice.reader.hdf5.Hdf5Options;
import io.sluice.reader.hdf5.internal.file.Hdf5File;
import io.sluice.reader.hdf5.internal.file.Node;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FileFormat;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.RowFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.ObjLongConsumer;

/** Decodes one HDF5 file at a time. */
final class Hdf5Format implements FileFormat {
    private static final long serialVersionUID = 1;
    private static final GroupPattern EVERY_GROUP = GroupPattern.of(List.of("**"));

    private final Selection selection;
    private final List<Input> files;
    private final boolean downloads;
    private final long rowCap;
    private volatile boolean anyFileMatches;

    Hdf5Format(Selection selection, ReadRequest request) {
        this.selection = selection;
        files = request.files();
        downloads = request.settings().get(Hdf5Options.CACHE_REMOTE_FILES);
        rowCap = Math.max(1, request.rowHint().orElse(Long.MAX_VALUE));
    }

    @Override
    public Schema schema(Input file) throws IOException {
        GroupSchemas schema = new GroupSchemas(selection);
        walk(file, schema::add);
        return schema.build();
    }

    @Override
    public OptionalLong rowCount(Input file) throws IOException {
        return OptionalLong.of(walk(file, (episode, rows) -> {}));
    }

    /** Visits the groups up to the row cap, each with the number of its rows that count, and returns their sum. */
    @CanIgnoreReturnValue
    private long walk(Input file, ObjLongConsumer<Episode> visitor) throws IOException {
        try (RandomAccess bytes = open(file, false)) {
            Node root = Hdf5File.root(bytes, selection.limits());
            Episodes episodes = new Episodes(root, selection);
            long total = 0;
            while (total < rowCap && episodes.hasNext()) {
                Episode episode = requireNonNull(episodes.next());
                long rows = Math.min(episode.rows(), rowCap - total);
                visitor.accept(episode, rows);
                total += rows;
            }
            anyFileMatches = anyFileMatches || episodes.hasMatched() || matchesInAnother(file);
            if (!anyFileMatches) {
                throw new DataException(
                        "no group matches " + Messages.quote(selection.groups().toString())
                                + (files.size() > 1 ? ", here or in the other files" : "") + "; the groups here are: "
                                + Members.list(Iterators.transform(EVERY_GROUP.in(root, warning -> {}), Node::path)));
            }
            return total;
        }
    }

    private boolean matchesInAnother(Input file) {
        return files.stream()
                .filter(other -> !other.location().equals(file.location()))
                .anyMatch(this::mayMatch);
    }

    private boolean mayMatch(Input file) {
        try (RandomAccess bytes = open(file, false)) {
            return selection
                    .groups()
                    .in(Hdf5File.root(bytes, selection.limits()), warning -> {})
                    .hasNext();
        } catch (IOException | UncheckedIOException | DataException e) {
            return true; // It is reported under its own name when its turn comes.
        }
    }

    /** A file that must be copied first is read once, whole. */
    @Override
    public boolean isSplittable(Input file) {
        return file.isSeekable() && !(downloads && isRemote(file));
    }

    private static boolean isRemote(Input file) {
        return file.location().contains("://");
    }

    private RandomAccess open(Input file, boolean readsValues) throws IOException {
        boolean isCompressed = file.size() >= 0 && !file.isSeekable();
        return isCompressed || (readsValues && downloads && isRemote(file))
                ? RandomAccess.copyOf(file)
                : file.openRandom();
    }

    @Override
    public BlockStream read(FilePart part, RowFilter filter) throws IOException {
        RandomAccess bytes = open(part.file(), true);
        try {
            Episodes episodes = new Episodes(Hdf5File.root(bytes, selection.limits()), selection);
            return new Pieces(bytes, episodes, part, rowCap < Long.MAX_VALUE);
        } catch (IOException | RuntimeException | Error e) {
            bytes.close();
            throw e;
        }
    }
}
