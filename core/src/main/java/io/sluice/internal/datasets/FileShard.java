package io.sluice.internal.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.sluice.spi.FilePart;
import io.sluice.spi.Shard;
import java.util.List;

/** Parts of files, in order. */
record FileShard(int ordinal, List<FilePart> parts) implements Shard {
    @Override
    public String id() {
        Hasher hash = Hashing.sha256().newHasher().putInt(ordinal);
        for (FilePart part : parts) {
            hash.putString(part.file().location(), UTF_8)
                    .putLong(part.file().size())
                    .putLong(part.start())
                    .putLong(part.end());
        }
        return hash.hash().toString().substring(0, 12);
    }

    @Override
    public long estimatedBytes() {
        boolean hasPipe = parts.stream().anyMatch(part -> part.file().size() < 0);
        return hasPipe
                ? -1
                : parts.stream().mapToLong(part -> part.end() - part.start()).sum();
    }
}
