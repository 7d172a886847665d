package io.sluice.cli;

import static io.sluice.ReadOptions.MAX_CELL_BYTES;
import static io.sluice.ReadOptions.MAX_COLUMNS;
import static io.sluice.ReadOptions.MAX_DEPTH;
import static io.sluice.ReadOptions.MAX_RECORD_BYTES;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.Option;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.UnitRange;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LimitsTest {
    private static void assertRefused(Formats format, Option<Long> limit, long value) {
        assertThatThrownBy(() -> format.read(limit.is(value)).materialize())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll(format.sample().getFileName().toString(), "limit of " + value, limit.name());
    }

    @ParameterizedTest
    @EnumSource
    void everyReaderRefusesTooManyColumns(Formats format) {
        assertRefused(format, MAX_COLUMNS, 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"JSONL", "PARQUET", "HDF5", "MCAP", "ZARR", "TFDS", "LEROBOT"})
    void everyNestingReaderRefusesTooManyLevels(Formats format) {
        assertRefused(format, MAX_DEPTH, 1);
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"CSV", "JSONL"})
    void everyBinaryReaderRefusesTooLargeACell(Formats format) {
        assertRefused(format, MAX_CELL_BYTES, 4);
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSONL"})
    void everyTextReaderRefusesTooLongARecord(Formats format) {
        assertRefused(format, MAX_RECORD_BYTES, 20);
    }

    private record Careless(Schema schema) implements Source {
        @Override
        public List<Shard> plan() {
            return List.of(new UnitRange(0, 1, 1));
        }

        @Override
        public BlockStream read(Shard shard) {
            return context -> {
                throw new OutOfMemoryError("Java heap space");
            };
        }
    }

    @Test
    void aSourceThatChecksNothingIsHeldToTheLimitsToo() {
        Type deep = Type.INT8;
        for (int level = 0; level < 257; level++) {
            deep = Type.list(deep);
        }
        Source source = new Careless(Schema.of(Field.of("deep", deep)));

        assertThatThrownBy(Sluice.fromSource(source)::check).hasMessageContaining("maxDepth");
    }

    @Test
    void aFullHeapIsExplained() {
        Source source = new Careless(Schema.of(Field.of("n", Type.INT8)));

        assertThatThrownBy(Sluice.fromSource(source)::check)
                .isInstanceOf(DataException.class)
                .hasMessageContaining("-Xmx");
    }
}
