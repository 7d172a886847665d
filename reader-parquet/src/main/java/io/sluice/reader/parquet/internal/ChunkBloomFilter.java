package io.sluice.reader.parquet.internal;

import com.google.common.base.Suppliers;
import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.spi.RowFilter;
import io.sluice.support.parquet.BloomFilters;
import io.sluice.support.parquet.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Supplier;
import shaded.sluice.parquet.column.values.bloomfilter.BlockSplitBloomFilter;

/** A chunk's Bloom filter, fetched when it is first asked about a value. */
final class ChunkBloomFilter implements RowFilter.ValueSet {
    private final Node leaf;
    private final Supplier<Optional<BlockSplitBloomFilter>> filter;

    ChunkBloomFilter(OpenFile file, int rowGroup, Node leaf, long offset) {
        this.leaf = leaf;
        filter = Suppliers.memoize(() -> {
            try {
                return BloomFilters.read(file.access(), offset, file.footer().dataEnd(), file.cipherOf(rowGroup, leaf));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    @Override
    public Type type() {
        return leaf.type();
    }

    @Override
    public boolean mayContain(Column value) {
        return filter.get()
                .map(bits -> BloomFilters.mayContain(bits, leaf.stored(), value, 0))
                .orElse(true);
    }
}
