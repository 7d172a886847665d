package io.sluice.writer.parquet.internal;

import io.sluice.Option;
import io.sluice.spi.Sink;
import io.sluice.spi.WriteRequest;
import io.sluice.spi.Writer;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.io.IOException;
import java.util.List;

/** Writes Parquet files. */
public final class ParquetWriter implements Writer {
    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public String description() {
        return "One Parquet file, verified before it appears";
    }

    @Override
    public List<String> extensions() {
        return List.of(".parquet", ".pq", ".parq");
    }

    @Override
    public List<Option<?>> options() {
        return List.of(ParquetWriteOptions.COMPRESSION, ParquetWriteOptions.COMPRESSION_LEVEL);
    }

    @Override
    public Sink open(WriteRequest request) throws IOException {
        Compressor compressor = Compressor.of(request.settings());
        StoredSchema stored = new StoredSchema(request.schema());
        return new ParquetSink(request, stored, compressor, request.draft());
    }
}
