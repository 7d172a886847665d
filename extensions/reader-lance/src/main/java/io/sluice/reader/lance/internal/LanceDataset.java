package io.sluice.reader.lance.internal;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Longs;
import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.arrow.ArrowBridge;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.reader.lance.LanceOptions;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.ReadContext;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.SplitStream;
import io.sluice.spi.UnitDataset;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.lance.Fragment;
import org.lance.ipc.ScanOptions;

/**
 * One version of a dataset. Each fragment is a unit.
 */
final class LanceDataset implements UnitDataset {
    private static final long serialVersionUID = 1;
    private static final long BLOCK_BYTES = 4 << 20;
    /** Stored sizes say little of what compressed rows expand to. */
    private static final long MOST_BATCH_ROWS = 8_192;

    private final Location root;
    private final long version;
    private final ScanSchema columns;
    private final List<DataFragment> fragments = new ArrayList<>();

    private final Limits limits;
    /** The most rows that will be taken from any fragment. */
    private final long rowCap;

    static LanceDataset open(Location root, ReadRequest request) {
        return Binding.at(root.toString(), () -> {
            try (Binding latest = new Binding(root, OptionalLong.empty())) {
                Optional<String> wanted = request.settings().find(LanceOptions.VERSION);
                if (wanted.isEmpty()) {
                    return new LanceDataset(root, latest, request);
                }
                long number = Versions.resolve(wanted.get(), latest.dataset());
                try (Binding pinned = new Binding(root, OptionalLong.of(number))) {
                    return new LanceDataset(root, pinned, request);
                }
            }
        });
    }

    private LanceDataset(Location root, Binding binding, ReadRequest request) throws IOException {
        this.root = root;
        version = binding.dataset().version();
        columns = ScanSchema.of(root, binding, request);
        limits = request.limits();

        for (Fragment fragment : binding.dataset().getFragments()) {
            fragments.add(DataFragment.of(fragment, root));
        }
        Settings settings = request.settings();
        boolean isFiltered = settings.find(ReadOptions.FILTER).isPresent();
        rowCap = isFiltered ? Long.MAX_VALUE : request.rowHint().orElse(Long.MAX_VALUE);
    }

    @Override
    public Location location() {
        return root;
    }

    @Override
    public Schema schema() {
        return columns.schema();
    }

    @Override
    public long unitCount() {
        return fragments.size();
    }

    @Override
    public long bytes(long from, long to) {
        return fragments.subList((int) from, (int) to).stream()
                .mapToLong(DataFragment::bytes)
                .sum();
    }

    @Override
    public long unitsPerShard() {
        return 1;
    }

    @Override
    public OptionalLong rowCount() {
        return OptionalLong.of(fragments.stream().mapToLong(DataFragment::rows).sum());
    }

    /** A version never changes. A dataset that is made anew counts its versions again, but gives its files new names. */
    @Override
    public String fingerprint() {
        return fragments.stream()
                .flatMap(fragment -> fragment.files().stream())
                .map(file -> file.getPath())
                .collect(joining(" ", version + " ", ""));
    }

    @Override
    public long splitPoint(long from, long limit) {
        return from + 1;
    }

    @Override
    public BlockStream read(long from, long to) {
        Iterator<DataFragment> rest = fragments.subList((int) from, (int) to).iterator();
        return to - from == 1
                ? new FragmentScan(rest.next())
                : new SplitStream() {
                    @Override
                    public @Nullable BlockStream trySplit() {
                        return rest.hasNext() ? new FragmentScan(rest.next()) : null;
                    }
                };
    }

    /** Nothing is opened before the first row is asked for. */
    private final class FragmentScan implements BlockStream {
        private final DataFragment fragment;
        private @Nullable Binding binding;
        private Binding.@Nullable Scan scan;
        private Iterator<Block> batches = Collections.emptyIterator();
        private long rowsLeft;

        FragmentScan(DataFragment fragment) {
            this.fragment = fragment;
            rowsLeft = Math.min(fragment.rows(), rowCap);
        }

        private long rowBytes() {
            return Math.max(1, fragment.bytes() / Math.max(1, fragment.rows()));
        }

        private long batchRows() {
            return Longs.min(Math.max(1, BLOCK_BYTES / rowBytes()), MOST_BATCH_ROWS, rowsLeft);
        }

        /** A batch on the heap, and the one after it. Lance's own read-ahead is outside the heap. */
        @Override
        public long memoryBytes() {
            return 2 * batchRows() * rowBytes();
        }

        @Override
        public @Nullable Block next(ReadContext context) {
            if (rowsLeft == 0) {
                return null;
            }
            if (scan == null && columns.scanned().size() > 0) {
                start(context.rowsWanted());
            }
            return Binding.at(fragment.place(root), () -> columns.arrange(nextBatch(context.rowsWanted()), fragment));
        }

        private void start(int rowsWanted) {
            fragment.checkFiles(root);
            ScanOptions.Builder options = new ScanOptions.Builder()
                    .fragmentIds(List.of(fragment.id()))
                    .columns(columns.scanned().names())
                    .batchSize(Math.min(batchRows(), rowsWanted))
                    .batchReadahead(2);
            if (rowsLeft < fragment.rows()) {
                options.limit(rowsLeft);
            }
            batches = Binding.at(fragment.place(root), () -> openScan(options));
        }

        private Iterator<Block> openScan(ScanOptions.Builder options) {
            binding = new Binding(root, OptionalLong.of(version));
            scan = binding.scan(options);
            return ArrowBridge.blocks(scan.reader(), limits);
        }

        private Block nextBatch(int rowsWanted) {
            if (columns.scanned().size() == 0) {
                int rows = (int) Math.min(rowsWanted, rowsLeft);
                rowsLeft -= rows;
                return new Block(columns.scanned(), rows, List.of());
            }
            Block batch = batches.hasNext() ? batches.next() : null;
            if (batch == null || batch.rowCount() > rowsLeft || (batch.rowCount() == rowsLeft && batches.hasNext())) {
                throw new DataException("its rows are not as many as the manifest says; the dataset is corrupt");
            }
            rowsLeft -= batch.rowCount();
            return batch;
        }

        @Override
        public void close() {
            if (scan != null) {
                scan.close();
                scan = null;
            }
            if (binding != null) {
                binding.close();
                binding = null;
            }
        }
    }
}
