package io.sluice.internal.datasets;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Schema;
import io.sluice.internal.data.Conform;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ForwardingStream;
import io.sluice.spi.Location;
import io.sluice.spi.ReadContext;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.SplitStream;
import io.sluice.spi.UnitDataset;
import io.sluice.spi.UnitRange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The source behind {@link Source#ofDatasets}. Units are numbered through all datasets, and a shard is a range of them. */
public final class DatasetSource implements Source {
    private static final long serialVersionUID = 1;

    private final List<UnitDataset> datasets;
    private final Numbering units;
    private final ShardPlanner planner;
    private final @Nullable PathColumn pathColumn;
    private final Schema schema;

    public DatasetSource(ReadRequest request, List<? extends UnitDataset> datasets) {
        this.datasets = List.copyOf(datasets);
        units = new Numbering(
                datasets.stream().mapToLong(UnitDataset::unitCount).toArray());
        planner = request.rowHint().isPresent() ? new ShardPlanner(0, 1, 1) : ShardPlanner.of(request.settings());
        pathColumn = PathColumn.of(request);
        Schema united = unite(this.datasets);
        schema = pathColumn == null ? united : united.withFields(pathColumn.after(united.fields()));
    }

    private static Schema unite(List<UnitDataset> datasets) {
        Schema united = datasets.isEmpty() ? Schema.of() : datasets.get(0).schema();
        for (UnitDataset dataset : datasets) {
            try {
                united = united.equals(dataset.schema()) ? united : united.unite(dataset.schema());
            } catch (DataException e) {
                throw new DataException(
                                e.getMessage() + " in the datasets before it; read them apart, or leave it out", e)
                        .at(dataset.location().toString());
            }
        }
        return united;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<Shard> plan() {
        return new UnitPlanner(datasets, units).plan(planner);
    }

    /** Several shards, since progress is counted by them. */
    @Override
    public List<Shard> localPlan() {
        return new UnitPlanner(datasets, units).byBytes(new ShardPlanner(0, 0, planner.maxShards()));
    }

    @Override
    public OptionalLong rowCount() {
        List<OptionalLong> counts = datasets.stream().map(UnitDataset::rowCount).toList();
        return counts.stream().allMatch(OptionalLong::isPresent)
                ? OptionalLong.of(
                        counts.stream().mapToLong(OptionalLong::getAsLong).reduce(0, LongMath::saturatedAdd))
                : OptionalLong.empty();
    }

    @Override
    public Optional<String> fingerprint() {
        return Optional.of(Origins.digest(datasets.stream()
                .map(dataset -> dataset.location() + " " + dataset.unitCount() + " "
                        + Failures.at(dataset.location()::toString, dataset::fingerprint))));
    }

    @Override
    public BlockStream read(Shard shard) {
        UnitRange range = (UnitRange) shard;
        return new SplitStream() {
            private long next = range.from();

            @Override
            public @Nullable BlockStream trySplit() {
                if (next >= range.to()) {
                    return null;
                }
                int owner = units.ownerOf(next);
                UnitDataset dataset = datasets.get(owner);
                long from = next - units.first(owner);
                long limit = Math.min(dataset.unitCount(), range.to() - units.first(owner));
                long to = Longs.constrainToRange(dataset.splitPoint(from, limit), from + 1, limit);
                next += to - from;
                BlockStream stream = Failures.at(dataset.location()::toString, () -> dataset.read(from, to));
                return new Conformed(
                        stream, dataset.location(), LongMath.saturatedMultiply(2, dataset.bytes(from, to)));
            }
        };
    }

    /** One dataset's blocks in the united schema. */
    private final class Conformed extends ForwardingStream {
        private final Location location;
        private final long usualBytes;

        Conformed(BlockStream stream, Location location, long usualBytes) {
            super(stream);
            this.location = location;
            this.usualBytes = usualBytes;
        }

        @Override
        protected BlockStream wrap(BlockStream piece) {
            return new Conformed(piece, location, 0);
        }

        @Override
        public long memoryBytes() {
            long stated = super.memoryBytes();
            return stated > 0 ? stated : usualBytes;
        }

        @Override
        public @Nullable Block next(ReadContext context) {
            return Failures.at(location::toString, () -> Optional.ofNullable(super.next(context)))
                    .map(this::conform)
                    .orElse(null);
        }

        private Block conform(Block block) {
            Location place = block.source().isEmpty() ? location : location.at(block.source());
            try {
                Map<String, Column> constants = pathColumn == null
                        ? Map.of()
                        : Map.of(pathColumn.name(), pathColumn.valueOf(pathOf(place), schema));
                return Conform.to(schema, block, constants).withSource(place.toString());
            } catch (DataException e) {
                throw e.at(place.toString());
            }
        }

        /** Only a URL can hold a secret. A path on disk stays as it is spelled. */
        private static String pathOf(Location place) {
            return place.address().contains("://") ? place.toString() : place.address();
        }
    }
}
