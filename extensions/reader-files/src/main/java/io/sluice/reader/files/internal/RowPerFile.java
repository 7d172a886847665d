package io.sluice.reader.files.internal;

import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.io.Serializable;
import java.util.List;
import java.util.OptionalLong;

/** A source whose shards hold whole files, each of which is one row. */
record RowPerFile(Schema schema, List<Shard> plan, Rows rows) implements Source {
    interface Rows extends Serializable {
        BlockStream of(List<Input> files);
    }

    @Override
    public OptionalLong rowCount() {
        return OptionalLong.of(
                plan.stream().mapToLong(shard -> shard.parts().size()).sum());
    }

    @Override
    public BlockStream read(Shard shard) {
        return rows.of(shard.parts().stream().map(FilePart::file).toList());
    }
}
