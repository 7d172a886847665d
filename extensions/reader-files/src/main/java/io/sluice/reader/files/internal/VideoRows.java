package io.sluice.reader.files.internal;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Input;
import io.sluice.spi.ReadContext;
import io.sluice.support.mp4.Mp4;
import io.sluice.support.mp4.Probe;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one shard of videos. */
final class VideoRows implements BlockStream {
    /** Few enough that progress shows, and a cancelled run ends soon. */
    private static final int PROBES_PER_BLOCK = 256;

    private final VideoColumns columns;
    private final List<Input> files;
    private final ConcurrentReads<Probe> headers;
    private int next;

    VideoRows(VideoColumns columns, List<Input> files) {
        this.columns = columns;
        this.files = files;
        headers = new ConcurrentReads<>(columns.maxInFlight(), this::probe);
    }

    private Probe probe(Input file) throws IOException {
        try {
            return Mp4.probe(file, columns.limits());
        } catch (DataException e) {
            throw new DataException(e.getMessage() + ", or read it without probe", e);
        }
    }

    @Override
    public @Nullable Block next(ReadContext context) {
        int count = Math.min(files.size() - next, context.rowsWanted());
        if (count == 0) {
            return null;
        }
        if (!columns.readsHeaders()) {
            return columns.block(take(count), Collections.nCopies(count, Probe.NOTHING));
        }
        List<Input> some = take(Math.min(count, PROBES_PER_BLOCK));
        List<Probe> probes = new ArrayList<>();
        headers.forEach(some, (file, probe) -> {
            probe.warnings().forEach(warning -> context.warn(file.name() + ": " + warning));
            probes.add(probe);
        });
        return columns.block(some, probes);
    }

    private List<Input> take(int count) {
        next += count;
        return files.subList(next - count, next);
    }

    @Override
    public void close() {
        headers.close();
    }
}
