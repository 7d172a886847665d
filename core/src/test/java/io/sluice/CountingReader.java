package io.sluice;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Reader;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A reader with a source of its own: as many shards of ten rows as its input says, each one indivisible block. */
public final class CountingReader implements Reader {
    static final List<String> OPENED = new CopyOnWriteArrayList<>();

    @Override
    public String name() {
        return "counting";
    }

    @Override
    public Source open(ReadRequest request) {
        return new Counted(Integer.parseInt(request.inputs().get(0)));
    }

    private record Ten(String id, long estimatedBytes) implements Shard {}

    private record Counted(int shards) implements Source {
        @Override
        public Schema schema() {
            return LinesReader.SCHEMA;
        }

        @Override
        public List<Shard> plan() {
            return IntStream.range(0, shards)
                    .<Shard>mapToObj(index -> new Ten(Integer.toString(index), 80))
                    .toList();
        }

        @Override
        public BlockStream read(Shard shard) {
            OPENED.add(shard.id());
            long first = 10 * Long.parseLong(shard.id());
            return BlockStream.of(List.of(Block.of(
                    schema(),
                    Column.of(
                            Type.INT64,
                            LongStream.range(first, first + 10).boxed().toList()))));
        }
    }
}
