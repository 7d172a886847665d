package io.sluice.reader.hf.internal;

import com.google.common.base.Splitter;
import io.sluice.DataException;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.Wildcards;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A pattern of {@code data_files}. It reaches hidden files and special folders only by naming them. */
final class FilePattern {
    private static final String ANY_DEPTH = "**";
    private static final Set<String> NOT_DATA = Set.of(
            "README.md",
            "config.json",
            "dataset_info.json",
            "dataset_infos.json",
            "dummy_data.zip",
            "dataset_dict.json");

    private final List<String> segments = new ArrayList<>();
    private final List<Pattern> compiled = new ArrayList<>();

    FilePattern(String text) {
        for (String segment : namesIn(text)) {
            boolean leadsWithDepth = segment.startsWith(ANY_DEPTH) && !segment.equals(ANY_DEPTH);
            segments.addAll(leadsWithDepth ? List.of(ANY_DEPTH, segment.substring(1)) : List.of(segment));
        }
        if (segments.isEmpty() || segments.get(segments.size() - 1).equals(ANY_DEPTH)) {
            segments.add("*");
        }
        try {
            // Python negates a class only with !, and no name holds a slash.
            segments.forEach(segment -> compiled.add(Wildcards.compile(segment.replace("[^", "[/^"))));
        } catch (PatternSyntaxException e) {
            throw refusal(text, "is not a valid pattern");
        }
    }

    /** The names on a path that a card gives, which must stay inside the repository. */
    static List<String> namesIn(String path) {
        List<String> names = Splitter.on('/').omitEmptyStrings().splitToList(path).stream()
                .filter(name -> !name.equals("."))
                .toList();
        if (path.startsWith("/") || path.contains("://") || names.contains("..")) {
            throw refusal(path, "is outside the repository");
        }
        return names;
    }

    static DataException refusal(String pattern, String problem) {
        return new DataException("the dataset's card names " + Messages.quote(Messages.location(pattern)) + ", which "
                + problem + "; read the files by their paths");
    }

    boolean matches(List<String> path) {
        String name = path.get(path.size() - 1);
        return fits(path)
                && (!NOT_DATA.contains(name) || name.equals(segments.get(segments.size() - 1)))
                && count(path, path.size(), ".") == count(segments, segments.size(), ".")
                && count(path, path.size() - 1, "__") == count(segments, segments.size() - 1, "__");
    }

    private static long count(List<String> names, int end, String prefix) {
        return names.subList(0, end).stream()
                .filter(name -> name.startsWith(prefix))
                .count();
    }

    private boolean fits(List<String> path) {
        // How many of the path's names the segments so far can have taken.
        BitSet taken = new BitSet();
        taken.set(0);
        for (int i = 0; i < segments.size() && !taken.isEmpty(); i++) {
            BitSet next = new BitSet();
            if (segments.get(i).equals(ANY_DEPTH)) {
                next.set(taken.nextSetBit(0), path.size() + 1);
            } else {
                for (int at = taken.nextSetBit(0); at >= 0 && at < path.size(); at = taken.nextSetBit(at + 1)) {
                    next.set(at + 1, compiled.get(i).matcher(path.get(at)).matches());
                }
            }
            taken = next;
        }
        return taken.get(path.size());
    }
}
