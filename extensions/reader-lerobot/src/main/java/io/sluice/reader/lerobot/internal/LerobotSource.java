package io.sluice.reader.lerobot.internal;

import com.google.common.collect.Lists;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.reader.lerobot.LerobotOptions;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadContext;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.UnitRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The episodes of one or more datasets. */
final class LerobotSource implements Source {
    private static final long serialVersionUID = 1;
    private static final long BLOCK_BYTES = 8 << 20;

    /** An episode of the dataset with this number. */
    private record Pick(int dataset, Episode episode) implements Serializable {}

    private final List<Dataset> datasets;
    private final List<Pick> picks = new ArrayList<>();
    private final List<Map<Long, Task>> tasks;
    private final Layout layout;
    private final boolean skipsMalformed;
    private final boolean isCapped;
    private final List<Shard> plan;

    LerobotSource(ReadRequest request) {
        Settings settings = request.settings();
        Projection wanted = request.projection();
        datasets = request.inputs().stream()
                .map(input -> new Dataset(input, request, wanted.needsAny("stats/")))
                .toList();
        pick(settings.find(LerobotOptions.EPISODES).map(Set::copyOf));
        boolean wantsFrames = !wanted.within(Layout.FRAMES).isEmpty();
        tasks = wantsFrames ? Task.merge(datasets) : List.of();
        layout = new Layout(
                united(datasets.stream().map(dataset -> dataset.metadata().schema())),
                wantsFrames
                        ? united(firstOfEach().map(pick -> Frames.schemaOf(datasets.get(pick.dataset), pick.episode)))
                        : List.of(),
                datasets.stream()
                        .flatMap(dataset -> dataset.info().cameras().keySet().stream())
                        .distinct()
                        .toList(),
                datasets.stream()
                        .flatMap(dataset -> dataset.info().depthScales().keySet().stream())
                        .distinct()
                        .toList(),
                settings.find(ReadOptions.FILE_PATH_COLUMN)
                        .filter(name -> !name.equals("none"))
                        .orElse(null));
        skipsMalformed = settings.get(LerobotOptions.SKIP_MALFORMED_ROWS)
                || settings.get(ReadOptions.ON_BAD_ROWS) == ReadOptions.BadRows.SKIP;
        isCapped = request.rowHint().isPresent();
        plan = List.copyOf(request.packUnits(picks.size(), unit -> bytesOf(picks.get((int) unit))));
    }

    private void pick(Optional<Set<Long>> indexes) {
        Set<Long> missing = new TreeSet<>(indexes.orElse(Set.of()));
        for (int i = 0; i < datasets.size(); i++) {
            List<Episode> episodes = datasets.get(i).episodes();
            datasets.get(i).check(episodes, indexes.isEmpty());
            for (Episode episode : episodes) {
                if (indexes.isEmpty() || indexes.get().contains(episode.index())) {
                    picks.add(new Pick(i, episode));
                    missing.remove(episode.index());
                }
            }
        }
        if (!missing.isEmpty()) {
            throw new OptionException("there is no episode "
                    + missing.iterator().next() + "; read the column episode_index to see which there are");
        }
    }

    private Stream<Pick> firstOfEach() {
        return IntStream.range(0, picks.size())
                .filter(i -> i == 0 || picks.get(i).dataset != picks.get(i - 1).dataset)
                .mapToObj(picks::get);
    }

    private static List<Field> united(Stream<Schema> schemas) {
        return schemas.reduce(Schema::unite).map(Schema::fields).orElse(List.of());
    }

    private long bytesOf(Pick pick) {
        long frames = Math.min(Math.max(1, pick.episode.length()), Integer.MAX_VALUE);
        return Math.min(frames * datasets.get(pick.dataset).info().frameBytes(), 1L << 40);
    }

    @Override
    public Schema schema() {
        return layout.schema();
    }

    @Override
    public List<Shard> plan() {
        return plan;
    }

    @Override
    public OptionalLong rowCount() {
        return skipsMalformed ? OptionalLong.empty() : OptionalLong.of(picks.size());
    }

    @Override
    public BlockStream read(Shard shard) {
        UnitRange range = (UnitRange) shard;
        return new Runs((int) range.from(), (int) range.to(), !isCapped);
    }

    /** Some of the episodes, a run in one file at a time. */
    private final class Runs implements BlockStream {
        private final int end;
        private final boolean splits;
        private int next;

        Runs(int from, int to, boolean splits) {
            next = from;
            end = to;
            this.splits = splits;
        }

        /** Moves past the next run, and returns where it started. */
        private int advance(int mostEpisodes) {
            int start = next;
            long bytes = bytesOf(picks.get(next++));
            while (next < end
                    && next - start < mostEpisodes
                    && bytes < BLOCK_BYTES
                    && picks.get(next).dataset == picks.get(start).dataset
                    && (!readsFrames() || picks.get(next - 1).episode.isFollowedBy(picks.get(next).episode))) {
                bytes += bytesOf(picks.get(next++));
            }
            return start;
        }

        @Override
        public @Nullable BlockStream trySplit() {
            return splits && next < end ? new Runs(advance(Integer.MAX_VALUE), next, false) : null;
        }

        @Override
        public @Nullable Block next(ReadContext context) {
            if (next == end) {
                return null;
            }
            List<Pick> run = picks.subList(advance(context.rowsWanted()), next);
            Block block = blockOf(run, context);
            datasets.get(run.get(0).dataset).root().passWarnings(context);
            return block;
        }
    }

    private boolean readsFrames() {
        return skipsMalformed || !layout.frame().isEmpty() || layout.pathColumn() != null;
    }

    private Block blockOf(List<Pick> run, ReadContext context) {
        int number = run.get(0).dataset;
        Dataset dataset = datasets.get(number);
        List<Episode> episodes = new ArrayList<>(Lists.transform(run, Pick::episode));
        if (!readsFrames()) {
            return layout.block(dataset, episodes, Optional.empty(), Episode::dataFile);
        }
        Frames frames = Frames.of(dataset, episodes);
        for (Episode episode : List.copyOf(episodes)) {
            frames.faultOf(episode).ifPresent(fault -> {
                if (!skipsMalformed) {
                    throw new DataException(fault.reason() + "; set skipMalformedRows to drop such episodes")
                            .at(fault.file());
                }
                context.skip(fault);
                episodes.remove(episode);
            });
        }
        return layout.block(
                dataset,
                episodes,
                layout.frame().isEmpty()
                        ? Optional.empty()
                        : Optional.of(frames.column(episodes, layout.frame(), tasks.get(number))),
                episode -> frames.fileOf(dataset, episode));
    }
}
