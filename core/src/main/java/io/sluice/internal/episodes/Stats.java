package io.sluice.internal.episodes;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds an episode's statistics. */
final class Stats {
    private Stats() {}

    /** The columns named {@code <prefix><feature>/<statistic>}, as a struct for each feature. */
    static List<Named> withPrefix(List<Named> columns, String prefix) {
        Map<String, List<Named>> byFeature = new LinkedHashMap<>();
        for (Named column : columns) {
            String name = column.name();
            int slash = name.lastIndexOf('/');
            if (name.startsWith(prefix) && slash > prefix.length()) {
                byFeature
                        .computeIfAbsent(name.substring(prefix.length(), slash), unused -> new ArrayList<>())
                        .add(column.withName(name.substring(slash + 1)));
            }
        }
        return byFeature.entrySet().stream()
                .map(feature -> Named.of(
                        feature.getKey(),
                        Named.struct(
                                feature.getValue(),
                                feature.getValue().get(0).column().size())))
                .toList();
    }
}
