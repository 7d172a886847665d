package io.sluice.internal.datasets;

import com.google.common.math.LongMath;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.Shard;
import io.sluice.spi.UnitRange;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Packs files into shards, cutting those that can be cut. A size or count of 0 is one that the user did not give. */
record ShardPlanner(long targetBytes, long shardCount, long maxShards) implements Serializable {
    private static final long SMALLEST_DEFAULT = 1 << 20;
    private static final long LARGEST_DEFAULT = 128 << 20;
    private static final int DEFAULT_SHARDS = 64;

    static ShardPlanner of(Settings settings) {
        return new ShardPlanner(
                settings.find(ReadOptions.TARGET_SHARD_BYTES).orElse(0L),
                settings.find(ReadOptions.NUM_SHARDS).orElse(0L),
                settings.get(ReadOptions.MAX_SHARDS));
    }

    boolean isDefault() {
        return targetBytes == 0 && shardCount == 0;
    }

    List<Shard> plan(List<? extends Input> files, Predicate<Input> isSplittable) {
        long total = files.stream().mapToLong(ShardPlanner::weight).sum();
        if (shardCount > maxShards) {
            throw tooMany();
        }
        if (shardCount > 0) {
            return divide(files, total, isSplittable);
        }
        long size = sizeFor(total);
        while (true) {
            Optional<List<Shard>> shards = fill(files, size, isSplittable);
            if (shards.isPresent() || targetBytes > 0) {
                return shards.orElseThrow(this::tooMany);
            }
            size *= 2; // Files that cannot be cut left gaps.
        }
    }

    private long sizeFor(long total) {
        if (targetBytes > 0) {
            return targetBytes;
        }
        long usual = Math.min(LARGEST_DEFAULT, Math.max(SMALLEST_DEFAULT, total / DEFAULT_SHARDS));
        return Math.max(usual, LongMath.divide(total, maxShards, RoundingMode.UP));
    }

    List<UnitRange> planUnits(long count, LongUnaryOperator bytesOfUnit) {
        long total = LongStream.range(0, count).map(bytesOfUnit).reduce(0, LongMath::saturatedAdd);
        long wanted = Math.min(
                count,
                shardCount > 0 ? shardCount : Math.max(1, LongMath.divide(total, sizeFor(total), RoundingMode.UP)));
        if (wanted > maxShards) {
            throw tooMany();
        }
        List<UnitRange> shards = new ArrayList<>();
        long unit = 0;
        long rest = total;
        for (long left = wanted; left > 0; left--) {
            long from = unit;
            long bytes = 0;
            // Each of the later shards needs a unit.
            do {
                bytes = LongMath.saturatedAdd(bytes, bytesOfUnit.applyAsLong(unit++));
            } while (unit <= count - left && (left == 1 || bytes < rest / left));
            shards.add(new UnitRange(from, unit, bytes));
            rest -= bytes;
        }
        return shards;
    }

    private static long weight(Input file) {
        return Math.max(file.size(), 0);
    }

    /** Fills each shard to a size; empty if that takes too many. */
    private Optional<List<Shard>> fill(List<? extends Input> files, long size, Predicate<Input> isSplittable) {
        Packing packing = new Packing();
        for (Input file : files) {
            long start = 0;
            if (weight(file) > size - packing.bytes && (packing.bytes >= size || !isSplittable.test(file))) {
                packing.endShardIfUsed();
            }
            if (weight(file) > size - packing.bytes && isSplittable.test(file)) {
                while (file.size() - start > size - packing.bytes && packing.shards.size() <= maxShards) {
                    long end = start + size - packing.bytes;
                    packing.add(new FilePart(file, start, end));
                    packing.endShard();
                    start = end;
                }
            }
            packing.add(new FilePart(file, start, FilePart.whole(file).end()));
        }
        packing.endShardIfUsed();
        return packing.shards.size() <= maxShards ? Optional.of(packing.shards) : Optional.empty();
    }

    /** Divides the bytes evenly, the remainder going to the first shards. */
    private List<Shard> divide(List<? extends Input> files, long total, Predicate<Input> isSplittable) {
        Packing packing = new Packing();
        long position = 0;
        boolean allSplittable = true;
        for (int i = 0; i < files.size(); i++) {
            Input file = files.get(i);
            boolean splittable = isSplittable.test(file);
            allSplittable &= splittable;
            long start = 0;
            if (splittable) {
                while (packing.hasMoreThanOneLeft(shardCount)
                        && position + file.size() > endOf(packing.shards.size(), total)) {
                    long end = Math.max(start, endOf(packing.shards.size(), total) - position);
                    if (end > start) {
                        packing.add(new FilePart(file, start, end));
                    }
                    packing.endShard();
                    start = end;
                }
            } else if (packing.hasMoreThanOneLeft(shardCount)) {
                boolean overflows = position + weight(file) > endOf(packing.shards.size(), total);
                if (overflows || files.size() - i < shardCount - packing.shards.size()) {
                    packing.endShardIfUsed();
                }
            }
            packing.add(new FilePart(file, start, FilePart.whole(file).end()));
            position += weight(file);
        }
        packing.endShardIfUsed();
        while (allSplittable && packing.shards.size() < shardCount) {
            packing.endShard();
        }
        return packing.shards;
    }

    private long endOf(int shard, long total) {
        return (total / shardCount) * (shard + 1L) + Math.min(shard + 1L, total % shardCount);
    }

    OptionException tooMany() {
        return new OptionException("the plan has more than " + maxShards
                + " shards; raise targetShardBytes, lower numShards, or raise maxShards");
    }

    private static final class Packing {
        private final List<Shard> shards = new ArrayList<>();
        private final List<FilePart> parts = new ArrayList<>();
        private long bytes;

        boolean hasMoreThanOneLeft(long count) {
            return shards.size() < count - 1;
        }

        void add(FilePart part) {
            parts.add(part);
            bytes += Math.min(part.end(), weight(part.file())) - part.start();
        }

        void endShardIfUsed() {
            if (!parts.isEmpty()) {
                endShard();
            }
        }

        void endShard() {
            shards.add(new FileShard(shards.size(), List.copyOf(parts)));
            parts.clear();
            bytes = 0;
        }
    }
}
