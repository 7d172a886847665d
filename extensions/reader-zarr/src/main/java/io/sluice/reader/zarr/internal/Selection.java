package io.sluice.reader.zarr.internal;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.reader.zarr.ZarrOptions;
import io.sluice.reader.zarr.internal.array.ArrayNode;
import io.sluice.spi.Messages;
import io.sluice.support.array.NamedPaths;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a user asked for of each store.
 *
 * @param arrays paths by column name, or null for all
 * @param findsRowEnds whether a replay buffer's own ends of episodes are taken, since the user did not say
 * @param sliceLength the length of equal slices of the first axis, or 0 if rows are not made that way
 */
record Selection(
        @Nullable Map<String, String> arrays,
        Map<String, String> attributes,
        @Nullable String rowEnds,
        boolean isTable,
        boolean findsRowEnds,
        long sliceLength,
        @Nullable String indexColumn,
        @Nullable String pathColumn) {
    /** Where a replay buffer of Diffusion Policy or UMI has the ends of its episodes. */
    static final String EPISODE_ENDS = "meta/episode_ends";

    static final String EPISODE_INDEX = "episode_index";
    static final String FRAME_INDEX = "frame_index";

    private static final String NONE = "none";

    static Selection of(Settings settings) {
        String rowEnds = unlessNone(settings, ZarrOptions.ROW_ENDS);
        boolean isSliced = settings.get(ZarrOptions.SPLIT_LEADING_AXIS);
        long sliceLength = settings.get(ZarrOptions.LEADING_AXIS_ROW_SIZE);
        if (isSliced && rowEnds != null) {
            throw new OptionException("rowEnds and splitLeadingAxis exclude each other; give one");
        }
        boolean isTable = settings.get(ZarrOptions.TABLE);
        if (isSliced && isTable) {
            throw new OptionException("table and splitLeadingAxis exclude each other; give one");
        }
        if (!isSliced && sliceLength != 1) {
            throw new OptionException("leadingAxisRowSize needs splitLeadingAxis=true");
        }
        Map<String, String> arrays =
                settings.find(ZarrOptions.ARRAYS).map(NamedPaths::parse).orElse(null);
        if (arrays != null) {
            arrays.replaceAll((name, path) -> inside(path));
        }
        Selection selection = new Selection(
                arrays,
                NamedPaths.parse(settings.find(ZarrOptions.ATTRS).orElse(List.of())),
                rowEnds == null ? null : inside(rowEnds),
                isTable,
                isTable && settings.find(ZarrOptions.ROW_ENDS).isEmpty(),
                isSliced ? sliceLength : 0,
                isSliced || isTable || rowEnds != null ? unlessNone(settings, ZarrOptions.INDEX_COLUMN) : null,
                unlessNone(settings, ReadOptions.FILE_PATH_COLUMN));
        selection.checkNames(arrays == null ? Set.of() : arrays.keySet());
        return selection;
    }

    private static @Nullable String unlessNone(Settings settings, Option<String> option) {
        return settings.find(option).filter(name -> !name.equals(NONE)).orElse(null);
    }

    private static String inside(String path) {
        if (Hierarchy.leavesStore(path)) {
            throw new OptionException(
                    "the path " + Messages.quote(path) + " leaves the store; give it from the root down");
        }
        return Hierarchy.normal(path);
    }

    /** Refuses two columns of one name, given those of the arrays. */
    void checkNames(Set<String> arrayNames) {
        Set<String> taken = new HashSet<>(arrayNames);
        List<String> others = new ArrayList<>(attributes.keySet());
        Stream.ofNullable(indexColumn).forEach(others::add);
        Stream.ofNullable(pathColumn).forEach(others::add);
        if (isTable && rowEnds != null) {
            others.addAll(List.of(EPISODE_INDEX, FRAME_INDEX));
        }
        for (String name : others) {
            if (!taken.add(name)) {
                throw new OptionException(
                        NamedPaths.clash(name) + (name.equals(indexColumn) ? ", or set indexColumn" : ""));
            }
        }
    }

    /** This selection for one store, which may be a replay buffer whose frames are selected. */
    Selection in(Hierarchy hierarchy) {
        boolean isOfFrames = arrays == null || arrays.values().stream().allMatch(path -> path.startsWith("data/"));
        if (!findsRowEnds || !isOfFrames || !hierarchy.hasArray(EPISODE_ENDS)) {
            return this;
        }
        Selection found = new Selection(arrays, attributes, EPISODE_ENDS, true, false, 0, indexColumn, pathColumn);
        found.checkNames(arrays == null ? Set.of() : arrays.keySet());
        return found;
    }

    /** The selected arrays of a store, by column name. */
    Map<String, ArrayNode> arraysIn(Hierarchy hierarchy) {
        Map<String, ArrayNode> nodes = new LinkedHashMap<>();
        if (arrays == null) {
            nodes.putAll(hierarchy.arrays());
            nodes.remove(rowEnds);
            checkNames(nodes.keySet());
        } else {
            arrays.forEach((name, path) -> nodes.put(name, hierarchy.array(path)));
        }
        return nodes;
    }
}
