package io.sluice.reader.hdf5.internal.file;

import io.sluice.DataException;
import io.sluice.reader.hdf5.internal.file.Hyperslab.Axis;
import io.sluice.spi.Messages;
import io.sluice.spi.Workers;
import io.sluice.support.array.ElementBytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * The sources of a virtual dataset, all opened. The HDF5 library reads one that is missing as fill values, which cannot
 * be told from data; here it is an error.
 */
final class VirtualSources {

    /** After the first number that is missing from a series, so many more are tried, to tell a gap from its end. */
    private static final int GAP_SEARCH = 16;

    private record Source(String place, Dataset dataset, StoredSelection selection, StoredSelection target) {}

    private record Piece(String place, Dataset source, Region from, Region to, Function<Elements, byte[]> conversion) {}

    private final FileBytes file;
    private final Nesting nesting;
    private final Map<List<String>, Optional<Dataset>> opened = new HashMap<>();
    private final List<Source> sources = new ArrayList<>();
    private final Set<Integer> growingAxes = new HashSet<>();

    VirtualSources(FileBytes file, List<VirtualMapping> mappings, Nesting outer) {
        this.file = file;
        nesting = outer.inside(mappings.size());
        mappings.forEach(this::add);
    }

    private void add(VirtualMapping mapping) {
        List<String> names = mapping.spell(0);
        Dataset dataset = open(names).orElseThrow(() -> missing(names));
        StoredSelection source = mapping.source();
        StoredSelection target = mapping.target();
        if (target.unlimitedAxis() >= 0) {
            growingAxes.add(target.unlimitedAxis());
            if (mapping.isNumbered()) {
                addSeries(mapping);
                return;
            }
            Axis present = source.unlimited().within(dataset.length(source.unlimitedAxis()));
            source = source.limitedTo(present);
            target = target.limitedTo(target.unlimited().withCount(present.count()));
        }
        sources.add(new Source(placeOf(names), dataset, source, target));
    }

    private void addSeries(VirtualMapping mapping) {
        Axis blocks = mapping.target().unlimited();
        long number = 0;
        for (; open(mapping.spell(number)).isPresent(); number++) {
            List<String> names = mapping.spell(number);
            Axis block = Axis.range(blocks.indexAt(Math.multiplyExact(number, blocks.block())), blocks.block());
            sources.add(new Source(
                    placeOf(names),
                    open(names).orElseThrow(),
                    mapping.source(),
                    mapping.target().limitedTo(block)));
        }
        if (LongStream.rangeClosed(number + 1, number + GAP_SEARCH)
                .anyMatch(later -> open(mapping.spell(later)).isPresent())) {
            throw missing(mapping.spell(number));
        }
    }

    private Optional<Dataset> open(List<String> names) {
        return opened.computeIfAbsent(
                names,
                unused -> Damage.guard(
                        placeOf(names),
                        () -> (names.get(0).equals(VirtualMapping.SAME_FILE)
                                        ? Optional.of(file)
                                        : file.linked().find(file, names.get(0)))
                                .flatMap(holder -> datasetIn(holder, names.get(1)))));
    }

    private Optional<Dataset> datasetIn(FileBytes holder, String path) {
        try {
            return Node.root(holder).find(path).filter(Node::isDataset).map(node -> node.stored(nesting));
        } catch (Node.BrokenLink e) {
            return Optional.empty();
        }
    }

    private static String placeOf(List<String> names) {
        return "its source " + Messages.quote(names.get(1))
                + (names.get(0).equals(VirtualMapping.SAME_FILE)
                        ? ""
                        : " in " + Messages.quote(Messages.location(names.get(0))));
    }

    private static DataException missing(List<String> names) {
        return new DataException("it is a virtual dataset, and " + placeOf(names) + " is missing; put that in place");
    }

    /** An unlimited axis is as long as the sources are now. */
    long[] shape(long[] stored) {
        long[] shape = stored.clone();
        growingAxes.forEach(axis -> shape[axis] = sources.stream()
                .mapToLong(source -> source.target().end(axis))
                .max()
                .orElse(0));
        return shape;
    }

    /** What no source covers has the fill value. */
    DataLayout layoutOf(Dataset virtual, byte[] fillValue) {
        List<Piece> pieces = sources.stream()
                .map(source -> Damage.guard(source.place(), () -> pieceOf(source, virtual)))
                .toList();
        return new DataLayout() {
            @Override
            public void read(long from, long to, byte[] target, Workers workers) {
                ElementBytes.fill(target, fillValue);
                for (Piece piece : pieces) {
                    Damage.guard(piece.place(), () -> copy(piece, virtual, from, to, target, workers));
                }
            }

            @Override
            public long chunkRows() {
                return pieces.isEmpty() || pieces.get(0).source().rank() != virtual.rank()
                        ? 1
                        : pieces.get(0).source().chunkRows();
            }
        };
    }

    private Piece pieceOf(Source source, Dataset virtual) {
        Dataset dataset = source.dataset();
        dataset.chunkRows();
        Region from = source.selection().in(dataset.shape(), file.limits());
        Region to = source.target().in(virtual.shape(), file.limits());
        if (from.count() != to.count() || dataset.isNull() || source.target().isPoints()) {
            throw new DataException("it has " + from.count() + " values for " + to.count() + " places");
        }
        return new Piece(source.place(), dataset, from, to, Conversion.between(dataset.datatype(), virtual.datatype()));
    }

    /** Copies what a piece has of some rows, and returns the number of elements. */
    private static long copy(Piece piece, Dataset virtual, long from, long to, byte[] target, Workers workers) {
        long start = from * virtual.rowElements();
        long first = piece.to().countBefore(start);
        long end = piece.to().countBefore(to * virtual.rowElements());
        if (first < end) {
            int size = virtual.datatype().size();
            RegionReader reader =
                    new RegionReader(piece.source(), piece.from(), end, piece.conversion(), size, workers);
            long index = first;
            while (index < end) {
                long run = Math.min(end - index, piece.to().runAt(index));
                reader.copy(index, run, target, (int) (piece.to().offsetOf(index) - start) * size);
                index += run;
            }
        }
        return end - first;
    }
}
