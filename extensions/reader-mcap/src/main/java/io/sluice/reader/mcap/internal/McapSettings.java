package io.sluice.reader.mcap.internal;

import com.google.common.collect.Sets;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.reader.mcap.McapOptions;
import io.sluice.reader.mcap.internal.codec.MessagePath;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.reader.mcap.internal.sync.Rate;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Workers;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a user asked for of each recording.
 *
 * @param fields sources by name, or null for all
 * @param longestGap in nanoseconds
 * @param longestSkew in nanoseconds
 */
record McapSettings(
        @Nullable Map<String, String> fields,
        Map<String, String> videos,
        long longestGap,
        @Nullable String marker,
        McapOptions.BeforeFirstMarker beforeFirstMarker,
        @Nullable String clock,
        McapOptions.SyncMethod method,
        boolean includesSkew,
        long longestSkew,
        @Nullable Double fps,
        @Nullable Double rate,
        boolean usesStamps,
        boolean isTable,
        boolean allowsTruncated,
        boolean skipsUnknownFields,
        MessagePath messagePath,
        boolean assumesOrder,
        long rowCap,
        Limits limits)
        implements Serializable {

    static McapSettings of(ReadRequest request) {
        Settings settings = request.settings();
        String splitting = settings.get(McapOptions.EPISODE_SPLITTING);
        String argument = splitting.substring(splitting.indexOf('=') + 1);
        Set<String> names = new HashSet<>();
        boolean aligns = settings.get(McapOptions.SYNC_METHOD) != McapOptions.SyncMethod.NEAREST
                || settings.find(McapOptions.MAX_SKEW_MS).isPresent();
        Optional<Double> rate = settings.find(McapOptions.RATE);
        boolean hasPrimary = settings.find(McapOptions.SYNC_PRIMARY).isPresent();
        if (aligns && !hasPrimary && rate.isEmpty()) {
            throw new OptionException("syncMethod and maxSkewMs need a clock; name one with syncPrimary, or set rate");
        }
        if (rate.isPresent() && hasPrimary) {
            throw new OptionException("rate and syncPrimary both say when the records are; leave one out");
        }
        if (rate.isPresent() && !settings.find(McapOptions.FPS).or(() -> rate).equals(rate)) {
            throw new OptionException("fps differs from rate, at which the records will be; leave fps out");
        }
        return new McapSettings(
                settings.find(McapOptions.FIELDS)
                        .map(items -> named(items, names))
                        .orElse(null),
                named(settings.find(McapOptions.VIDEOS).orElse(List.of()), names),
                splitting.startsWith("timeGapS=")
                        ? new BigDecimal(argument).movePointRight(9).longValue()
                        : Long.MAX_VALUE,
                splitting.startsWith("markerTopic=") ? argument : null,
                settings.get(McapOptions.BEFORE_FIRST_MARKER),
                settings.find(McapOptions.SYNC_PRIMARY).orElse(null),
                settings.get(McapOptions.SYNC_METHOD),
                settings.get(McapOptions.INCLUDE_SKEW),
                settings.find(McapOptions.MAX_SKEW_MS)
                        .map(millis -> Math.round(millis * 1e6))
                        .orElse(Long.MAX_VALUE),
                settings.find(McapOptions.FPS).orElse(null),
                rate.orElse(null),
                settings.get(McapOptions.CLOCK) == McapOptions.Clock.HEADER,
                settings.get(McapOptions.TABLE),
                settings.get(McapOptions.ALLOW_TRUNCATED),
                settings.get(McapOptions.SKIP_UNKNOWN_FIELDS),
                new MessagePath(request),
                settings.get(McapOptions.ASSUME_LOG_TIME_ORDER),
                Math.max(1, request.rowHint().orElse(Long.MAX_VALUE)),
                request.limits());
    }

    private static Map<String, String> named(List<String> items, Set<String> taken) {
        Map<String, String> sources = new LinkedHashMap<>();
        for (String item : items.equals(List.of("none")) ? List.<String>of() : items) {
            int equals = item.indexOf('=');
            String name = (equals < 0 ? item : item.substring(0, equals)).strip();
            if (name.isEmpty() || !taken.add(name)) {
                throw new OptionException("each field and video needs a name of its own, which " + Messages.quote(item)
                        + " lacks; write name=source");
            }
            sources.put(name, item.substring(equals + 1).strip());
        }
        return sources;
    }

    /** Whether only the first episodes are wanted. How many a table's first rows span is not known. */
    boolean isCapped() {
        return rowCap < Long.MAX_VALUE && !isTable;
    }

    /** The columns of an episode's messages, and their encoding, need room too. */
    long mostEpisodeBytes() {
        return Math.min(limits.cellBytes(), Workers.inline().memoryBudget());
    }

    /** How much of a recording a table passes at a time. Under a low limit on cells, that is less too. */
    long windowBytes() {
        return Math.min(FramePlanner.WINDOW_BYTES, Math.max(1, limits.cellBytes() / 16));
    }

    /** What errors call a time. */
    String timeName() {
        return usesStamps ? "stamp" : "log time";
    }

    /** The rate of frames at some times, given what an error calls them. */
    Optional<Double> fpsOf(long[] times, String what) {
        checkFps(times, what);
        return Optional.ofNullable(rate == null ? fps : rate)
                .or(() -> Rate.of(times).map(Rate::perSecond));
    }

    /** A stated rate must be true, since what reads the episode takes frame n to be at n / fps. */
    void checkFps(long[] times, String what) {
        if (fps == null || rate != null) {
            return;
        }
        Optional<Rate> found = Rate.of(times);
        if (found.isPresent() && !found.get().agreesWith(fps)) {
            throw new DataException(String.format(
                    Locale.ROOT,
                    "fps is %s, but %s from %s %d on come %.4g times a second; fps does not resample, so leave it out, set rate, or name a source of that rate in syncPrimary",
                    fps,
                    what,
                    timeName(),
                    times[0],
                    found.get().perSecond()));
        }
    }

    boolean splits() {
        return marker != null || longestGap < Long.MAX_VALUE;
    }

    /** The source of the clock, which may be named as a field or video. */
    Optional<String> clockSource() {
        return Optional.ofNullable(clock)
                .map(name -> videos.getOrDefault(name, fields == null ? name : fields.getOrDefault(name, name)));
    }

    /** The topics whose messages are decoded. */
    Set<String> topicsIn(Recording recording) {
        Set<String> all = Leaf.topicsIn(recording);
        Set<String> topics = new LinkedHashSet<>(fields == null ? defaultTopics(all) : List.of());
        Map<String, String> named = new LinkedHashMap<>(fields == null ? Map.of() : fields);
        named.putAll(videos);
        named.values().forEach(source -> topics.add(Leaf.topicOf(source, all)));
        clockSource()
                .ifPresent(source -> topics.add(SourceParser.longestStart(source, all)
                        .orElseThrow(() -> Leaf.UnknownSource.among(
                                "syncPrimary", SourceParser.throughName(source, 0), Sets.union(named.keySet(), all)))));
        return topics;
    }

    /** All but those of videos and markers. */
    List<String> defaultTopics(Set<String> all) {
        List<String> filmed = videos.values().stream()
                .map(source -> Leaf.topicOf(source, all))
                .toList();
        return all.stream()
                .filter(topic -> !filmed.contains(topic) && !topic.equals(marker))
                .toList();
    }
}
