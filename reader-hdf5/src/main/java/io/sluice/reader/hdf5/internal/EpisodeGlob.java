package io.sluice.reader.hdf5.internal;

import io.sluice.support.array.ArrayTree;
import io.sluice.support.array.FoldedTree;
import io.sluice.support.bytes.Wildcards;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells which of a file's like groups, if any, are its episodes. */
final class EpisodeGlob {
    private record Candidate(String glob, long arrays) {}

    private EpisodeGlob() {}

    /** The glob of the folded groups that hold the most arrays. */
    static Optional<String> in(ArrayTree root) {
        return candidates(FoldedTree.of(root), "", Set.of())
                .max(Comparator.comparingLong(Candidate::arrays))
                .map(Candidate::glob);
    }

    /** @param outerLengths those of the arrays on the way here. Groups that only match them are cameras or arms */
    private static Stream<Candidate> candidates(FoldedTree group, String path, Set<Long> outerLengths) {
        Set<Long> lengths = new HashSet<>(outerLengths);
        group.members().stream().flatMap(EpisodeGlob::ownLengths).forEach(lengths::add);
        return group.members().stream()
                .filter(member -> member.first().isGroup())
                .filter(member -> member.isGlob() || Wildcards.first(member.name()) < 0)
                .flatMap(member -> {
                    String below = path + "/" + member.name();
                    if (!member.isGlob()) {
                        return candidates(member, below, lengths);
                    }
                    List<Long> inner = allLengths(member).toList();
                    return lengths.containsAll(inner)
                            ? Stream.empty()
                            : Stream.of(deepest(member, below, inner.size()));
                });
    }

    /** Like groups that hold nothing but like groups, such as tasks or days, are not yet the episodes. */
    private static Candidate deepest(FoldedTree groups, String path, long arrays) {
        FoldedTree only = groups.members().size() == 1 ? groups.members().get(0) : null;
        return only != null && only.isGlob() && only.first().isGroup()
                ? deepest(only, path + "/" + only.name(), arrays)
                : new Candidate(path, arrays);
    }

    private static Stream<Long> ownLengths(FoldedTree tree) {
        return tree.nodes().stream()
                .flatMap(node -> Stream.ofNullable(node.array()))
                .flatMap(array -> array.shape().stream().limit(1));
    }

    private static Stream<Long> allLengths(FoldedTree tree) {
        return Stream.concat(ownLengths(tree), tree.members().stream().flatMap(EpisodeGlob::allLengths));
    }
}
