package io.sluice.reader.hdf5.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterators;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.SluiceException;
import io.sluice.data.Schema;
import io.sluice.reader.hdf5.internal.file.Node;
import io.sluice.spi.Limits;
import io.sluice.spi.Projection;
import io.sluice.spi.Workers;
import io.sluice.support.array.ArrayTree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the options that give the table which a file's owner most likely wants. Each guess is tried on the metadata. */
final class Suggestion {
    private static final String EPISODE = "episode";

    /** Attributes without which the frames are hard to use. */
    private static final Set<String> KEPT_ATTRIBUTES = Set.of("fps", "frame_rate", "control_freq", "joint_names");

    private final Node root;
    private final Limits limits;

    private Suggestion(Node root, Limits limits) {
        this.root = root;
        this.limits = limits;
    }

    /** Each as {@code KEY=VALUE}. */
    static List<String> of(Node root, ArrayTree tree, Limits limits) {
        Suggestion suggestion = new Suggestion(root, limits);
        return EpisodeGlob.in(tree)
                .flatMap(suggestion::forGroups)
                .or(() -> suggestion.forGroups("/"))
                .orElse(List.of("datasets=none", "groupPathColumn=group"));
    }

    private Optional<List<String>> forGroups(String glob) {
        Survey survey = new Survey();
        List<String> attributes = new ArrayList<>();
        try {
            Iterator<Node> groups = GroupPattern.of(List.of(glob)).in(root, warning -> {});
            Node first = Iterators.getNext(groups, null);
            if (first == null) {
                return Optional.empty();
            }
            survey.add(first, limits);
            groups.forEachRemaining(group -> survey.add(group, limits));
            attributes.addAll(attributesOf(first));
        } catch (SluiceException e) {
            return Optional.empty();
        }
        List<String> inStep = survey.inStep();
        List<String> readable = survey.readable();
        List<Boolean> tableFirst = 2 * inStep.size() > readable.size() ? List.of(true, false) : List.of(false, true);
        return tableFirst.stream()
                .filter(isTable -> !(isTable ? inStep : readable).isEmpty())
                .flatMap(isTable -> Stream.of(attributes, List.<String>of())
                        .distinct()
                        .map(kept -> options(glob, survey, isTable ? inStep : readable, kept, isTable)))
                .filter(this::works)
                .findFirst();
    }

    private static List<String> attributesOf(Node group) {
        Set<String> seen = new HashSet<>();
        return AttributePath.inherited(group).stream()
                .filter(path -> KEPT_ATTRIBUTES.contains(path.replace("../", "")) && seen.add(path.replace("../", "")))
                .toList();
    }

    private static List<String> options(
            String glob, Survey survey, List<String> paths, List<String> attributes, boolean isTable) {
        List<String> options = new ArrayList<>();
        if (!glob.equals("/")) {
            options.add("groups=" + item(glob));
            options.add("groupPathColumn=" + (paths.contains(EPISODE) ? "episode_path" : EPISODE));
        }
        if (isTable) {
            options.add("table=true");
        }
        if (paths.stream().anyMatch(survey::holdsPictures)) {
            options.add("pictures=true");
        }
        if (!survey.isEverything(paths)) {
            options.add("datasets=" + named(paths));
            if (!paths.stream().allMatch(survey::isInEveryGroup)) {
                options.add("missingPolicy=set_null");
            }
        }
        if (!attributes.isEmpty()) {
            options.add("attrs=" + String.join(",", attributes));
        }
        return options;
    }

    /** A path is bare if no other ends as it does. */
    private static String named(List<String> paths) {
        Map<String, Long> endings =
                paths.stream().collect(Collectors.groupingBy(Suggestion::endOf, Collectors.counting()));
        return paths.stream()
                .map(path -> path.contains("=") || (path.contains("/") && endings.getOrDefault(endOf(path), 0L) > 1)
                        ? path.replace('=', '_') + "=" + path
                        : path)
                .map(Suggestion::item)
                .collect(joining(","));
    }

    private static String endOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static String item(String text) {
        return CharMatcher.anyOf(",\"'").matchesAnyOf(text) ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    private boolean works(List<String> options) {
        try {
            List<Setting> settings = options.stream()
                    .map(option -> option.split("=", 2))
                    .map(pair -> Setting.of(pair[0], pair[1]))
                    .toList();
            Selection selection = Selection.of(
                    Settings.of("hdf5", new Hdf5Reader().options(), settings), List.of(), Projection.ALL, limits);
            Episodes episodes = new Episodes(root, selection);
            Schema united = Schema.of();
            while (episodes.hasNext()) {
                Episode episode = requireNonNull(episodes.next());
                episode.checkFits(episode.rowBytes(), Workers.inline());
                united = united.unite(episode.schema());
            }
            return true;
        } catch (SluiceException e) {
            return false;
        }
    }
}
