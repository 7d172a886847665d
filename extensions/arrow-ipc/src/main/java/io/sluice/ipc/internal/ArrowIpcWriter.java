package io.sluice.ipc.internal;

import io.sluice.Option;
import io.sluice.Settings;
import io.sluice.ipc.ArrowIpcWriteOptions;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.WriteRequest;
import java.util.List;
import java.util.Set;

/** Writes Arrow IPC files and streams. */
public final class ArrowIpcWriter implements EncodingWriter {
    @Override
    public String name() {
        return "arrow";
    }

    @Override
    public String description() {
        return "An Arrow IPC or Feather file, a stream, or a folder of shards";
    }

    @Override
    public String formatName() {
        return "Arrow IPC";
    }

    @Override
    public List<String> extensions() {
        return List.of(".arrow", ".feather", ".arrows", ".ipc");
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                ArrowIpcWriteOptions.COMPRESSION,
                ArrowIpcWriteOptions.COMPRESSION_LEVEL,
                ArrowIpcWriteOptions.IPC_FORMAT);
    }

    @Override
    public boolean compressesItself() {
        return true;
    }

    @Override
    public Set<Need> prepare(String output, Settings settings) {
        Set<Need> needs = EncodingWriter.super.prepare(output, settings);
        var unused = IpcOutputFormat.formOf(output, settings);
        return needs;
    }

    @Override
    public OutputFormat format(WriteRequest request) {
        return new IpcOutputFormat(request);
    }
}
