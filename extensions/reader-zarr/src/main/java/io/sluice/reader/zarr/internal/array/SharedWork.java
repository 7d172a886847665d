package io.sluice.reader.zarr.internal.array;

import com.google.common.cache.CacheBuilder;
import io.sluice.spi.Workers;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decoded chunks and shard indexes that several reads need. Each is made once, whichever thread asks first, and is
 * dropped when its last share has been taken, or when memory is short.
 */
public final class SharedWork implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int SLOT_BYTES = 256;

    private final transient long capacity = Math.min(Workers.inline().memoryBudget(), Integer.MAX_VALUE);
    private final transient Map<Object, Slot> slots = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(capacity)
            .<Object, Slot>weigher((key, slot) -> slot.weight)
            .build()
            .asMap();

    /** Takes some of the shares of a result, of which there are {@code total}. A key always goes with one type. */
    @SuppressWarnings("unchecked")
    <T> Optional<T> take(Object key, long shares, long total, Supplier<Optional<T>> work, ToLongFunction<T> bytesOf) {
        Slot slot = slots.computeIfAbsent(key, unused -> new Slot());
        synchronized (slot) {
            if (!slot.isMade) {
                Optional<T> made = work.get();
                slot.result = made.orElse(null);
                slot.isMade = true;
                // One that outweighs the cache would be dropped at once, and made again for each row.
                slot.weight = (int) Math.min(
                        capacity / 2,
                        SLOT_BYTES + made.map(bytesOf::applyAsLong).orElse(0L));
                slots.put(key, slot);
            }
            slot.taken += shares;
            if (slot.taken >= total) {
                slots.remove(key, slot);
            }
            return Optional.ofNullable((T) slot.result);
        }
    }

    /** A copy on another machine starts empty. */
    private Object readResolve() {
        return new SharedWork();
    }

    private static final class Slot {
        private volatile int weight = SLOT_BYTES;
        private boolean isMade;
        private @Nullable Object result;
        private long taken;
    }
}
