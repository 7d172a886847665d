package io.sluice.reader.lerobot.internal;

import io.sluice.Cursor;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.expr.Expr;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The frames of one episode, a block at a time, straight from its file. */
final class LongEpisode implements BlockStream {
    private static final long BLOCK_BYTES = 4 << 20;
    private static final int MOST_ROWS = 8192;

    private final FrameTable table;
    private final String file;
    private final Block constants;
    private final Cursor<Block> blocks;
    private long place;

    private LongEpisode(FrameTable table, Episode episode, Pipeline frames) {
        this.table = table;
        file = episode.dataFile();
        EpisodeSchema columns = table.episodes().columns();
        Column noFrames =
                Column.nulls(columns.schema().field(EpisodeSchema.FRAMES).type(), 1);
        constants = columns.block(table.episodes().dataset(), List.of(episode), Optional.of(noFrames));
        blocks = frames.blocks();
    }

    /** Empty unless the file that the metadata names has all the frames, in order. */
    static Optional<BlockStream> open(FrameTable table, Episode episode) {
        Dataset dataset = table.episodes().dataset();
        List<String> file = List.of(episode.dataFile());
        if (!dataset.has(episode.dataFile())) {
            return Optional.empty();
        }
        dataset.checkUnchanged(episode.dataFile());
        Schema stored = dataset.root().read(file).schema();
        boolean isNumbered = stored.indexOf(Frames.EPISODE_INDEX) >= 0;
        List<Setting> settings = new ArrayList<>();
        settings.add(ReadOptions.batchSize((int)
                Math.max(1, Math.min(MOST_ROWS, BLOCK_BYTES / dataset.info().frameBytes()))));
        if (isNumbered) {
            settings.add(ReadOptions.filter(Expr.col(Frames.EPISODE_INDEX).eq(episode.index())));
        }
        Pipeline frames = dataset.root().read(file, settings.toArray(Setting[]::new));
        Optional<String> order = isNumbered ? Frames.orderIn(stored) : Optional.empty();
        long count = order.map(name -> countInOrder(frames.select(name))).orElseGet(frames::count);
        return count == episode.length() && (isNumbered || !dataset.info().sharesFiles())
                ? Optional.of(new LongEpisode(table, episode, frames))
                : Optional.empty();
    }

    /** How many numbers there are, or -1 if they do not rise. */
    private static long countInOrder(Pipeline numbers) {
        long count = 0;
        long last = Long.MIN_VALUE;
        try (Cursor<Block> cursor = numbers.blocks()) {
            while (cursor.hasNext()) {
                FixedColumn column = (FixedColumn) cursor.next().column(0).cast(Type.INT64);
                for (int row = 0; row < column.size(); row++) {
                    if (column.isNull(row) || column.getLong(row) < last) {
                        return -1;
                    }
                    last = column.getLong(row);
                }
                count += column.size();
            }
        }
        return count;
    }

    @Override
    public @Nullable Block next(ReadContext context) {
        Episodes episodes = table.episodes();
        if (!blocks.hasNext()) {
            episodes.dataset().checkUnchanged(file);
            return null;
        }
        Block stored = blocks.next();
        long first = place;
        place += stored.rowCount();
        try {
            StructColumn frames = Frames.fit(stored, episodes.columns().frame(), episodes.tasks());
            return table.columns()
                    .block(constants, frames, new int[frames.size()], row -> first + row)
                    .withSource(file);
        } catch (DataException e) {
            throw e.at(Messages.location(file));
        }
    }

    @Override
    public void close() {
        blocks.close();
    }
}
