package io.sluice;

import io.sluice.spi.Draft;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.StagingArea;
import io.sluice.spi.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** A storage as a stranger would write it, which can only create, open, discard and publish. */
public final class MemoryStorage implements Storage {
    static final NavigableMap<String, byte[]> FILES = new ConcurrentSkipListMap<>();
    static final Map<String, byte[]> STAGED = new ConcurrentHashMap<>();

    @Override
    public String name() {
        return "memory";
    }

    private static String bare(String location) {
        return location.replaceFirst("/$", "");
    }

    @Override
    public Optional<Storage.Entry> stat(String location) {
        String path = bare(location);
        if (FILES.containsKey(path)) {
            return Optional.of(new Storage.Entry(path, path, FILES.get(path).length, false, ""));
        }
        return list(path).stream().findAny().map(child -> new Storage.Entry(path, path, 0, true, ""));
    }

    @Override
    public List<Storage.Entry> list(String folder) {
        String prefix = bare(folder) + "/";
        return FILES.keySet().stream()
                .filter(path -> path.startsWith(prefix))
                .map(path -> prefix + path.substring(prefix.length()).replaceFirst("/.*", ""))
                .distinct()
                .map(child -> stat(child).orElseThrow())
                .toList();
    }

    @Override
    public RandomAccess open(String location) {
        return accessTo(FILES.get(location));
    }

    private static RandomAccess accessTo(byte[] bytes) {
        return new RandomAccess() {
            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public void read(long position, byte[] target, int offset, int length) {
                System.arraycopy(bytes, (int) position, target, offset, length);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Staging stage(String location, Staging.Terms terms) throws IOException {
        return Staging.of(this, location, terms, new Area(bare(location)));
    }

    private record Area(String output) implements StagingArea {
        @Override
        public Draft create(String name) {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            return new Draft() {
                @Override
                public void write(byte[] bytes, int offset, int length) {
                    content.write(bytes, offset, length);
                }

                @Override
                public void seal() {
                    STAGED.put(output + name, content.toByteArray());
                }
            };
        }

        @Override
        public RandomAccess open(String name) {
            return accessTo(STAGED.get(output + name));
        }

        @Override
        public void discard(String name) {
            STAGED.remove(output + name);
        }

        @Override
        public void publish(List<String> staged, List<String> stale) {
            staged.forEach(name -> FILES.put(output + name, STAGED.remove(output + name)));
            stale.forEach(name -> FILES.remove(output + name));
        }
    }
}
