package io.sluice.reader.hdf5.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.reader.hdf5.internal.file.Conventions;
import io.sluice.reader.hdf5.internal.file.Node;
import io.sluice.reader.hdf5.internal.file.Reach;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.support.array.NaturalOrder;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Gets at the members of groups. A broken link is an error if it was asked for, or stands for values of a chosen group. */
final class Members {
    private static final int MOST_LISTED = 20;

    private static final class MissingFile extends DataException {
        private static final long serialVersionUID = 1;

        MissingFile(Node.BrokenLink link) {
            super(link.getMessage() + "; put that in place, or name what to read in groups and datasets", link);
        }
    }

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
            if (e.leadsOutside()) {
                throw new MissingFile(e);
            }
            warnings.accept(e.getMessage() + ", and is left out");
            return Optional.empty();
        }
    }

    /** A dataset that was asked for by the name that its writer knows it by. */
    static Optional<Node> selectedDataset(Node group, String path) {
        Optional<Node> node = selected(group, path);
        return node.isPresent() && !Conventions.isBookkeeping(node.get())
                ? node
                : selected(group, Conventions.displaced(path)).or(() -> node);
    }

    /**
     * Every dataset below a group, depth first, by its relative path.
     *
     * @param refusals is told the path of each link that leads out of reach, or from a chosen group to a missing file
     */
    static Map<String, Node> datasetsBelow(
            Node group, Limits limits, Consumer<String> warnings, BiConsumer<String, DataException> refusals) {
        Walk walk = new Walk(new LinkedHashMap<>(), group.parent().isPresent(), limits, warnings, refusals);
        walk.enter(group, "");
        return walk.found();
    }

    private record Walk(
            Map<String, Node> found,
            boolean isChosen,
            Limits limits,
            Consumer<String> warnings,
            BiConsumer<String, DataException> refusals) {
        void enter(Node group, String prefix) {
            for (String name : namesOf(group)) {
                String own = Conventions.nameOf(name);
                // A netCDF variable takes the name of the dimension that displaced it, unless that has values too.
                boolean isTaken =
                        !own.equals(name) && member(group, own, prefix).isPresent();
                member(group, name, prefix).ifPresent(member -> add(member, prefix + (isTaken ? name : own)));
            }
        }

        private Optional<Node> member(Node group, String name, String prefix) {
            try {
                return passed(group, name, warnings).filter(member -> !Conventions.isBookkeeping(member));
            } catch (MissingFile e) {
                // A chosen group would get a null for its values. A whole file is read for what it holds.
                if (isChosen) {
                    refusals.accept(prefix + name, e);
                } else {
                    warnings.accept(requireNonNull(e.getCause()).getMessage() + ", and is left out");
                }
                return Optional.empty();
            } catch (Reach.Refusal e) {
                refusals.accept(prefix + name, e);
                return Optional.empty();
            }
        }

        private void add(Node member, String path) {
            if (member.isGroup()) {
                enter(member, path + "/");
            } else if (member.isDataset()) {
                found.put(path, member);
                limits.checkColumns(found.size());
            }
        }
    }

    /** Such as "no dataset 'x'", and then the nearest of the names that there are, and a list of them. */
    static String lacking(String what, String name, Collection<String> present) {
        return requireNonNull(OptionException.unknown(what, name, present).getMessage())
                .replaceFirst("^unknown", "no");
    }

    /** The first few of some names, for a message. */
    static String list(Iterator<String> names) {
        String first = String.join(", ", ImmutableList.copyOf(Iterators.limit(names, MOST_LISTED)));
        return first.isEmpty() ? "none" : Messages.printable(first) + (names.hasNext() ? ", ..." : "");
    }
}
