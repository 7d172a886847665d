package io.sluice.reader.lerobot.internal;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.SluiceException;
import io.sluice.data.Block;
import io.sluice.data.FixedColumn;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Streams through the data files in the order in which the loader joins them. */
final class FrameCheck {
    private final DatasetCheck check;
    private final Faults faults;
    private final Optional<Set<Long>> tasks;
    private final StatsCheck stats;
    private final Map<Long, Found> found = new HashMap<>();

    /** Files whose fault is listed, and whose episodes' frames are therefore unknown. */
    private final Set<String> unread = new HashSet<>();

    private @Nullable EpisodeCheck current;
    private int lastRow = -1;

    /** What the data files have of an episode. */
    record Found(long count, OptionalLong firstIndex) {}

    FrameCheck(DatasetCheck check, Optional<Set<Long>> tasks, StatsCheck stats) {
        this.check = check;
        this.tasks = tasks;
        this.stats = stats;
        faults = check.faults();
    }

    /** By the episodes' indexes. */
    Map<Long, Found> run() {
        Map<String, List<Episode>> stated = check.chosen().values().stream()
                .collect(Collectors.groupingBy(Episode::dataFile, LinkedHashMap::new, Collectors.toList()));
        List<String> files = check.isWhole()
                ? FrameSearch.all(check.dataset())
                : stated.keySet().stream().filter(check.dataset()::has).toList();
        files.forEach(file -> scan(file, stated.getOrDefault(file, List.of())));
        finishEpisode();
        Set<String> present = Set.copyOf(files);
        for (Episode episode : check.chosen().values()) {
            String path = check.inside(episode.dataFile());
            if (unread.contains(episode.dataFile())) {
                found.remove(episode.index());
            } else if (!present.contains(episode.dataFile())) {
                faults.add(
                        episode.index(), "no data " + (check.info().sharesFiles() ? path : ""), path + " is missing");
            } else if (!found.containsKey(episode.index())) {
                faults.add(
                        episode.index(),
                        "no frames " + (check.info().sharesFiles() ? path : ""),
                        path + " has none of its frames");
            }
        }
        return found;
    }

    private void scan(String file, List<Episode> stated) {
        Pipeline table = check.dataset().root().read(List.of(file));
        try (Cursor<Block> blocks = table.blocks()) {
            StoredFeatures features = new StoredFeatures(check.info(), table.schema());
            features.faults().forEach(fault -> report(stated, fault, check.inside(file) + ": " + fault));
            if (!features.hasIntegers(Frames.EPISODE_INDEX)) {
                unread.add(file);
                return;
            }
            blocks.forEachRemaining(block -> scan(file, features, block));
        } catch (SluiceException e) {
            unread.add(file);
            if (current != null && current.episode().dataFile().equals(file)) {
                current = null;
            }
            report(stated, file, check.failure(file, e));
        }
    }

    private void report(List<Episode> episodes, String kind, String text) {
        if (episodes.isEmpty()) {
            faults.add(text);
        }
        episodes.forEach(episode -> faults.add(episode.index(), kind, text));
    }

    private void scan(String file, StoredFeatures features, Block block) {
        FixedColumn indexes = (FixedColumn) block.column(Frames.EPISODE_INDEX);
        for (int from = 0, to; from < block.rowCount(); from = to) {
            to = from + 1;
            if (indexes.isNull(from)) {
                faults.add(check.inside(file) + " has frames without an episode_index");
                continue;
            }
            long index = indexes.getLong(from);
            while (to < block.rowCount() && !indexes.isNull(to) && indexes.getLong(to) == index) {
                to++;
            }
            Episode episode = check.chosen().get(index);
            if (episode != null) {
                enter(episode, file).add(features, block.slice(from, to));
            } else if (check.isWhole()) {
                faults.add(
                        index, "unlisted", check.inside(file) + " has frames of it, but the metadata does not list it");
            }
        }
    }

    private EpisodeCheck enter(Episode episode, String file) {
        if (!file.equals(episode.dataFile())) {
            faults.add(
                    episode.index(),
                    "file",
                    "it has frames in " + check.inside(file) + ", but the metadata names "
                            + check.inside(episode.dataFile()));
        }
        if (current != null && current.episode().equals(episode)) {
            return current;
        }
        finishEpisode();
        Found before = found.get(episode.index());
        if (before != null) {
            faults.add(episode.index(), "its frames do not lie together");
        } else if (episode.row() < lastRow) {
            faults.add(episode.index(), "its frames lie after those of a later episode");
        }
        lastRow = episode.row();
        current = new EpisodeCheck(check, episode, tasks, before == null ? new Found(0, OptionalLong.empty()) : before);
        return current;
    }

    private void finishEpisode() {
        if (current != null) {
            Episode episode = current.episode();
            Found frames = current.finish();
            boolean isInOnePiece = found.put(episode.index(), frames) == null && frames.count() == episode.length();
            stats.add(episode, current.moments(), isInOnePiece);
            current = null;
        }
    }
}
