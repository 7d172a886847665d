package io.sluice.reader.hdf5.internal;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.sluice.DataException;
import io.sluice.reader.hdf5.internal.file.Node;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.support.array.NaturalOrder;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Gets at the members of groups. A link that leads nowhere is an error if it was asked for, and otherwise a warning. */
final class Members {
    private static final int MOST_LISTED = 20;

    private Members() {}

    /** In natural order: {@code demo_2} before {@code demo_10}. */
    static List<String> namesOf(Node group) {
        return group.names().stream().sorted(NaturalOrder::compare).toList();
    }

    static Optional<Node> selected(Node group, String path) {
        try {
            return group.find(path);
        } catch (Node.BrokenLink e) {
            throw new DataException(e.getMessage() + "; select its target instead, or leave it out", e);
        }
    }

    /** A member met on a walk, unless it leads nowhere or back to where the walk came from. */
    static Optional<Node> passed(Node group, String name, Consumer<String> warnings) {
        try {
            return group.find(name).filter(member -> !member.closesCycle());
        } catch (Node.BrokenLink e) {
            warnings.accept(e.getMessage() + ", and is left out");
            return Optional.empty();
        }
    }

    /** Every dataset below a group, depth first, by its relative path. */
    static Map<String, Node> datasetsBelow(Node group, Limits limits, Consumer<String> warnings) {
        Map<String, Node> found = new LinkedHashMap<>();
        addDatasets(group, "", found, limits, warnings);
        return found;
    }

    private static void addDatasets(
            Node group, String prefix, Map<String, Node> found, Limits limits, Consumer<String> warnings) {
        for (String name : namesOf(group)) {
            Node member = passed(group, name, warnings).orElse(null);
            if (member != null && member.isGroup()) {
                addDatasets(member, prefix + name + "/", found, limits, warnings);
            } else if (member != null && member.isDataset()) {
                found.put(prefix + name, member);
                limits.checkColumns(found.size());
            }
        }
    }

    /** The first few of some names, for a message. */
    static String list(Iterator<String> names) {
        String first = String.join(", ", ImmutableList.copyOf(Iterators.limit(names, MOST_LISTED)));
        return first.isEmpty() ? "none" : Messages.printable(first) + (names.hasNext() ? ", ..." : "");
    }
}
