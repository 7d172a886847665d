package io.sluice.writer.rerun.internal.table;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plots a {@code JointState} by name. Each set of joints on a topic, as from a second publisher, has its own plots. */
final class Joints {
    private static final List<String> QUANTITIES = List.of("position", "velocity", "effort");
    private static final int MOST_SETS = 64;

    /** The joints in the order in which they first came. */
    private record JointSet(List<String> names, String suffix) {}

    private final EntityPath entity;
    private final Displays displays;
    private final Map<Set<String>, JointSet> sets = new HashMap<>();
    private final Map<Map.Entry<JointSet, String>, Plot> plots = new HashMap<>();

    Joints(EntityPath entity, Displays displays) {
        this.entity = entity;
        this.displays = displays;
    }

    static boolean takes(Message message) {
        return message.has(
                        "name",
                        type -> type.kind().isList()
                                && Message.isText(type.element().type()))
                && QUANTITIES.stream().anyMatch(quantity -> message.has(quantity, Joints::isNumbers));
    }

    private static boolean isNumbers(Type type) {
        return type.kind().isList() && Plot.takes(type);
    }

    void show(Message message, Times times) {
        ListColumn labels = (ListColumn) message.get("name");
        Map<JointSet, List<Integer>> rowsBySet = new LinkedHashMap<>();
        int[][] places = new int[labels.size()][];
        List<String> before = List.of();
        JointSet set = null;
        for (int row = 0; row < labels.size(); row++) {
            List<String> names = namesAt(labels, row);
            boolean isSame = row > 0 && names.equals(before);
            set = isSame ? set : setOf(names);
            before = names;
            if (set != null) {
                places[row] = isSame ? places[row - 1] : placesOf(set, names);
                rowsBySet.computeIfAbsent(set, unused -> new ArrayList<>()).add(row);
            }
        }
        for (JointSet each : rowsBySet.keySet()) {
            for (String quantity : QUANTITIES) {
                if (message.has(quantity, Joints::isNumbers)) {
                    show(
                            each,
                            quantity,
                            (ListColumn) message.get(quantity),
                            requireNonNull(rowsBySet.get(each)),
                            places,
                            times);
                }
            }
        }
    }

    private static List<String> namesAt(ListColumn labels, int row) {
        return IntStream.range(labels.start(row), labels.isNull(row) ? 0 : labels.end(row))
                .mapToObj(at -> Message.textAt(labels.elements(), at))
                .toList();
    }

    private static int[] placesOf(JointSet set, List<String> names) {
        return set.names().stream().mapToInt(names::indexOf).toArray();
    }

    /** Null for names that repeat, which tell no joint. */
    private @Nullable JointSet setOf(List<String> names) {
        Set<String> key = Set.copyOf(names);
        if (key.size() != names.size()) {
            return null;
        }
        if (!sets.containsKey(key) && sets.size() < MOST_SETS) {
            sets.put(key, new JointSet(names, sets.isEmpty() || names.isEmpty() ? "" : "/" + names.get(0)));
        }
        return sets.get(key);
    }

    private void show(
            JointSet set, String quantity, ListColumn lists, List<Integer> ofSet, int[][] places, Times times) {
        int joints = set.names().size();
        int[] rows = ofSet.stream()
                .mapToInt(row -> row)
                .filter(row -> !lists.isNull(row) && lists.end(row) > lists.start(row))
                .filter(row -> joints == 0 || lists.end(row) - lists.start(row) == joints)
                .toArray();
        if (rows.length == 0) {
            return;
        }
        Column values = joints == 0
                ? lists.take(rows)
                : Numbers.inRows(
                        Numbers.doubles(
                                rows.length * joints,
                                i -> Numbers.at(
                                        lists.elements(),
                                        lists.start(rows[i / joints]) + places[rows[i / joints]][i % joints])),
                        rows.length);
        plots.computeIfAbsent(
                        Map.entry(set, quantity),
                        unused -> new Plot(displays.claim(entity, quantity + set.suffix()), displays.log, set.names()))
                .show(values, times.take(rows));
    }
}
