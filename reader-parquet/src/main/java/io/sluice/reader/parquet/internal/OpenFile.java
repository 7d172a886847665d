package io.sluice.reader.parquet.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.data.Schema;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.ModuleCipher;
import io.sluice.support.parquet.Node;
import io.sluice.support.parquet.RangeIndex;
import io.sluice.support.parquet.StoredChunk;
import io.sluice.support.parquet.StoredGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.ColumnChunk;

/** A file being read, with the columns that are wanted of it. Its row groups share it. */
record OpenFile(RandomAccess access, Footer footer, ProjectedSchema projected, Limits limits) {
    List<Node> columns() {
        return projected.columns();
    }

    int leafCount() {
        return projected.leafCount();
    }

    /** The pandas index that follows the stored columns, if one is wanted and has a label for each row. */
    Optional<RangeIndex> range() {
        return projected.range().filter(range -> range.fits(footer.rowCount()));
    }

    Schema schema() {
        Schema stored = projected.schema();
        return range().map(range -> stored.withFields(Stream.concat(stored.fields().stream(), Stream.of(range.field()))
                        .toList()))
                .orElse(stored);
    }

    long rowsBefore(int rowGroup) {
        return footer.groups().subList(0, rowGroup).stream()
                .mapToLong(StoredGroup::rows)
                .sum();
    }
    /** Tells the storage that the wanted chunks of a row group will be read, if all its rows are. */
    RandomAccess.Promise announce(RowRange rows) {
        StoredGroup group = footer.groups().get(rows.rowGroup());
        List<RandomAccess.Range> ranges = new ArrayList<>();
        if (rows.from() == 0 && rows.to() == group.rows() && group.chunks().size() == leafCount()) {
            addRanges(columns(), group.chunks(), ranges);
        }
        return access.willRead(ranges);
    }

    private static void addRanges(List<Node> nodes, List<StoredChunk> chunks, List<RandomAccess.Range> ranges) {
        for (Node node : nodes) {
            if (!node.isLeaf()) {
                addRanges(node.children(), chunks, ranges);
            } else if (chunks.get(node.column()).hasMetadata()) {
                StoredChunk chunk = chunks.get(node.column());
                ranges.add(new RandomAccess.Range(chunk.start(), chunk.start() + chunk.storedBytes()));
            }
        }
    }

    long rowsIn(int rowGroup) {
        return footer.groups().get(rowGroup).rows();
    }

    /** A chunk with its statistics and the places of its indexes. */
    ColumnChunk describe(int rowGroup, Node leaf) {
        chunk(rowGroup, leaf);
        try {
            return footer.rowGroups().get(rowGroup).getColumns().get(leaf.column());
        } catch (IndexOutOfBoundsException e) {
            throw Footer.corrupt("its footer lists its row groups twice");
        }
    }

    @Nullable
    ModuleCipher cipherOf(int rowGroup, Node leaf) {
        return footer.cipherOf(rowGroup, leaf.column());
    }

    @CanIgnoreReturnValue
    StoredChunk chunk(int rowGroup, Node leaf) {
        List<StoredChunk> chunks = footer.groups().get(rowGroup).chunks();
        if (chunks.size() != leafCount()) {
            throw Footer.corrupt("it has " + chunks.size() + " columns, but the schema has " + leafCount());
        }
        StoredChunk chunk = chunks.get(leaf.column());
        if (chunk.isEncrypted() && cipherOf(rowGroup, leaf) == null) {
            throw new DataException(
                    "the column " + Messages.quote(leaf.field().name()) + " is encrypted; give its key in"
                            + " decryptionKeys (-r decryptionKeys=FILE), or leave the column out");
        }
        if (!chunk.filePath().isEmpty() && footer.dataEnd() <= Integer.BYTES) {
            throw new DataException(
                    "it only summarises other files, such as " + Messages.quote(chunk.filePath()) + "; read those");
        }
        if (!chunk.holds(leaf.stored().getType())) {
            throw Footer.corrupt(
                    "the metadata of column " + Messages.quote(leaf.field().name()) + " does not match the schema");
        }
        return chunk;
    }
}
