package io.sluice.reader.hdf5.internal;

import io.sluice.SluiceException;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.hdf5.internal.file.Damage;
import io.sluice.reader.hdf5.internal.file.Dataset;
import io.sluice.reader.hdf5.internal.file.Node;
import io.sluice.spi.Limits;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the datasets below some groups have in common: which can be read together, and which have a row for each frame. */
final class Survey {
    private final Map<String, Integer> counts = new LinkedHashMap<>();
    private final Map<String, Schema> types = new HashMap<>();
    private final Set<String> unreadable = new HashSet<>();
    private final Set<String> outOfStep = new HashSet<>();
    private final Pictures pictures = new Pictures();
    private int groups;
    private long mostFrames;
    private boolean hasRefusedLinks;

    void add(Node group, Limits limits) {
        groups++;
        Map<String, Dataset> datasets = new LinkedHashMap<>();
        Members.datasetsBelow(group, limits, warning -> {}, (path, failure) -> hasRefusedLinks = true)
                .forEach((path, node) -> {
                    counts.merge(path, 1, Integer::sum);
                    try {
                        datasets.put(path, Damage.guard(node.path(), () -> checked(path, node)));
                    } catch (SluiceException e) {
                        unreadable.add(path);
                    }
                });
        long frames = commonestLength(datasets.values());
        mostFrames = Math.max(mostFrames, frames);
        datasets.forEach((path, dataset) -> {
            if (dataset.rank() > 0 && dataset.rows() != frames) {
                outOfStep.add(path);
            }
        });
    }

    private Dataset checked(String path, Node node) {
        Dataset stored = node.dataset();
        Dataset dataset = CompressLen.byFrame(node, stored)
                .or(() -> pictures.in(path, stored))
                .orElse(stored);
        Type type = Output.typeOf(dataset, /* isSliced= */ false);
        if (dataset.rows() > 0) {
            types.merge(path, Schema.of(Field.of(path, type)), Schema::unite);
        }
        return dataset;
    }

    /** Of lengths that are equally common, the greatest. */
    private static long commonestLength(Collection<Dataset> datasets) {
        return datasets.stream()
                .filter(dataset -> dataset.rank() > 0)
                .collect(Collectors.groupingBy(Dataset::rows, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Long, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0L);
    }

    List<String> readable() {
        return counts.keySet().stream()
                .filter(path -> !unreadable.contains(path))
                .toList();
    }

    /** Those with a value for each frame, and scalars. None if there are no frames to speak of. */
    List<String> inStep() {
        return mostFrames < 2
                ? List.of()
                : readable().stream().filter(path -> !outOfStep.contains(path)).toList();
    }

    boolean isEverything(List<String> paths) {
        return paths.size() == counts.size() && !hasRefusedLinks;
    }

    boolean isInEveryGroup(String path) {
        return counts.getOrDefault(path, 0) == groups;
    }

    boolean holdsPictures(String path) {
        return pictures.has(path);
    }
}
