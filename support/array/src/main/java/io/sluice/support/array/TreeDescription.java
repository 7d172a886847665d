package io.sluice.support.array;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.sluice.spi.Description;
import io.sluice.support.bytes.Amounts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays a folded tree out for {@code inspect}. */
final class TreeDescription {
    private static final String MEMBERS = "members";
    private static final int MOST_LINES = 48;
    private static final int LONGEST_VALUE = 24;
    private static final int LONGEST_CELL = 80;

    /** How many levels the text shows, and how many members of each group. */
    private record Extent(int depth, int width) {
        int shownOf(FoldedTree group) {
            int count = group.members().size();
            return depth == 0 ? 0 : count <= width + 1 ? count : width;
        }

        Extent below() {
            return new Extent(Math.max(0, depth - 1), width);
        }

        long linesOf(FoldedTree tree) {
            int shown = shownOf(tree);
            return (shown < tree.members().size() ? 2 : 1)
                    + tree.members().stream()
                            .limit(shown)
                            .mapToLong(below()::linesOf)
                            .sum();
        }
    }

    private TreeDescription() {}

    static Description of(FoldedTree root, String input, String format, List<String> readOptions) {
        long groups = count(root, ArrayTree::isGroup) - (root.first().isGroup() ? 1 : 0);
        long arrays = count(root, node -> node.array() != null);
        return Description.builder()
                .title(input + ": " + format + ", " + Amounts.count(groups, "group") + ", "
                        + Amounts.count(arrays, "array"))
                .text("input", input)
                .count("groups", groups)
                .count("arrays", arrays)
                .children(MEMBERS, List.of(describe(root, "/", 1, extentOf(root))))
                .texts("read_options", readOptions)
                .build();
    }

    private static long count(FoldedTree tree, Predicate<ArrayTree> counts) {
        return tree.nodes().stream().filter(counts).count()
                + tree.members().stream()
                        .mapToLong(member -> count(member, counts))
                        .sum();
    }

    /** Long lists are cut before levels are. */
    private static Extent extentOf(FoldedTree root) {
        return Stream.concat(
                        IntStream.iterate(MOST_LINES, width -> width > 4, width -> width - 1)
                                .mapToObj(width -> new Extent(MOST_LINES, width)),
                        IntStream.iterate(MOST_LINES, depth -> depth > 0, depth -> depth - 1)
                                .mapToObj(depth -> new Extent(depth, 4)))
                .filter(extent -> extent.linesOf(root) <= MOST_LINES)
                .findFirst()
                .orElseThrow();
    }

    private static Description describe(FoldedTree tree, String name, int parents, Extent extent) {
        List<ArrayTree.Array> arrays = tree.nodes().stream()
                .flatMap(node -> Stream.ofNullable(node.array()))
                .toList();
        Map<String, String> attributes = attributesOf(tree);
        Description.Builder line = Description.builder()
                .text("name", name)
                .text("count", tree.isGlob() || tree.nodes().size() != parents ? countOf(tree, parents) : "")
                .text("type", tree.first().isGroup() ? "group" : each(arrays, ArrayTree.Array::type))
                .text("shape", shapeOf(arrays))
                .text("filters", each(arrays, array -> String.join(", ", array.filters())))
                .text("attributes", summaryOf(attributes))
                .pairs("attribute_values", attributes);
        tree.nodes().stream()
                .map(ArrayTree::note)
                .filter(note -> !note.isEmpty())
                .findFirst()
                .ifPresent(note -> line.text("note", note));

        // A member is named as its column is: by its path from the root, or from a group that stands for many.
        String prefix = name.equals("/") || tree.isGlob() ? "" : name + "/";
        int shown = extent.shownOf(tree);
        List<Description> members = IntStream.range(0, tree.members().size())
                .mapToObj(index -> describe(
                        tree.members().get(index),
                        prefix + tree.members().get(index).name(),
                        tree.nodes().size(),
                        index < shown ? extent.below() : new Extent(Integer.MAX_VALUE, Integer.MAX_VALUE - 1)))
                .toList();
        if (shown == members.size()) {
            return line.children(MEMBERS, members).build();
        }
        Description more = Description.builder()
                .text("name", "... " + Amounts.count(members.size() - shown) + " more, in --json")
                .children("more_members", members.subList(shown, members.size()))
                .build();
        return line.children(
                        MEMBERS,
                        Stream.concat(members.stream().limit(shown), Stream.of(more))
                                .toList())
                .build();
    }

    private static String countOf(FoldedTree tree, int parents) {
        String count = Amounts.count(tree.nodes().size());
        return tree.isGlob() ? count : count + " of " + Amounts.count(parents);
    }

    private static <T> String each(List<T> items, Function<T, String> text) {
        String all = items.stream()
                .map(text)
                .filter(one -> !one.isEmpty())
                .distinct()
                .collect(joining(" or "));
        return Ascii.truncate(all, LONGEST_CELL, "...");
    }

    private static String shapeOf(List<ArrayTree.Array> arrays) {
        List<Integer> ranks =
                arrays.stream().map(array -> array.shape().size()).distinct().toList();
        return each(
                ranks,
                rank -> IntStream.range(0, rank)
                        .mapToObj(axis -> rangeOf(arrays.stream()
                                .filter(array -> array.shape().size() == rank)
                                .mapToLong(array -> array.shape().get(axis))
                                .summaryStatistics()))
                        .collect(joining(", ", "(", ")")));
    }

    private static String rangeOf(LongSummaryStatistics lengths) {
        return lengths.getMin() + (lengths.getMin() == lengths.getMax() ? "" : ".." + lengths.getMax());
    }

    /** Of values that differ, the first stands for them all. */
    private static Map<String, String> attributesOf(FoldedTree tree) {
        Map<String, String> first = new LinkedHashMap<>();
        Map<String, String> shown = new LinkedHashMap<>();
        for (ArrayTree node : tree.nodes()) {
            node.attributes().forEach((name, value) -> {
                String before = first.putIfAbsent(name, value);
                if (before == null) {
                    shown.put(name, value);
                } else if (!before.equals(value)) {
                    shown.put(name, before + " etc.");
                }
            });
        }
        return shown;
    }

    /** With the start of each value if there is room, and else only the names. */
    private static String summaryOf(Map<String, String> attributes) {
        String summary = attributes.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + Ascii.truncate(entry.getValue(), LONGEST_VALUE, "..."))
                .collect(joining(", "));
        return summary.length() <= LONGEST_CELL
                ? summary
                : Ascii.truncate(String.join(", ", attributes.keySet()), LONGEST_CELL, "...");
    }
}
