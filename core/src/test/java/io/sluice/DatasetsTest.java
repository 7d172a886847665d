package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.internal.datasets.Origins;
import io.sluice.internal.datasets.Request;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Location;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.UnitDataset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What core adds to a {@link UnitDataset}. */
class DatasetsTest {
    private static final long UNIT_BYTES = 1 << 20;

    @TempDir
    Path dir;

    /** Each unit is one row, which holds its number. */
    private record Counted(Location location, Schema schema, long unitCount, long alignment, long unitsPerShard)
            implements UnitDataset {
        @Override
        public long bytes(long from, long to) {
            return (to - from) * UNIT_BYTES;
        }

        @Override
        public OptionalLong rowCount() {
            return OptionalLong.of(unitCount);
        }

        @Override
        public BlockStream read(long from, long to) {
            Column numbers =
                    Column.of(Type.INT64, LongStream.range(from, to).boxed().toList());
            return BlockStream.of(
                    List.of(Block.of(schema, numbers.cast(schema.field(0).type()))));
        }
    }

    private Counted dataset(String name, Field field, long units) {
        return new Counted(Location.of(dir.resolve(name).toString(), Map.of()), Schema.of(field), units, 1, 0);
    }

    private Counted dataset(long units, long alignment, long unitsPerShard) {
        return new Counted(Location.of(dir.toString(), Map.of()), LinesReader.SCHEMA, units, alignment, unitsPerShard);
    }

    private Source source(List<Counted> datasets, Setting... settings) {
        return Source.ofDatasets(Sources.request(dir, settings), datasets);
    }

    @Test
    void datasetsAreUnitedAndNamedInThePathColumn() throws IOException {
        Source source = source(
                List.of(
                        dataset("a", Field.of("n", Type.INT32), 1),
                        dataset("empty", Field.of("m", Type.INT8), 0),
                        dataset("b", Field.of("n", Type.INT64), 2)),
                ReadOptions.filePathColumn("path"));
        Pipeline rows = Sluice.fromSource(Sources.shipped(source, Source.class));

        assertThat(rows.schema().names()).containsExactly("n", "m", "path");
        assertThat(rows.materialize()).map(row -> row.get("n")).containsExactly(0L, 0L, 1L);
        assertThat(rows.materialize())
                .map(row -> Path.of(row.getString("path")))
                .containsExactly(dir.resolve("a"), dir.resolve("b"), dir.resolve("b"));
        assertThat(source.rowCount()).hasValue(3);
    }

    @Test
    void whatCannotBeUnitedIsRefused() {
        Counted numbers = dataset("a", Field.of("n", Type.INT64), 1);

        assertThatThrownBy(() -> source(List.of(numbers, dataset("other", Field.of("n", Type.list(Type.INT8)), 1))))
                .hasMessageContainingAll("other", "read them apart");
        assertThatThrownBy(() -> source(List.of(numbers), ReadOptions.filePathColumn("n")))
                .hasMessageContaining("another name");
    }

    @Test
    void aShardIsSplitIntoPiecesThatStateTheirMemory() throws IOException {
        Source source = source(List.of(dataset(10, 1, 0)), ReadOptions.numShards(1));

        assertThat(Sources.pieces(source.read(source.plan().get(0))))
                .map(BlockStream::memoryBytes)
                .containsExactly(8 * UNIT_BYTES, 8 * UNIT_BYTES, 4 * UNIT_BYTES);
        assertThat(LinesReader.numbers(Sluice.fromSource(source).workers(3)))
                .isEqualTo(LongStream.range(0, 10).boxed().toList());
    }

    @Test
    void shardsFollowTheOptionsAndThenTheDataset() throws IOException {
        List<Counted> two = List.of(dataset(5, 1, 0), dataset(5, 1, 0));

        assertThat(source(List.of(dataset(10, 4, 0)), ReadOptions.numShards(9)).plan())
                .map(Shard::id)
                .containsExactly("0-4", "4-8", "8-10");
        assertThat(source(List.of(dataset(10, 1, 6))).plan()).map(Shard::id).containsExactly("0-6", "6-10");
        assertThat(source(two, ReadOptions.TARGET_SHARD_BYTES.is(1L << 30)).plan())
                .map(Shard::id)
                .containsExactly("0-5", "5-10");
        assertThat(source(two, ReadOptions.numShards(1)).plan()).map(Shard::id).containsExactly("0-10");
        assertThat(source(two, ReadOptions.maxRows(3)).plan()).hasSize(1);
    }

    @Test
    void tooManyShardsHinderOnlyAPlan() {
        Source source = source(List.of(dataset(10, 1, 1)), ReadOptions.MAX_SHARDS.is(3L));

        assertThatThrownBy(source::plan).hasMessageContaining("maxShards");
        assertThat(Sluice.fromSource(source).materialize()).hasSize(10);
    }

    @Test
    void aChangedFileChangesTheOrigin() throws IOException {
        Request request = (Request) Sources.request(dir);
        Source source = source(List.of(dataset(3, 1, 0)));
        LinesReader.write(dir.resolve("data/0"), 0, 3);
        String before = Origins.of(request, source).inputsDigest();
        assertThat(Origins.of(request, source).inputsDigest()).isEqualTo(before);

        LinesReader.write(dir.resolve("data/0"), 10, 13);

        assertThat(Origins.of(request, source).inputsDigest()).isNotEqualTo(before);
    }
}
