package io.sluice.internal.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A reader's source with the read options applied, as it is shipped to other machines. */
public record ScannedSource(Source source, Scan scan, Schema schema, List<Shard> plan) implements Source {
    /** The plan under a row cap: no shard for no rows, and otherwise one that walks the others. */
    public static List<Shard> cappedPlan(Source source, long maxRows) throws IOException {
        if (maxRows == 0) {
            return List.of();
        }
        return List.of(new Walk(source.localPlan()));
    }

    @Override
    public BlockStream read(Shard shard) throws IOException {
        BlockStream stored =
                shard instanceof Walk walk ? new ShardStream(source, walk.shards(), new Meter()) : source.read(shard);
        return scan.cap(new MappedStream(stored, Failures.namingFile(scan::apply)));
    }

    @Override
    public Optional<String> fingerprint() throws IOException {
        return source.fingerprint();
    }

    private record Walk(List<Shard> shards) implements Shard {
        @Override
        public String id() {
            return Hashing.sha256()
                    .hashString(shards.stream().map(Shard::id).collect(joining()), UTF_8)
                    .toString()
                    .substring(0, 12);
        }

        @Override
        public long estimatedBytes() {
            return shards.stream().anyMatch(shard -> shard.estimatedBytes() < 0)
                    ? -1
                    : shards.stream().mapToLong(Shard::estimatedBytes).sum();
        }

        @Override
        public List<FilePart> parts() {
            return shards.stream().flatMap(shard -> shard.parts().stream()).toList();
        }
    }
}
