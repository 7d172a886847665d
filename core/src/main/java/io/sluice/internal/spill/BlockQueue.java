package io.sluice.internal.spill;

import com.google.common.collect.Iterators;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Blocks that come back in order, with the same values and dictionaries, from a {@link Spill}. */
public final class BlockQueue implements Iterator<Block> {
    private record Entry(Schema schema, int rows, String source, Spill.Chunk values, List<Dictionary> dictionaries) {}

    private final Spill spill;
    private final ArrayDeque<Entry> entries = new ArrayDeque<>();
    private ByteSink bytes = new ByteSink(0);

    /** Those of the last block, which the next often shares. */
    private IdentityHashMap<FlatBytesColumn, Dictionary> latest = new IdentityHashMap<>();

    private Schema latestSchema = Schema.of();

    public BlockQueue(Spill spill) {
        this.spill = spill;
    }

    public void add(Block block) {
        List<FlatBytesColumn> used = new ArrayList<>(0);
        bytes.resize(0);
        block.columns().forEach(column -> ColumnBytes.write(column, bytes, used));
        Spill.Chunk values = spill.keep(bytes);

        IdentityHashMap<FlatBytesColumn, Dictionary> earlier = latest;
        latest = new IdentityHashMap<>();
        List<Dictionary> dictionaries = new ArrayList<>(used.size());
        for (FlatBytesColumn dictionary : used) {
            dictionaries.add(latest.computeIfAbsent(
                    dictionary, fresh -> earlier.containsKey(fresh) ? earlier.get(fresh) : new Dictionary(fresh)));
        }
        // Steps make a schema for each block, and a wide one outweighs all else that stays here.
        latestSchema = latestSchema.equals(block.schema()) ? latestSchema : block.schema();
        entries.addLast(new Entry(latestSchema, block.rowCount(), block.source(), values, dictionaries));
    }

    @Override
    public boolean hasNext() {
        return !entries.isEmpty();
    }

    @Override
    public Block next() {
        Entry entry = entries.removeFirst();
        latest = new IdentityHashMap<>();
        bytes = new ByteSink(0);
        ByteBuffer stored = bufferOf(entry.values());
        Iterator<FlatBytesColumn> dictionaries =
                Iterators.transform(entry.dictionaries().iterator(), Dictionary::get);
        List<Column> columns = new ArrayList<>();
        for (Field field : entry.schema().fields()) {
            columns.add(ColumnBytes.read(field.type(), entry.rows(), stored, dictionaries));
        }
        return new Block(entry.schema(), entry.rows(), columns).withSource(entry.source());
    }

    private static ByteBuffer bufferOf(Spill.Chunk chunk) {
        return ByteBuffer.wrap(chunk.take()).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** It is read once, and stays in memory until its last block has been taken. */
    private final class Dictionary {
        private final Type type;
        private final int size;
        private final Spill.Chunk chunk;
        private @Nullable FlatBytesColumn loaded;

        Dictionary(FlatBytesColumn entries) {
            type = entries.type();
            size = entries.size();
            bytes.resize(0);
            ColumnBytes.write(entries, bytes, List.of());
            chunk = spill.keep(bytes);
        }

        FlatBytesColumn get() {
            if (loaded == null) {
                loaded = (FlatBytesColumn) ColumnBytes.read(type, size, bufferOf(chunk), Collections.emptyIterator());
            }
            return loaded;
        }
    }
}
