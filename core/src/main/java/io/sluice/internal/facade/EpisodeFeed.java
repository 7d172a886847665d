package io.sluice.internal.facade;

import com.google.common.collect.Iterables;
import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.RobotOptions;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.episodes.EpisodeOptions;
import io.sluice.internal.data.Columns;
import io.sluice.internal.datasets.Request;
import io.sluice.internal.engine.ColumnStep;
import io.sluice.internal.engine.Execution;
import io.sluice.internal.engine.Recipe;
import io.sluice.internal.engine.Step;
import io.sluice.internal.episodes.Episodes;
import io.sluice.internal.episodes.FrameKeys;
import io.sluice.spi.Messages;
import io.sluice.spi.Reader;
import io.sluice.spi.Writer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A pipeline and a write's settings, fitted to a writer of episodes.
 *
 * @param unused the keys of the values that the writer will not get
 */
record EpisodeFeed(Recipe recipe, List<Setting> settings, List<String> unused) {
    private static final String EPISODE = "sluice:episode";
    private static final int MOST_SHOWN = 12;

    /** The step {@code toRobotRows}. */
    record RobotRows(List<Setting> settings) implements Step.BlockFunction {
        @Override
        public Block apply(Block block) {
            return Episodes.addTo(block, Episodes.checked(settings));
        }
    }

    /** Names each frame's episode by its file too. */
    private record Naming(String column) implements Step.BlockFunction {
        @Override
        public Block apply(Block block) {
            String file = Messages.location(block.source());
            Column ids = block.schema().indexOf(column) < 0
                    ? Column.nulls(Type.STRING, block.rowCount())
                    : block.column(column);
            List<String> names = IntStream.range(0, block.rowCount())
                    .mapToObj(row -> ids.isNull(row) ? file : ids.text(row) + " of " + file)
                    .toList();
            return Columns.put(block, Field.of(EPISODE, Type.STRING), Column.of(Type.STRING, names));
        }
    }

    /** With {@code maySplit} off, an episode stays one row, since shards would cut its frames apart. */
    static EpisodeFeed of(Recipe given, Writer writer, List<Setting> own, boolean maySplit) {
        Recipe recipe = given;
        List<Setting> settings = new ArrayList<>();
        if (Iterables.getLast(recipe.steps(), null) instanceof ColumnStep.Opaque last
                && last.function() instanceof RobotRows robot) {
            settings.addAll(robot.settings());
            recipe = recipe.withSteps(recipe.steps().subList(0, recipe.steps().size() - 1));
        }
        settings.addAll(own);
        if (recipe.hasOpenSchema()) {
            return new EpisodeFeed(recipe, settings, List.of());
        }
        Optional<Reader.AsFrames> frames = maySplit ? framesOf(recipe, writer.settingsOf(settings)) : Optional.empty();
        Schema schema = null;
        if (frames.isPresent()) {
            Recipe byFrames =
                    recipe.withSpec(recipe.spec().withDefaults(frames.get().defaults()));
            try {
                schema = Execution.of(byFrames).settledSchema();
                recipe = byFrames;
            } catch (DataException noTable) {
                // A table needs all arrays to be equally long, even those that no key names. Any other fault comes
                // again.
                frames = Optional.empty();
            }
        }
        if (schema == null) {
            schema = Execution.of(recipe).settledSchema();
        }
        if (frames.isPresent()) {
            settings.add(EpisodeOptions.EPISODE_COLUMN.is(EPISODE));
            schema = schema.unite(Schema.of(Field.of(EPISODE, Type.STRING)));
        }
        if (schema.size() == 0) {
            return new EpisodeFeed(recipe, settings, List.of());
        }
        FrameKeys keys = new FrameKeys(schema, writer.settingsOf(settings));
        List<String> unused = new ArrayList<>(keys.unused());
        if (frames.isPresent()) {
            String column = frames.get().episodeColumn();
            Set<String> uses = new HashSet<>(keys.usedColumns());
            uses.add(column);
            uses.remove(EPISODE);
            uses.retainAll(schema.names());
            unused.remove(column);
            recipe = recipe.then(new ColumnStep.Opaque("name episodes", new Naming(column), uses));
        }
        return new EpisodeFeed(recipe.then(new ColumnStep.Select(keys.usedColumns())), settings, unused);
    }

    /** What a user says of rows is said of episodes, so then they stay that. */
    private static Optional<Reader.AsFrames> framesOf(Recipe recipe, Settings writing) {
        Request request = recipe.spec().open(warning -> {});
        boolean speaksOfRows = !recipe.steps().isEmpty()
                || Stream.of(ReadOptions.FILTER, ReadOptions.MAX_ROWS, ReadOptions.DTYPES, ReadOptions.COLUMNS_TO_READ)
                        .anyMatch(request.settings()::isGiven)
                || Stream.of(RobotOptions.NESTED_FRAMES_KEY, EpisodeOptions.EPISODE_COLUMN, EpisodeOptions.EPISODE_ROWS)
                        .anyMatch(writing::isGiven);
        return speaksOfRows ? Optional.empty() : request.reader().asFrames(request.settings());
    }

    WriteResult noted(WriteResult result) {
        if (unused.isEmpty()) {
            return result;
        }
        String note = "Not written, since no key names them: "
                + Messages.printable(String.join(", ", Iterables.limit(unused, MOST_SHOWN)))
                + (unused.size() > MOST_SHOWN ? " and " + (unused.size() - MOST_SHOWN) + " more" : "")
                + "; see featureKeys";
        return new WriteResult(
                result.output(),
                result.files(),
                result.rows(),
                result.bytes(),
                result.rejected(),
                Stream.concat(result.notes().stream(), Stream.of(note)).toList());
    }
}
