package io.sluice.reader.lerobot.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import io.sluice.SluiceException;
import io.sluice.spi.Messages;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds the statistics of each episode, and of the whole, to the frames. */
final class StatsCheck implements AutoCloseable {
    private static final String FILE = "meta/stats.json";

    /** How far the whole's mean picture may be from the episodes', as a share of it. */
    private static final double PICTURE_TOLERANCE = 0.02;

    /** Version 2.0 keeps running means in float32 over all frames. */
    private static final long SUMMED_IN_VERSION_2_0 = 10_000;

    private final DatasetCheck check;
    private final Faults faults;
    private final String version;
    private final Map<String, FeatureInfo> features;
    private final Map<String, Moments> whole = new HashMap<>();

    /** For each camera, the sums of the episodes' counts times their means, and last that of the counts. */
    private final Map<String, double[]> pictures = new HashMap<>();

    private final Set<Long> seen = new HashSet<>();
    private @Nullable EpisodeStats stored;
    private long longest;

    StatsCheck(DatasetCheck check) {
        this.check = check;
        faults = check.faults();
        version = check.info().version();
        features = new LinkedHashMap<>(Maps.filterValues(
                check.info().features(), feature -> feature.isCamera() || StoredFeatures.holdsNumbers(feature)));
        features.keySet().removeAll(StoredFeatures.BOOKKEEPING);
        List<String> files = Metadata.filesOf(check.dataset().root(), check.info());
        if (check.info().sharesFiles()) {
            open(files);
        } else if (files.size() > 1) {
            open(files.subList(1, 2));
        } else if (version.equals("v2.1")) {
            faults.add(Metadata.EPISODE_STATS + " is missing");
        }
    }

    private void open(List<String> files) {
        try {
            stored = new EpisodeStats(
                    check.dataset().root().read(files),
                    features.keySet(),
                    check.chosen().keySet());
        } catch (SluiceException e) {
            faults.add(check.failure(files.get(0), e));
        }
    }

    /** @param isInOnePiece whether these are all of the frames that it should have */
    void add(Episode episode, Map<String, Moments> frames, boolean isInOnePiece) {
        frames.forEach((name, moments) ->
                whole.computeIfAbsent(name, unused -> new Moments()).add(moments));
        longest = Math.max(longest, episode.length());
        if (!seen.add(episode.index())) {
            return;
        }
        take(episode).forEach((name, stats) -> {
            FeatureInfo feature = requireNonNull(features.get(name));
            if (feature.isCamera()) {
                addPictures(name, stats);
            }
            faultOf(name, feature, stats, isInOnePiece ? frames.get(name) : null, episode.length())
                    .ifPresent(text -> faults.add(episode.index(), "stats " + name + stats.isAbsent(), text));
        });
    }

    private Map<String, StoredStats> take(Episode episode) {
        if (stored == null) {
            return Map.of();
        }
        try {
            Optional<Map<String, StoredStats>> stats = stored.take(episode.index());
            if (stats.isEmpty()) {
                faults.add(episode.index(), "it has no statistics");
            }
            return stats.orElse(Map.of());
        } catch (SluiceException e) {
            faults.add(check.inside(String.valueOf(e.getMessage())));
            close();
            return Map.of();
        }
    }

    private void addPictures(String camera, StoredStats stats) {
        double[] mean = stats.mean();
        double[] sums = pictures.computeIfAbsent(camera, unused -> new double[mean.length + 1]);
        double count = mean.length + 1 == sums.length && stats.count().isPresent()
                ? (double) stats.count().getAsLong()
                : Double.NaN;
        for (int channel = 0; channel < Math.min(mean.length, sums.length - 1); channel++) {
            sums[channel] += mean[channel] * count;
        }
        sums[sums.length - 1] += count;
    }

    private Optional<String> faultOf(
            String name, FeatureInfo feature, StoredStats stats, @Nullable Moments frames, long summed) {
        String subject = "the statistics of " + Messages.quote(name);
        if (stats.isAbsent()) {
            return Optional.of(subject + " are missing").filter(unused -> StoredFeatures.isLearned(name));
        }
        if (feature.isCamera()) {
            // Depths may be NaN, and have any range.
            return stats.mean().length == 1
                    ? Optional.empty()
                    : stats.impossibleForPictures().map(why -> subject + " are wrong: " + why);
        }
        if (frames == null || frames.isSpoiled() || frames.size() == 0) {
            return Optional.empty();
        }
        List<String> differences = stats.differences(frames, feature.lastAxis(), summed);
        return differences.isEmpty()
                ? Optional.empty()
                : Optional.of(subject + " are stale: " + String.join("; ", differences));
    }

    /** Version 2.1 has no statistics of the whole: its loader merges the episodes'. */
    void checkWhole() {
        if (!check.isWhole() || version.equals("v2.1")) {
            return;
        }
        try {
            check.dataset()
                    .root()
                    .json(FILE, check.limits())
                    .ifPresentOrElse(this::checkWhole, () -> faults.add(FILE + " is missing"));
        } catch (SluiceException e) {
            faults.add(check.failure(FILE, e));
        }
    }

    private void checkWhole(JsonNode json) {
        boolean sawAll = seen.size() == check.listed().size();
        long summed = check.info().sharesFiles() ? longest : Math.max(longest, SUMMED_IN_VERSION_2_0);
        features.forEach((name, feature) -> {
            StoredStats stats = new StoredStats(json.path(name)::get);
            faultOf(name, feature, stats, sawAll ? whole.get(name) : null, summed)
                    .or(() -> sawAll ? differenceFromEpisodes(name, stats.mean()) : Optional.empty())
                    .ifPresent(text -> faults.add(FILE + ": " + text));
        });
    }

    private Optional<String> differenceFromEpisodes(String camera, double[] mean) {
        double[] sums = pictures.getOrDefault(camera, new double[0]);
        for (int channel = 0; sums.length == mean.length + 1 && channel < mean.length; channel++) {
            double merged = sums[channel] / sums[mean.length];
            if (Math.abs(mean[channel] - merged) > PICTURE_TOLERANCE * Math.max(0.1, Math.abs(merged))) {
                return Optional.of("the statistics of " + Messages.quote(camera) + " are stale: mean[" + channel
                        + "] is " + Faults.number(mean[channel]) + ", but the episodes' give " + Faults.number(merged));
            }
        }
        return Optional.empty();
    }

    @Override
    public void close() {
        if (stored != null) {
            stored.close();
            stored = null;
        }
    }
}
