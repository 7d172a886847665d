package io.sluice.reader.mcap.internal;

import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.reader.mcap.McapOptions;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadRequest;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
        boolean allowsTruncated,
        boolean skipsUnknownFields,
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
        if (aligns && settings.find(McapOptions.SYNC_PRIMARY).isEmpty()) {
            throw new OptionException("syncMethod and maxSkewMs need a clock; name one with syncPrimary");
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
                settings.get(McapOptions.ALLOW_TRUNCATED),
                settings.get(McapOptions.SKIP_UNKNOWN_FIELDS),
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

    boolean isCapped() {
        return rowCap < Long.MAX_VALUE;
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
        Stream.of(
                        fields == null ? Stream.<String>of() : fields.values().stream(),
                        videos.values().stream(),
                        clockSource().stream())
                .flatMap(sources -> sources)
                .forEach(source -> topics.add(Leaf.topicOf(source, all)));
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
