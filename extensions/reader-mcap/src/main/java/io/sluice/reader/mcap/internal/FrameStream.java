package io.sluice.reader.mcap.internal;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.file.Splits;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A recording as a row for each frame. One thread plans slices, and the others decode them. */
final class FrameStream implements BlockStream {
    /** The times that a stated {@code fps} is checked against at once. */
    private static final int CHECKED_TIMES = 1 << 16;

    private final RecordingSchema layout;
    private final Schema schema;
    private final Splits files;
    private final Set<String> warnings;
    private final ArrayDeque<Workers.Task<FrameSlice.Decoded>> pending = new ArrayDeque<>();
    private final Map<String, PacketOrder> packets = new HashMap<>();
    private @Nullable Timeline timeline;
    private @Nullable FramePlanner planner;
    private boolean isPlanned;
    private long episode = -1;
    private long frames;
    private final long[] unchecked;
    private int uncheckedCount;

    FrameStream(RecordingSchema layout, Splits files) {
        this.layout = layout;
        this.files = files;
        schema = layout.schema();
        warnings = new LinkedHashSet<>(layout.warnings);
        layout.videos.forEach((name, video) -> packets.put(name, new PacketOrder(video)));
        unchecked = new long[layout.settings.fps() == null ? 0 : CHECKED_TIMES];
    }

    @Override
    public long memoryBytes() {
        return (FramePlanner.MOST_WINDOWS + 4L) * FramePlanner.WINDOW_BYTES;
    }

    @Override
    public @Nullable Block next(ReadContext context) {
        plan(context.workers());
        FrameSlice.Decoded slice = pending.isEmpty() ? null : pending.remove().join();
        if (slice != null) {
            warnings.addAll(slice.warnings());
        }
        warnings.forEach(context::warn);
        warnings.clear();
        if (slice == null || slice.episode() != episode) {
            checkFps();
            frames = 0;
        }
        return slice == null ? null : blockOf(slice);
    }

    private void plan(Workers workers) {
        // A slice takes some times its size while it is decoded.
        long room = Math.min(workers.count(), Math.max(1, workers.memoryBudget() / (8L * FramePlanner.WINDOW_BYTES)));
        try {
            while (!isPlanned && pending.size() < room) {
                FrameSlice slice = nextSlice(workers);
                isPlanned = slice == null;
                if (slice != null) {
                    pending.add(workers.submitBackground(() -> slice.decode(layout)));
                }
            }
        } catch (RuntimeException e) {
            // The failure takes its place in line, after the rows before it.
            isPlanned = true;
            pending.add(() -> {
                throw e;
            });
        }
    }

    private @Nullable FrameSlice nextSlice(Workers workers) {
        if (timeline == null) {
            timeline = new Timeline(layout, files, workers, warnings::add);
        }
        while (true) {
            if (planner != null) {
                FrameSlice slice = planner.next();
                if (slice != null) {
                    return slice;
                }
                planner.finish(warnings::add);
            }
            Iterator<Timed> messages = timeline.nextEpisode();
            if (messages == null) {
                return null;
            }
            planner = new FramePlanner(layout, timeline, messages, planner);
        }
    }

    private Block blockOf(FrameSlice.Decoded slice) {
        packets.forEach(
                (name, order) -> slice.packets().getOrDefault(name, List.of()).forEach(order::add));
        int count = slice.times().length;
        episode = slice.episode();
        List<Column> columns = new ArrayList<>(List.of(
                Column.repeat(Type.INT64, episode, count),
                Records.integers(LongStream.range(frames, frames + count).toArray())));
        columns.addAll(slice.columns());
        for (int i = 0; i < count && unchecked.length > 0; i++) {
            if (uncheckedCount == unchecked.length) {
                checkFps();
                // Half stay, so that the episode's last few times are not judged alone.
                uncheckedCount = unchecked.length / 2;
                System.arraycopy(unchecked, uncheckedCount, unchecked, 0, uncheckedCount);
            }
            unchecked[uncheckedCount++] = slice.times()[i];
        }
        frames += count;
        return new Block(schema, count, columns);
    }

    private void checkFps() {
        layout.settings.checkFps(Arrays.copyOf(unchecked, uncheckedCount), "the records");
        uncheckedCount = 0;
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
