package io.sluice.reader.lerobot.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.DiscreteDomain;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.sluice.SluiceException;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.JsonNodes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds the tasks, the table of episodes and the totals to each other and to the frames. */
final class MetadataCheck {
    private static final Pattern TEXT_AS_INDEX =
            Pattern.compile("\"index_columns\"\\s*:\\s*\\[\\s*\"(task|__index_level_0__)\"");
    private static final Pattern SPLIT = Pattern.compile("(\\d{1,18}):(\\d{1,18})");

    private final DatasetCheck check;
    private final Faults faults;
    private final JsonNode info;

    MetadataCheck(DatasetCheck check) {
        this.check = check;
        faults = check.faults();
        info = check.dataset().root().json(DatasetFiles.INFO, check.limits()).orElseThrow();
    }

    /** The indexes that have a task; none if the tasks cannot be read. */
    Optional<Set<Long>> checkTasks() {
        String file = check.dataset().tasksFile().address();
        if (!check.dataset().hasTasks()) {
            faults.add(check.inside(file) + " is missing");
            return Optional.empty();
        }
        Set<Long> indexes;
        try {
            indexes = check.dataset().tasks().keySet();
        } catch (SluiceException e) {
            faults.add(check.failure(file, e));
            return Optional.empty();
        }
        checkTotal("total_tasks", indexes.size(), "there are ");
        List<Long> inOrder = List.copyOf(indexes);
        if (check.info().sharesFiles()) {
            checkTextIsIndex(file);
            IntStream.range(0, inOrder.size())
                    .filter(row -> inOrder.get(row) != row)
                    .findFirst()
                    .ifPresent(row -> faults.add(check.inside(file) + ": row " + row + " has task_index "
                            + inOrder.get(row) + ", and LeRobot finds a task by its row"));
        }
        return Optional.of(indexes);
    }

    /** Otherwise the loader gives each frame a number as its task. */
    private void checkTextIsIndex(String file) {
        Schema schema = check.dataset().root().read(List.of(file)).schema();
        if (!TEXT_AS_INDEX.matcher(schema.metadata().getOrDefault("pandas", "")).find()) {
            faults.add(check.inside(file)
                    + ": the text is not the table's pandas index, which is where LeRobot takes it from");
        }
    }

    void checkEpisodes(Map<Long, FrameCheck.Found> found) {
        long start = 0;
        for (Episode episode : check.listed()) {
            FrameCheck.Found frames = found.get(episode.index());
            long length = frames == null ? episode.length() : frames.count();
            if (check.chosen().containsKey(episode.index())) {
                checkRange(episode, start, length);
            }
            if (frames != null) {
                checkFrames(episode, start, frames);
            }
            start += length;
        }
        if (check.isWhole()) {
            checkNumbering();
            checkTotal("total_episodes", check.listed().size(), "the metadata lists ");
            checkTotal("total_frames", start, "the episodes have ");
            JsonNodes.forEachEntry(info.path("splits"), this::checkSplit);
        }
    }

    private void checkFrames(Episode episode, long start, FrameCheck.Found frames) {
        if (frames.count() != episode.length()) {
            faults.add(
                    episode.index(),
                    "length",
                    "its length is " + episode.length() + ", but it has " + frames.count() + " frames");
        }
        frames.firstIndex().ifPresent(index -> {
            if (index != start) {
                faults.add(
                        episode.index(),
                        "first index",
                        "its index starts at " + index + ", but " + start + " frames lie before it");
            }
        });
    }

    private void checkRange(Episode episode, long start, long length) {
        if (!check.info().sharesFiles()) {
            return;
        }
        Row row = check.dataset().metadata().row(episode.row());
        Object from = valueOf(row, "dataset_from_index");
        Object to = valueOf(row, "dataset_to_index");
        if (!(from instanceof Number first && to instanceof Number end)) {
            faults.add(episode.index(), "the metadata lacks dataset_from_index or dataset_to_index");
        } else if (first.longValue() != start || end.longValue() != start + length) {
            faults.add(
                    episode.index(),
                    "range",
                    "dataset_from_index and dataset_to_index are " + from + " and " + to + ", not " + start + " and "
                            + (start + length));
        }
    }

    private static @Nullable Object valueOf(Row row, String column) {
        return row.schema().indexOf(column) < 0 ? null : row.get(column);
    }

    /** The loader finds an episode by its row. */
    private void checkNumbering() {
        RangeSet<Long> listed = TreeRangeSet.create();
        long end = 0;
        for (Episode episode : check.listed()) {
            if (episode.index() < 0 || episode.index() == Long.MAX_VALUE) {
                faults.add(episode.index(), "episodes must count up from 0");
                continue;
            }
            if (episode.index() < end && check.info().sharesFiles()) {
                faults.add(
                        episode.index(),
                        "the metadata lists it after episode " + (end - 1)
                                + ", and LeRobot finds an episode by its row");
            }
            listed.add(Range.singleton(episode.index()).canonical(DiscreteDomain.longs()));
            end = Math.max(end, episode.index() + 1);
        }
        for (Range<Long> gap :
                listed.complement().subRangeSet(Range.closedOpen(0L, end)).asRanges()) {
            faults.add("the metadata lacks " + Faults.episodes(gap.lowerEndpoint(), gap.upperEndpoint() - 1)
                    + ", and episodes must count up from 0");
        }
        if (check.listed().isEmpty()) {
            faults.add("the metadata lists no episode");
        }
    }

    private void checkTotal(String key, long real, String phrase) {
        JsonNode stated = info.path(key);
        if (check.isWhole() && !(stated.isNumber() && stated.asLong() == real)) {
            faults.add(DatasetFiles.INFO + ": " + key + " is "
                    + (stated.isMissingNode() ? "missing" : stated.toString()) + ", but " + phrase + real);
        }
    }

    private void checkSplit(String name, JsonNode range) {
        Matcher ends = SPLIT.matcher(range.asText());
        if (ends.matches() && Long.parseLong(ends.group(2)) > check.listed().size()) {
            faults.add(DatasetFiles.INFO + ": the split " + Messages.quote(name) + " is " + range.asText()
                    + ", but there are " + check.listed().size() + " episodes");
        }
    }
}
