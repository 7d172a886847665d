package io.sluice.reader.zarr.internal.array;

import io.sluice.reader.zarr.internal.codec.ByteCodec;
import io.sluice.reader.zarr.internal.store.Store;
import io.sluice.reader.zarr.internal.store.Value;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Finds the chunks of one array in its store, and decompresses them. */
record StoredChunks(Store store, String prefix, Encoding encoding, Limits limits) implements Serializable {
    /** Names a shard, or with the numbers of inner chunks one that is nested in it. */
    private record ShardName(Location store, String key, List<Integer> inner) {}

    /** The decompressed bytes of a chunk, unless it was never written. */
    Optional<byte[]> read(long[] place, int size, SharedWork shared) {
        return find(cornerOf(place), encoding.shardings().size(), shared)
                .map(value -> ByteCodec.decode(encoding.chain().codecs(), value.readAll(limits), size, limits));
    }

    String describe(long[] place) {
        String key = store.describe(prefix + encoding.keyOf(cornerOf(place)));
        return encoding.shardings().isEmpty() ? key : key + ", chunk " + Arrays.toString(place);
    }

    private long[] cornerOf(long[] place) {
        long[] corner = new long[place.length];
        Arrays.setAll(corner, axis -> place[axis] * encoding.chunkShape()[axis]);
        return corner;
    }

    /** The value that holds an element, so many levels of shards down. */
    private Optional<Value> find(long[] element, int depth, SharedWork shared) {
        String key = prefix + encoding.keyOf(element);
        if (depth == 0) {
            Optional<Value> flat = store.find(key);
            return flat.isPresent() || !encoding.mayBeNested()
                    ? flat
                    : store.find(prefix + encoding.keyOf(element).replace('.', '/'));
        }
        Sharding sharding = encoding.shardings().get(depth - 1);
        List<Integer> inner = encoding.shardings().stream()
                .limit(depth - 1)
                .map(outer -> outer.numberOf(element))
                .toList();
        Supplier<Optional<Sharding.Index>> readIndex =
                () -> find(element, depth - 1, shared).map(shard -> sharding.readIndex(shard, limits));
        // Nothing tells when an index has been used for the last time, so only age drops it.
        return shared.take(new ShardName(store.location(), key, inner), 0, 1, readIndex, Sharding.Index::heldBytes)
                .flatMap(index -> index.find(sharding.numberOf(element)));
    }
}
