package io.sluice.ipc.internal;

import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.data.Schema;
import io.sluice.ipc.ArrowIpcWriteOptions;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.Messages;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.WriteRequest;
import io.sluice.support.arrow.IpcSignature;
import io.sluice.support.arrow.IpcWriter;
import io.sluice.support.bytes.Suffixes;
import io.sluice.support.codec.Codec;
import java.io.IOException;
import java.util.Optional;

/** Arrow IPC, for one write. */
final class IpcOutputFormat implements OutputFormat {
    private static final long DEFAULT_ZSTD_LEVEL = 3;

    private final WriteRequest request;
    private final IpcWriter.Form form;

    IpcOutputFormat(WriteRequest request) {
        this.request = request;
        form = formOf(request.output(), request.settings());
    }

    /** Refuses settings that do not go together, or with the output's name. */
    static IpcWriter.Form formOf(String output, Settings settings) {
        String suffix = Suffixes.of(output);
        boolean isFile = settings.find(ArrowIpcWriteOptions.IPC_FORMAT)
                .map(ArrowIpcWriteOptions.Format.FILE::equals)
                .orElse(!suffix.equals("arrows"));
        if (suffix.equals(isFile ? "arrows" : "feather")) {
            throw new OptionException(
                    "ipcFormat is " + (isFile ? "file" : "stream") + ", which is not what ." + suffix + " means; end "
                            + Messages.quote(Messages.location(output)) + " in .arrow, or leave ipcFormat out");
        }
        ArrowIpcWriteOptions.Codec chosen = settings.find(ArrowIpcWriteOptions.COMPRESSION)
                .orElse(suffix.equals("feather") ? ArrowIpcWriteOptions.Codec.LZ4 : ArrowIpcWriteOptions.Codec.NONE);
        Optional<Long> level = settings.find(ArrowIpcWriteOptions.COMPRESSION_LEVEL);
        if (level.isPresent() && chosen != ArrowIpcWriteOptions.Codec.ZSTD) {
            throw new OptionException("compressionLevel goes only with zstd; set compression to that, or leave it out");
        }
        Codec codec = switch (chosen) {
            case LZ4 -> Codec.LZ4_FRAME;
            case ZSTD -> Codec.ZSTD;
            case NONE -> null;
        };
        return new IpcWriter.Form(
                isFile, codec, level.orElse(DEFAULT_ZSTD_LEVEL).intValue());
    }

    @Override
    public FileEncoder open(Schema schema, DraftOutput out) {
        Schema given = InheritedKeys.mend(schema, request);
        Schema wide = IpcWriter.withIndexes(given, /* areAllSufficient= */ false);
        // The shards of a folder must agree.
        Schema narrow = request.output().endsWith("/") ? wide : given;
        return new IpcEncoder(narrow, wide, out, form, request.workers());
    }

    @Override
    public boolean storesSchema() {
        return true;
    }

    @Override
    public String compression() {
        return form.codec() == null ? "none" : form.codec() == Codec.ZSTD ? "zstd" : "lz4";
    }

    @Override
    public boolean isOwnFile(RandomAccess file) throws IOException {
        byte[] head = file.read(0, (int) Math.min(file.size(), IpcSignature.BYTES));
        return IpcSignature.of(head) == IpcSignature.FILE || IpcSignature.of(head) == IpcSignature.STREAM;
    }
}
