package io.sluice.internal.datasets;

import com.google.common.math.LongMath;
import io.sluice.spi.Shard;
import io.sluice.spi.UnitDataset;
import io.sluice.spi.UnitRange;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** Cuts the units of datasets, numbered through all of them, into shards. It packs strides: aligned runs of units. */
final class UnitPlanner {
    /** Each stride is weighed, so a dataset of tiny units gets longer ones. */
    private static final long MOST_STRIDES = 1 << 18;

    private final List<UnitDataset> datasets;
    private final Numbering units;

    UnitPlanner(List<UnitDataset> datasets, Numbering units) {
        this.datasets = datasets;
        this.units = units;
    }

    /** The plan that the user's options, or else the datasets, ask for. */
    List<Shard> plan(ShardPlanner planner) {
        if (!planner.isDefault() || datasets.stream().anyMatch(dataset -> dataset.unitsPerShard() <= 0)) {
            return byBytes(planner);
        }
        Strides strides = new Strides(UnitDataset::unitsPerShard);
        if (strides.numbers.total() > planner.maxShards()) {
            throw planner.tooMany();
        }
        return LongStream.range(0, strides.numbers.total())
                .mapToObj(stride -> strides.shardOf(stride, stride + 1))
                .toList();
    }

    /** A shard keeps to one dataset, unless that would break {@code numShards} or {@code maxShards}. */
    List<Shard> byBytes(ShardPlanner planner) {
        Strides strides = new Strides(
                dataset -> dataset.alignment() * (1 + dataset.unitCount() / dataset.alignment() / MOST_STRIDES));
        List<UnitRange> packed =
                planner.planUnits(strides.numbers.total(), stride -> strides.bytes(stride, stride + 1));
        boolean keepsApart = planner.shardCount() == 0 && packed.size() + datasets.size() - 1 <= planner.maxShards();
        List<Shard> shards = new ArrayList<>();
        for (UnitRange range : packed) {
            if (keepsApart) {
                strides.numbers.slices(range.from(), range.to()).forEach(slice -> {
                    long first = strides.numbers.first(slice.owner());
                    shards.add(strides.shardOf(first + slice.from(), first + slice.to()));
                });
            } else {
                shards.add(strides.shardOf(range.from(), range.to()));
            }
        }
        return shards;
    }

    private final class Strides {
        private final long[] lengths;
        private final Numbering numbers;

        Strides(ToLongFunction<UnitDataset> lengthOf) {
            lengths = datasets.stream().mapToLong(lengthOf).toArray();
            long[] counts = new long[lengths.length];
            Arrays.setAll(counts, i -> LongMath.divide(datasets.get(i).unitCount(), lengths[i], RoundingMode.UP));
            numbers = new Numbering(counts);
        }

        private long firstUnitOf(long stride) {
            if (stride == numbers.total()) {
                return units.total();
            }
            int owner = numbers.ownerOf(stride);
            return units.first(owner) + (stride - numbers.first(owner)) * lengths[owner];
        }

        Shard shardOf(long from, long to) {
            return new UnitRange(firstUnitOf(from), firstUnitOf(to), bytes(from, to));
        }

        long bytes(long from, long to) {
            long bytes = 0;
            for (Numbering.Slice slice : units.slices(firstUnitOf(from), firstUnitOf(to))) {
                bytes = LongMath.saturatedAdd(bytes, datasets.get(slice.owner()).bytes(slice.from(), slice.to()));
            }
            return bytes;
        }
    }
}
