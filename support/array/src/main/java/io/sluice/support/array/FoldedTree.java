package io.sluice.support.array;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Like groups or arrays as one, such as {@code demo_*}, or the {@code actions} of each of those.
 *
 * @param name the name of them all, with {@code *} for the part that differs
 * @param nodes at least one
 * @param members in natural order
 */
public record FoldedTree(String name, List<ArrayTree> nodes, List<FoldedTree> members) {
    private static final Pattern NUMBER = Pattern.compile("[0-9]+");

    /** Fewer than this many, such as two cameras or two arms, are better seen by their names. */
    private static final int FEWEST_FOLDED = 5;

    public static FoldedTree of(ArrayTree root) {
        return of(root.name(), List.of(root));
    }

    private static FoldedTree of(String name, List<ArrayTree> nodes) {
        Stream<ArrayTree> members = nodes.stream()
                .flatMap(node -> node.members().stream())
                .sorted(Comparator.comparing(ArrayTree::name, NaturalOrder::compare));
        List<FoldedTree> folded = new ArrayList<>();
        List<ArrayTree> rest = new ArrayList<>();
        for (List<ArrayTree> numbered : split(members, node -> List.of(kindOf(node), withoutNumbers(node)))) {
            if (namesIn(numbered).size() >= (numbered.get(0).isGroup() ? 2 : FEWEST_FOLDED) && areAlike(numbered)) {
                folded.add(of(globOf(namesIn(numbered)), numbered));
            } else {
                rest.addAll(numbered);
            }
        }
        // Episodes are also named by dates, hashes or tasks.
        for (List<ArrayTree> alike : split(rest.stream(), FoldedTree::layoutOf)) {
            if (!alike.get(0).members().isEmpty() && namesIn(alike).size() >= FEWEST_FOLDED) {
                folded.add(of(globOf(namesIn(alike)), alike));
            } else {
                split(alike.stream(), ArrayTree::name)
                        .forEach(same -> folded.add(of(same.get(0).name(), same)));
            }
        }
        folded.sort(Comparator.comparing(member -> member.first().name(), NaturalOrder::compare));
        return new FoldedTree(name, nodes, withSameNamesUnited(folded));
    }

    /** A group may hold other members in one episode than in the next. */
    private static List<FoldedTree> withSameNamesUnited(List<FoldedTree> folded) {
        return split(folded.stream(), member -> List.of(member.name(), kindOf(member.first()))).stream()
                .map(same -> same.size() == 1
                        ? same.get(0)
                        : of(
                                same.get(0).name(),
                                same.stream()
                                        .flatMap(one -> one.nodes().stream())
                                        .toList()))
                .toList();
    }

    public ArrayTree first() {
        return nodes.get(0);
    }

    /** Whether it stands for several names. */
    public boolean isGlob() {
        return !name.equals(first().name());
    }

    private static <T> Collection<List<T>> split(Stream<T> items, Function<T, Object> key) {
        return items.collect(groupingBy(key, LinkedHashMap::new, toList())).values();
    }

    private static List<String> namesIn(List<ArrayTree> nodes) {
        return nodes.stream().map(ArrayTree::name).distinct().toList();
    }

    private static String withoutNumbers(ArrayTree node) {
        return NUMBER.matcher(node.name()).replaceAll("*");
    }

    private static String kindOf(ArrayTree node) {
        ArrayTree.Array array = node.array();
        return node.isGroup() ? "group" : array == null ? "unreadable" : "array";
    }

    private static String layoutOf(ArrayTree node) {
        return node.members().stream()
                .map(FoldedTree::withoutNumbers)
                .distinct()
                .sorted()
                .collect(joining("/", kindOf(node) + ":", ""));
    }

    /** A few groups are alike if they share a member's name. Many are folded in any case. */
    private static boolean areAlike(List<ArrayTree> nodes) {
        List<List<String>> members = nodes.stream()
                .map(node ->
                        node.members().stream().map(FoldedTree::withoutNumbers).toList())
                .filter(names -> !names.isEmpty())
                .toList();
        return namesIn(nodes).size() >= FEWEST_FOLDED
                || members.isEmpty()
                || members.get(0).stream().anyMatch(name -> members.stream().allMatch(names -> names.contains(name)));
    }

    private static String globOf(List<String> names) {
        CharMatcher digit = CharMatcher.inRange('0', '9');
        String start = digit.trimTrailingFrom(names.stream().reduce(names.get(0), Strings::commonPrefix));
        String end = names.stream()
                .map(name -> name.substring(start.length()))
                .reduce(Strings::commonSuffix)
                .orElseThrow();
        return start + "*" + digit.trimLeadingFrom(end);
    }
}
