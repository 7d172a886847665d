package io.sluice.reader.lerobot.internal;

import com.google.common.primitives.Longs;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Location;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadContext;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.UnitDataset;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The frames of the chosen episodes of one dataset, a row each. An episode is a unit. */
record FrameTable(Episodes episodes, FrameColumns columns) implements UnitDataset {
    /** Roughly what a row takes beyond the frame's own values, for each camera and for the constants. */
    private static final int ADDED_BYTES = 200;

    static List<FrameTable> of(ReadRequest request) {
        return Episodes.of(request, Projection.of(List.of(EpisodeSchema.FRAMES))).stream()
                .map(episodes -> new FrameTable(
                        episodes,
                        FrameColumns.of(episodes.columns(), episodes.dataset().info())))
                .toList();
    }

    @Override
    public Location location() {
        return episodes.location();
    }

    @Override
    public Schema schema() {
        return columns.schema();
    }

    @Override
    public long unitCount() {
        return episodes.unitCount();
    }

    @Override
    public OptionalLong rowCount() {
        return episodes.skipsMalformed() ? OptionalLong.empty() : OptionalLong.of(framesIn(0, unitCount()));
    }

    private long framesIn(long from, long to) {
        return episodes.episodes().subList((int) from, (int) to).stream()
                .mapToLong(Episode::length)
                .sum();
    }

    @Override
    public String fingerprint() {
        return episodes.fingerprint();
    }

    @Override
    public long bytes(long from, long to) {
        long frames = Longs.constrainToRange(framesIn(from, to), 0, Integer.MAX_VALUE);
        return episodes.bytes(from, to)
                + frames * ADDED_BYTES * (1 + columns.cameras().size());
    }

    /** A long episode is read alone. */
    @Override
    public long splitPoint(long from, long limit) {
        long most = episodes.splitPoint(from, limit);
        long end = from + 1;
        for (long bytes = bytes(from, end); end < most; end++) {
            bytes += bytes(end, end + 1);
            if (bytes > Episodes.BLOCK_BYTES) {
                break;
            }
        }
        return end;
    }

    @Override
    public BlockStream read(long from, long to) {
        return new BlockStream() {
            private long next = from;
            private BlockStream run = BlockStream.of(List.of());
            private Block rest = new Block(Schema.of(), 0, List.of());

            @Override
            public @Nullable Block next(ReadContext context) throws IOException {
                while (rest.rowCount() == 0) {
                    Block block = run.next(context);
                    episodes.dataset().root().passWarnings(context);
                    if (block != null) {
                        rest = block;
                    } else if (next == to) {
                        return null;
                    } else {
                        run.close();
                        long start = next;
                        next = splitPoint(start, Math.min(to, start + context.rowsWanted()));
                        run = open(start, next, context);
                    }
                }
                Block first = rest.slice(0, Math.min(rest.rowCount(), context.rowsWanted()));
                rest = rest.slice(first.rowCount(), rest.rowCount());
                return first;
            }

            @Override
            public long memoryBytes() {
                return Episodes.COPIES * Math.min(bytes(from, to), Episodes.BLOCK_BYTES);
            }

            @Override
            public void close() throws IOException {
                run.close();
            }
        };
    }

    private BlockStream open(long from, long to, ReadContext context) {
        List<Episode> run = episodes.episodes().subList((int) from, (int) to);
        Optional<BlockStream> streamed = run.size() == 1 && bytes(from, to) > Episodes.BLOCK_BYTES
                ? LongEpisode.open(this, run.get(0))
                : Optional.empty();
        return streamed.orElseGet(() -> BlockStream.of(
                episodes.blocksOf(run, context).stream().map(columns::explode).toList()));
    }
}
