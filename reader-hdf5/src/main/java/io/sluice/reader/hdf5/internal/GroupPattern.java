package io.sluice.reader.hdf5.internal;

import com.google.common.base.Splitter;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.reader.hdf5.internal.file.Node;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.Wildcards;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The groups to read: exact paths, or one glob. */
record GroupPattern(List<String> paths) implements Serializable {
    private static final String ANY_DEPTH = "**";

    static GroupPattern of(List<String> paths) {
        for (String path : paths) {
            if (paths.size() > 1 && Wildcards.first(path) >= 0) {
                throw new OptionException("groups takes one glob or a list of exact paths, but " + Messages.quote(path)
                        + " is a glob in a list");
            }
            if (path.indexOf(ANY_DEPTH) != path.lastIndexOf(ANY_DEPTH)) {
                throw new OptionException("groups takes at most one **, not " + Messages.quote(path));
            }
            levelsOf(path).forEach(GroupPattern::compile);
        }
        if (paths.isEmpty()) {
            throw new OptionException("groups takes a glob or at least one path");
        }
        return new GroupPattern(List.copyOf(paths));
    }

    private static List<String> levelsOf(String path) {
        return Splitter.on('/').omitEmptyStrings().splitToList(path);
    }

    @CanIgnoreReturnValue
    private static Pattern compile(String level) {
        try {
            return Wildcards.compile(level);
        } catch (PatternSyntaxException e) {
            throw new OptionException(Messages.quote(level) + " is not a valid glob: " + e.getDescription(), e);
        }
    }

    /** The matching groups, found as they are asked for. */
    Iterator<Node> in(Node root, Consumer<String> warnings) {
        if (paths.size() == 1
                && Wildcards.first(paths.get(0)) >= 0
                && exact(root, paths.get(0)).isEmpty()) {
            return new Search(root, levelsOf(paths.get(0)), warnings);
        }
        Iterator<Optional<Node>> found = Iterators.transform(paths.iterator(), path -> exact(root, path));
        return Iterators.transform(Iterators.filter(found, Optional::isPresent), Optional::orElseThrow);
    }

    private static Optional<Node> exact(Node root, String path) {
        Optional<Node> node = Members.selected(root, path);
        if (node.isPresent() && !node.get().isGroup()) {
            throw new DataException(Messages.quote(node.get().path()) + " is not a group; name a dataset in datasets");
        }
        return node;
    }

    @Override
    public String toString() {
        return String.join(",", paths);
    }

    /** A depth-first walk that knows, for each group, which levels of the glob its members may match. */
    private static final class Search extends AbstractIterator<Node> {
        private record Visit(Node group, BitSet levels, Iterator<String> names) {}

        private final List<Pattern> patterns;
        private final int anyDepth;
        private final Consumer<String> warnings;
        private final ArrayDeque<Visit> open = new ArrayDeque<>();
        private @Nullable Node matchingRoot;

        Search(Node root, List<String> levels, Consumer<String> warnings) {
            this.warnings = warnings;
            patterns = levels.stream().map(GroupPattern::compile).toList();
            anyDepth = levels.indexOf(ANY_DEPTH);
            BitSet first = new BitSet();
            first.set(0);
            matchingRoot = enter(root, first) ? root : null;
        }

        /** Starts on a group's members, and tells whether the group itself matches. */
        private boolean enter(Node group, BitSet levels) {
            if (anyDepth >= 0 && levels.get(anyDepth)) {
                levels.set(anyDepth + 1);
            }
            boolean matches = levels.get(patterns.size());
            levels.clear(patterns.size());
            if (!levels.isEmpty()) {
                open.push(new Visit(group, levels, Members.namesOf(group).iterator()));
            }
            return matches;
        }

        @Override
        protected @Nullable Node computeNext() {
            Node match = matchingRoot;
            matchingRoot = null;
            while (match == null && !open.isEmpty()) {
                if (open.getFirst().names().hasNext()) {
                    match = step(open.getFirst());
                } else {
                    open.pop();
                }
            }
            return match == null ? endOfData() : match;
        }

        private @Nullable Node step(Visit visit) {
            String name = visit.names().next();
            BitSet below = new BitSet();
            visit.levels().stream()
                    .filter(level -> patterns.get(level).matcher(name).matches())
                    .forEach(level -> below.set(level == anyDepth ? level : level + 1));
            if (below.isEmpty()) {
                return null;
            }
            // A link that the last level matches stands for a row, which must not just vanish.
            Node member = (below.get(patterns.size())
                            ? Members.selected(visit.group(), name).filter(node -> !node.closesCycle())
                            : Members.passed(visit.group(), name, warnings))
                    .orElse(null);
            return member != null && member.isGroup() && enter(member, below) ? member : null;
        }
    }
}
