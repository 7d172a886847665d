package io.sluice.reader.hdf5.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.SluiceException;
import io.sluice.data.Schema;
import io.sluice.reader.hdf5.internal.file.LinkedFiles;
import io.sluice.reader.hdf5.internal.file.Node;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FileFormat;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.RowFilter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.ObjLongConsumer;

/** Decodes one HDF5 file at a time. */
final class Hdf5Format implements FileFormat {
    private static final long serialVersionUID = 1;
    private static final GroupPattern EVERY_GROUP = GroupPattern.of(List.of("**"));

    private static final int MOST_COMPARED = 1000;

    private final Selection selection;
    private final List<Input> files;
    private final Opener opener;
    private final long rowCap;
    private volatile boolean anyFileMatches;

    Hdf5Format(Selection selection, ReadRequest request) {
        this.selection = selection;
        files = request.files();
        opener = Opener.of(request);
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
        try (LinkedFiles linked = opener.open(file, /* readsValues= */ false)) {
            Node root = linked.root();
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
                Iterator<String> groups = Iterators.transform(EVERY_GROUP.in(root, warning -> {}), Node::path);
                throw new DataException((files.size() > 1 ? "here and in the other files, " : "")
                        + Members.lacking(
                                "group matches",
                                selection.groups().toString(),
                                ImmutableList.copyOf(Iterators.limit(groups, MOST_COMPARED))));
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
        try (LinkedFiles linked = opener.open(file, /* readsValues= */ false)) {
            return selection.groups().in(linked.root(), warning -> {}).hasNext();
        } catch (IOException | UncheckedIOException | SluiceException e) {
            return true; // It is reported under its own name when its turn comes.
        }
    }

    /** A file that must be copied first is read once, whole. */
    @Override
    public boolean isSplittable(Input file) {
        return file.isSeekable() && !opener.downloads(file);
    }

    @Override
    public BlockStream read(FilePart part, RowFilter filter) throws IOException {
        LinkedFiles linked = opener.open(part.file(), /* readsValues= */ true);
        try {
            Episodes episodes = new Episodes(linked.root(), selection);
            return new Pieces(linked, episodes, part, rowCap < Long.MAX_VALUE);
        } catch (IOException | RuntimeException | Error e) {
            linked.close();
            throw e;
        }
    }
}
