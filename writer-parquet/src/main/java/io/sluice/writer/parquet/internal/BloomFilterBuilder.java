package io.sluice.writer.parquet.internal;

import io.sluice.OptionException;
import io.sluice.data.Column;
import io.sluice.spi.Messages;
import io.sluice.support.parquet.BloomFilters;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import shaded.sluice.parquet.format.SchemaElement;

/**
 * Gathers the hashes of one chunk's values, so that its Bloom filter is sized for how many of them are distinct.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/BloomFilter.md#sizing-an-sbbf">Sizing an SBBF</a>
 */
final class BloomFilterBuilder {
    private final SchemaElement element;
    private final double falsePositiveRate;
    private long[] hashes = new long[0];
    private int count;

    BloomFilterBuilder(SchemaElement element, double falsePositiveRate) {
        this.element = element;
        this.falsePositiveRate = falsePositiveRate;
    }

    /** The paths of the leaves that get one. None is in a list, so a chunk has no more hashes than rows. */
    static Set<String> leavesOf(StoredSchema stored, WritePlan plan) {
        Set<String> paths = new HashSet<>();
        for (String name :
                plan.settings().find(ParquetWriteOptions.BLOOM_FILTER).orElse(List.of())) {
            List<StoredSchema.Leaf> leaves = stored.leavesUnder(name, ParquetWriteOptions.BLOOM_FILTER);
            for (StoredSchema.Leaf leaf : leaves) {
                if (leaf.repetition() > 0 || !BloomFilters.canHash(leaf.element(), leaf.type())) {
                    throw new OptionException("no reader uses a Bloom filter for " + Messages.quote(leaf.path())
                            + ", which is " + (leaf.repetition() > 0 ? "in a list or a map" : leaf.type())
                            + "; leave it out of bloomFilter");
                }
                paths.add(leaf.path());
            }
        }
        return paths;
    }

    /** Adds slots [from, to) of a column, none of them null. */
    void add(Column column, int from, int to) {
        if (count + to - from > hashes.length) {
            hashes = Arrays.copyOf(hashes, Math.max(count + to - from, 2 * hashes.length));
        }
        for (int row = from; row < to; row++) {
            hashes[count++] = BloomFilters.hashOf(element, column, row);
        }
    }

    /** Hands over the bitset, and starts the next chunk. */
    byte[] drain() {
        Arrays.sort(hashes, 0, count);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            if (distinct == 0 || hashes[i] != hashes[distinct - 1]) {
                hashes[distinct++] = hashes[i];
            }
        }
        byte[] bitset = BloomFilters.bitsetOf(Arrays.copyOf(hashes, distinct), falsePositiveRate);
        hashes = new long[0];
        count = 0;
        return bitset;
    }
}
