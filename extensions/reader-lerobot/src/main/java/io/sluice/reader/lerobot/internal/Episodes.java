package io.sluice.reader.lerobot.internal;

import com.google.common.primitives.Longs;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Schema;
import io.sluice.reader.lerobot.LerobotOptions;
import io.sluice.spi.BadRow;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Location;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadContext;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.UnitDataset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The chosen episodes of one dataset. Each is a unit.
 *
 * @param columns the same for all datasets that are read together
 * @param namesFiles whether a block must say which file its frames are in
 */
record Episodes(
        Dataset dataset,
        List<Episode> episodes,
        Map<Long, Task> tasks,
        EpisodeSchema columns,
        boolean skipsMalformed,
        boolean namesFiles)
        implements UnitDataset {
    static final long BLOCK_BYTES = 8 << 20;

    /** Frames as they are decoded, in one table, and in the order of their episodes. */
    static final int COPIES = 3;

    static List<Episodes> of(ReadRequest request, Projection wanted) {
        Settings settings = request.settings();
        List<Dataset> datasets = request.inputs().stream()
                .map(input -> new Dataset(DatasetFiles.find(input, request), request, wanted))
                .toList();
        List<List<Episode>> picks =
                pick(datasets, settings.find(LerobotOptions.EPISODES).map(Set::copyOf));
        boolean wantsFrames = !wanted.within(EpisodeSchema.FRAMES).isEmpty();
        List<Map<Long, Task>> tasks =
                wantsFrames ? Task.merge(datasets) : Collections.nCopies(datasets.size(), Map.of());
        EpisodeSchema columns = EpisodeSchema.of(
                datasets,
                IntStream.range(0, datasets.size())
                        .filter(i -> wantsFrames && !picks.get(i).isEmpty())
                        .mapToObj(i ->
                                Frames.schemaOf(datasets.get(i), picks.get(i).get(0))));
        boolean skips = settings.get(LerobotOptions.SKIP_MALFORMED_ROWS)
                || settings.get(ReadOptions.ON_BAD_ROWS) == ReadOptions.BadRows.SKIP;
        return IntStream.range(0, datasets.size())
                .mapToObj(i -> new Episodes(
                        datasets.get(i),
                        picks.get(i),
                        tasks.get(i),
                        columns,
                        skips,
                        request.pathColumn().isPresent()))
                .toList();
    }

    private static List<List<Episode>> pick(List<Dataset> datasets, Optional<Set<Long>> indexes) {
        Set<Long> missing = new TreeSet<>(indexes.orElse(Set.of()));
        List<List<Episode>> picks = new ArrayList<>();
        for (Dataset dataset : datasets) {
            List<Episode> all = dataset.episodes();
            dataset.check(all, indexes.isEmpty());
            all.forEach(episode -> missing.remove(episode.index()));
            picks.add(all.stream()
                    .filter(episode -> indexes.isEmpty() || indexes.get().contains(episode.index()))
                    .toList());
        }
        if (!missing.isEmpty()) {
            throw new OptionException("there is no episode "
                    + missing.iterator().next() + "; read the column episode_index to see which there are");
        }
        return picks;
    }

    @Override
    public Location location() {
        return dataset.root().location();
    }

    @Override
    public Schema schema() {
        return columns.schema();
    }

    @Override
    public long unitCount() {
        return episodes.size();
    }

    @Override
    public OptionalLong rowCount() {
        return skipsMalformed ? OptionalLong.empty() : OptionalLong.of(episodes.size());
    }

    @Override
    public String fingerprint() {
        return dataset.fingerprint();
    }

    @Override
    public long bytes(long from, long to) {
        long bytes = 0;
        for (Episode episode : episodes.subList((int) from, (int) to)) {
            long frames = Longs.constrainToRange(episode.length(), 1, Integer.MAX_VALUE);
            bytes += Math.min(frames * dataset.info().frameBytes(), 1L << 40);
        }
        return bytes;
    }

    /** The end of a run of episodes that one read of one file fetches. */
    @Override
    public long splitPoint(long from, long limit) {
        int end = (int) from + 1;
        long bytes = bytes(from, end);
        while (end < limit
                && bytes < BLOCK_BYTES
                && (!readsFrames() || episodes.get(end - 1).isFollowedBy(episodes.get(end)))) {
            bytes += bytes(end, end + 1L);
            end++;
        }
        return end;
    }

    private boolean readsFrames() {
        return skipsMalformed || !columns.frame().isEmpty() || namesFiles;
    }

    @Override
    public BlockStream read(long from, long to) {
        return new BlockStream() {
            private final ArrayDeque<Block> ready = new ArrayDeque<>();
            private long next = from;

            @Override
            public @Nullable Block next(ReadContext context) {
                while (ready.isEmpty() && next < to) {
                    long start = next;
                    next = splitPoint(start, Math.min(to, start + context.rowsWanted()));
                    ready.addAll(blocksOf(episodes.subList((int) start, (int) next), context));
                    dataset.root().passWarnings(context);
                }
                return ready.poll();
            }

            @Override
            public long memoryBytes() {
                return readsFrames()
                        ? COPIES * bytes(from, to)
                        : (to - from) * dataset.info().json().length();
            }
        };
    }

    /** One block, unless stale metadata hid that the run lies in several files, and those must be named. */
    List<Block> blocksOf(List<Episode> run, ReadContext context) {
        if (!readsFrames()) {
            return List.of(columns.block(dataset, run, Optional.empty()));
        }
        Frames frames = Frames.of(dataset, run);
        List<Block> blocks = new ArrayList<>();
        List<Episode> sound = withoutMalformed(run, frames, context);
        for (int start = 0, end; start < sound.size(); start = end) {
            String file = frames.fileOf(dataset, sound.get(start));
            end = start + 1;
            while (end < sound.size()
                    && (!namesFiles || frames.fileOf(dataset, sound.get(end)).equals(file))) {
                end++;
            }
            List<Episode> some = sound.subList(start, end);
            Optional<Column> values = columns.frame().isEmpty()
                    ? Optional.empty()
                    : Optional.of(frames.column(some, columns.frame(), tasks));
            blocks.add(columns.block(dataset, some, values).withSource(file));
        }
        return blocks;
    }

    private List<Episode> withoutMalformed(List<Episode> run, Frames frames, ReadContext context) {
        List<Episode> sound = new ArrayList<>();
        for (Episode episode : run) {
            Optional<BadRow> fault = frames.faultOf(episode);
            if (fault.isEmpty()) {
                sound.add(episode);
            } else if (skipsMalformed) {
                context.skip(fault.get());
            } else {
                throw new DataException(fault.get().reason() + "; set skipMalformedRows to drop such episodes")
                        .at(fault.get().file());
            }
        }
        return sound;
    }
}
