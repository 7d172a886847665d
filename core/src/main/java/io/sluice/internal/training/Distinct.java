package io.sluice.internal.training;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.internal.data.Columns;
import io.sluice.internal.data.PackedRows;
import io.sluice.internal.spill.BlockQueue;
import io.sluice.internal.spill.Spill;
import io.sluice.spi.Workers;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first of the rows that have equal keys, in order. Rows pass as they come while the keys fit in half the
 * budget. After that, the rows whose keys are not among those wait, until {@link Repeats} has judged them all.
 */
public final class Distinct extends AbstractIterator<Block> {
    /** A block with each row's key and its hash. */
    private static final class Keyed {
        final Block block;
        final PackedRows keys;
        final long[] hashes;

        Keyed(Block block, List<String> columns, long seed) {
            this.block = block;
            keys = PackedRows.ofKeys(columns.isEmpty() ? block : Columns.select(block, columns));
            hashes = new long[block.rowCount()];
            for (int row = 0; row < hashes.length; row++) {
                hashes[row] = KeySet.hash(seed, keys.bytes(), keys.start(row), keys.length(row));
            }
        }
    }

    private final Iterator<Keyed> input;
    private final Spill spill;
    private final Workers workers;
    private KeySet seen;
    private @Nullable Iterator<Block> judged;

    /** Takes blocks of one schema, and the columns that make a key: all, if there are none. */
    public Distinct(Iterator<Block> blocks, List<String> columns, Spill spill, Workers workers) {
        this.spill = spill;
        this.workers = workers;
        // The result does not depend on it.
        long seed = ThreadLocalRandom.current().nextLong();
        input = new Ahead<>(
                Rebatching.inPieces(blocks), Block::byteSize, block -> new Keyed(block, columns, seed), workers);
        seen = new KeySet(spill.budget() / 2);
    }

    @Override
    protected @Nullable Block computeNext() {
        while (judged == null ? input.hasNext() : judged.hasNext()) {
            if (judged == null && seen.isFull()) {
                judged = judgeRest();
                continue;
            }
            Block kept = judged == null ? firsts(input.next()) : judged.next();
            if (kept.rowCount() > 0) {
                return kept;
            }
        }
        return endOfData();
    }

    private Block firsts(Keyed rows) {
        PackedRows keys = rows.keys;
        return Picking.keep(
                rows.block,
                Bits.of(
                        keys.count(),
                        row -> seen.add(rows.hashes[row], keys.bytes(), keys.start(row), keys.length(row))));
    }

    private Iterator<Block> judgeRest() {
        BlockQueue waiting = new BlockQueue(spill);
        Repeats repeats = new Repeats(spill);
        while (input.hasNext()) {
            Keyed rows = input.next();
            PackedRows keys = rows.keys;
            Bits unseen = Bits.of(
                    keys.count(),
                    row -> !seen.contains(rows.hashes[row], keys.bytes(), keys.start(row), keys.length(row)));
            for (int row : unseen.setIndexes()) {
                repeats.add(rows.hashes[row], keys.bytes(), keys.start(row), keys.length(row));
            }
            if (unseen.count() > 0) {
                waiting.add(Picking.keep(rows.block, unseen));
            }
        }
        seen = new KeySet(0);
        repeats.find(workers);
        return Iterators.transform(
                waiting, block -> Picking.keep(block, Bits.of(block.rowCount(), row -> !repeats.next())));
    }
}
