package io.sluice.webdataset.internal;

import io.sluice.spi.DatasetLayout;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.WriteRequest;
import java.util.List;

/** Writes a member named {@code KEY.COLUMN} for each cell that is not null. */
public final class WebDatasetWriter implements EncodingWriter {
    @Override
    public String name() {
        return "webdataset";
    }

    @Override
    public String description() {
        return "A WebDataset tar file or a folder of shards, plain or compressed";
    }

    @Override
    public String formatName() {
        return "WebDataset";
    }

    @Override
    public List<String> extensions() {
        return List.of(".tar");
    }

    @Override
    public DatasetLayout layout(WriteRequest request) {
        return new KeyedLayout(request);
    }

    @Override
    public OutputFormat format(WriteRequest request) {
        return (schema, out) -> new ShardEncoder(schema, out, request.workers());
    }
}
