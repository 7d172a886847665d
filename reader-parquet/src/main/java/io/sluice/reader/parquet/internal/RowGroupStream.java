package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.NotInlined;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.Node;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Decodes one row group, a block at a time, with its columns side by side on idle threads. */
final class RowGroupStream implements BlockStream {
    private final OpenFile file;
    private final RowRange owned;
    private final RowGroupFilter groupFilter;
    private final List<Node> nodes = new ArrayList<>();
    private final List<String> paths = new ArrayList<>();
    private final ArrayDeque<RowRange> ranges = new ArrayDeque<>();
    private final boolean isCapped;
    private RandomAccess.@Nullable Promise announced;
    private @Nullable LateMaterialization late;
    private long position;
    private @Nullable GroupSizes sizes;
    private @Nullable GroupLeaves leaves;

    /** The rows of a block that was ended early. They are read before any more are asked for, so leaves fall in step. */
    private int rowsOwed;

    private @Nullable PendingRows[] pending = new PendingRows[0];

    RowGroupStream(
            OpenFile file,
            RowRange owned,
            RowGroupFilter groupFilter,
            RandomAccess.@Nullable Promise announced,
            boolean isCapped) {
        this.announced = announced;
        this.isCapped = isCapped;
        this.file = file;
        this.owned = owned;
        this.groupFilter = groupFilter;
    }

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        try {
            if (late == null) {
                NotInlined.run(() -> start(context));
                late = new LateMaterialization(file, groupFilter, nodes);
            }
            return ranges.isEmpty() ? null : readBlock(context, late);
        } catch (DataException e) {
            throw e.at("row group " + owned.rowGroup());
        }
    }

    @Override
    public long memoryBytes() {
        try {
            return sizes().memoryBytes();
        } catch (DataException e) {
            throw e.at("row group " + owned.rowGroup());
        }
    }

    private GroupSizes sizes() {
        if (sizes == null) {
            for (Node column : file.columns()) {
                column.forEachLeaf(column.field().name(), (path, leaf) -> {
                    paths.add(path);
                    nodes.add(leaf);
                });
            }
            sizes = new GroupSizes(file, owned.rowGroup(), nodes);
        }
        return sizes;
    }

    private long groupRows() {
        return file.rowsIn(owned.rowGroup());
    }

    private void start(ReadContext context) throws IOException {
        ranges.addAll(groupFilter.mayMatch(owned));
        if (announced == null && !isCapped && ranges.size() == 1) {
            announced = file.announce(ranges.getFirst());
        }
        boolean readsToEnd =
                !isCapped && ranges.size() == 1 && ranges.getFirst().to() == groupRows();
        leaves = new GroupLeaves(file, owned.rowGroup(), nodes, paths, sizes(), context.workers(), isCapped);
        pending = new PendingRows[nodes.size()];
        leaves.open(readsToEnd ? context.workers() : null);
        for (Node leaf : nodes) {
            if (LeafTypes.hasUnknownType(leaf.stored())) {
                context.warn("the logical type of "
                        + Messages.quote(leaf.field().name()) + " is newer than Sluice, so it is read as the "
                        + leaf.type() + " that it is stored as");
            }
        }
    }

    private LeafReader.Batch read(int index, long skipped, int rows, int @Nullable [] picked) {
        return requireNonNull(leaves)
                .read(index, position, skipped, rows, ranges.getFirst().to(), picked);
    }

    /** Cuts the batches to the rows that all leaves have, and returns how many those are. */
    private int align(LeafReader.Batch[] batches, int wanted) {
        int rows = wanted;
        for (int index = 0; index < batches.length; index++) {
            PendingRows held = pending[index];
            rows = Math.min(rows, held == null ? batches[index].rows() : held.rows());
        }
        if (rows == wanted && rowsOwed == 0) {
            return rows;
        }
        for (int index = 0; index < batches.length; index++) {
            PendingRows held = pending[index];
            held = held == null ? new PendingRows(batches[index]) : held;
            batches[index] = held.take(rows);
            pending[index] = held.rows() == 0 ? null : held;
        }
        rowsOwed = wanted - rows;
        return rows;
    }

    private void forEachLeaf(@Nullable Workers workers, IntConsumer action) {
        if (workers != null) {
            workers.forEach(nodes.size(), action);
            return;
        }
        for (int index = 0; index < nodes.size(); index++) {
            action.accept(index);
        }
    }

    private Block readBlock(ReadContext context, LateMaterialization late) {
        RowRange range = ranges.getFirst();
        long skipped = Math.max(0, range.from() - position);
        position += skipped;
        int wanted = rowsOwed > 0
                ? rowsOwed
                : (int) Math.min(range.to() - position, Math.min(sizes().rowsPerBlock(), context.rowsWanted()));
        LeafReader.Batch[] batches = new LeafReader.Batch[nodes.size()];
        Workers workers = sizes().sharesLeaves(wanted) ? context.workers() : null;
        boolean defers = late.defersAny() && rowsOwed == 0;
        forEachLeaf(workers, index -> {
            if (pending[index] == null && !(defers && late.defers(nodes.get(index)))) {
                batches[index] = read(index, skipped, wanted, null);
            }
        });
        int[] picked = defers && Arrays.stream(batches).allMatch(batch -> batch == null || batch.rows() == wanted)
                ? late.pick(batches)
                : null;
        if (defers) {
            forEachLeaf(workers, index -> {
                if (batches[index] == null) {
                    batches[index] = read(index, skipped, wanted, picked);
                }
            });
        }
        int rows = align(batches, wanted);
        position += rows;
        List<Column> columns = picked == null
                ? new Assembler(batches).assembleAll(file.columns(), rows)
                : late.assemble(batches, rows, picked);
        file.range()
                .ifPresent(index -> columns.add(
                        RowLabels.of(index, file.rowsBefore(owned.rowGroup()) + position - rows, rows, picked)));
        Block block = new Block(file.schema(), picked == null ? rows : picked.length, columns);
        if (position == range.to()) {
            ranges.removeFirst();
        }
        if (ranges.isEmpty()) {
            close();
        }
        return block;
    }

    @Override
    public void close() {
        if (leaves != null) {
            leaves.close();
        }
        pending = new PendingRows[0];
        if (announced != null) {
            announced.drop();
        }
    }
}
