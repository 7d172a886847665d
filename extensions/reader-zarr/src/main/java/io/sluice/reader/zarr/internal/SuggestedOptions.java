package io.sluice.reader.zarr.internal;

import static java.util.stream.Collectors.joining;

import com.google.common.math.LongMath;
import io.sluice.reader.zarr.internal.array.ZarrArray;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Chooses, from metadata, the options that give the table that a store's owner most likely wants. */
final class SuggestedOptions {
    /** A store of arrays that differ in length is one row, up to this size. */
    private static final long ONE_ROW_BYTES = 32 << 20;

    private SuggestedOptions() {}

    /**
     * Each as {@code KEY=VALUE}.
     *
     * @param readable by path
     * @param count of all arrays, readable or not
     */
    static List<String> of(Map<String, ZarrArray> readable, int count) {
        Map<String, ZarrArray> arrays = new TreeMap<>(readable);
        ZarrArray ends = arrays.get(Selection.EPISODE_ENDS);
        boolean isReplay = ends != null && arrays.keySet().stream().anyMatch(path -> path.startsWith("data/"));
        if (isReplay) {
            arrays.remove(Selection.EPISODE_ENDS);
        }
        Map<Long, Long> bytesByLength = new TreeMap<>();
        arrays.forEach((path, array) -> {
            if (!array.isScalar() && (!isReplay || path.startsWith("data/"))) {
                bytesByLength.merge(array.rows(), bytesOf(array), LongMath::saturatedAdd);
            }
        });
        long bytes = bytesByLength.values().stream().reduce(0L, LongMath::saturatedAdd);
        boolean isTable = !bytesByLength.isEmpty() && (isReplay || bytesByLength.size() == 1 || bytes > ONE_ROW_BYTES);
        List<String> options = new ArrayList<>();
        if (isTable) {
            long length = Collections.max(bytesByLength.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            arrays.values().removeIf(array -> array.isScalar() ? array.holdsPictures() : array.rows() != length);
            options.add("table=true");
            if (isReplay) {
                options.add("rowEnds=" + Selection.EPISODE_ENDS);
            } else if (ends != null) {
                options.add("rowEnds=none");
            }
            if (arrays.containsKey("index")) {
                options.add("indexColumn=none");
            }
        }
        if (arrays.size() + (isReplay && isTable ? 1 : 0) < count) {
            options.add("arrays=" + (arrays.isEmpty() ? "none" : selectionOf(arrays.keySet())));
        }
        return options;
    }

    private static long bytesOf(ZarrArray array) {
        return LongMath.saturatedMultiply(array.rows(), array.rowBytes());
    }

    /** Each keeps its whole path as its name, as it does by default. */
    private static String selectionOf(Set<String> paths) {
        return paths.stream()
                .map(path -> path.contains("/") ? path + "=" + path : path)
                .collect(joining(","));
    }
}
