package io.sluice.reader.hdf5.internal.file;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The bytes that were last used, of an input and of all the files that it links to. Thread-safe. */
final class BlockCache {
    private static final long CACHE_BYTES = 16 << 20;

    record Key(int file, String kind, long address, long length) {}

    private final Map<Key, byte[]> blocks = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    private long cachedBytes;

    byte[] get(Key key, Supplier<byte[]> make) {
        synchronized (blocks) {
            byte[] known = blocks.get(key);
            if (known != null) {
                return known;
            }
        }
        byte[] made = make.get();
        synchronized (blocks) {
            if (made.length <= CACHE_BYTES / 2 && blocks.putIfAbsent(key, made) == null) {
                cachedBytes += weightOf(made);
            }
            for (Iterator<byte[]> oldest = blocks.values().iterator(); cachedBytes > CACHE_BYTES; oldest.remove()) {
                cachedBytes -= weightOf(oldest.next());
            }
        }
        return made;
    }

    private static int weightOf(byte[] entry) {
        return entry.length + 128;
    }
}
