package io.sluice.reader.hf.internal;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import io.sluice.DataException;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.Wildcards;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the files of each split of one config, by the rules of {@code data_files.py} in the {@code datasets} library. */
final class OwnFiles {
    private static final String SHARDED = "-[0-9][0-9][0-9][0-9][0-9]-of-[0-9][0-9][0-9][0-9][0-9]*.*";
    private static final Pattern SHARD_NAME = Pattern.compile("([\\w.]+)-\\d{5}-of-\\d{5}.*");
    private static final List<String> IN_FOLDER_NAME = List.of("**/W/**", "**/W_*/**", "**/*_W/**", "**/*_W_*/**");
    private static final List<String> IN_FILE_NAME = List.of("**/W_*", "**/*_W_*");
    private static final Map<String, List<String>> WORDS_BY_SPLIT = ImmutableMap.of(
            "train", List.of("train", "training"),
            "validation", List.of("validation", "valid", "dev", "val"),
            "test", List.of("test", "testing", "eval", "evaluation"));

    /** The files of one split, in order. */
    record Split(DataFormat format, List<String> locations) {}

    private final Map<List<String>, String> locationByPath = new LinkedHashMap<>();
    private final Map<String, List<String>> patternsBySplit;
    private final boolean isStated;

    OwnFiles(Repository repository, String folder, Map<String, List<String>> stated) {
        String inside = String.join("/", FilePattern.namesIn(folder));
        Optional<Location> top = inside.isEmpty()
                ? Optional.of(repository.root())
                : repository.root().child(inside).find();
        if (top.isEmpty() || !top.get().isFolder()) {
            throw FilePattern.refusal(folder, "is not a folder there");
        }
        Repository.filesBelow(top.get()).forEach((path, location) -> {
            if (DataFormat.isData(path)) {
                locationByPath.put(Splitter.on('/').splitToList(path), location);
            }
        });
        isStated = !stated.isEmpty();
        patternsBySplit = isStated ? stated : usualPatterns();
    }

    Set<String> splits() {
        return patternsBySplit.keySet();
    }

    Split filesOf(String split) {
        Set<String> found = new LinkedHashSet<>();
        for (String pattern : patternsBySplit.getOrDefault(split, List.of())) {
            List<List<String>> paths = matches(pattern);
            if (paths.isEmpty() && Wildcards.first(pattern) < 0) {
                throw FilePattern.refusal(pattern, "is not there, or is not a data file");
            }
            for (List<String> path : paths) {
                if (!found.add(locationByPath.getOrDefault(path, "")) && isStated) {
                    throw FilePattern.refusal(
                            String.join("/", path),
                            "is in the split twice, so that its rows may or may not count twice");
                }
            }
        }
        DataFormat format = DataFormat.of(List.copyOf(found));
        Optional<String> stranger =
                found.stream().filter(file -> !format.holds(file)).findFirst();
        if (isStated && !format.prefersConversion() && stranger.isPresent()) {
            throw new DataException("the dataset's card puts " + Messages.location(stranger.get()) + " among " + format
                    + " files; read the files by their paths");
        }
        return new Split(format, found.stream().filter(format::holds).toList());
    }

    private List<List<String>> matches(String pattern) {
        return locationByPath.keySet().stream()
                .filter(new FilePattern(pattern)::matches)
                .toList();
    }

    /** A split is named by its shards, else by a folder, else in its files' names. If none is, every file is for training. */
    private Map<String, List<String>> usualPatterns() {
        Map<String, List<String>> bySplit = new LinkedHashMap<>();
        for (List<String> path : matches("data/*" + SHARDED)) {
            Matcher name = SHARD_NAME.matcher(path.get(1));
            if (!name.matches()) {
                throw new DataException(Messages.quote(String.join("/", path))
                        + " is named like a shard, but not after a split; read the files by their paths");
            }
            bySplit.put(name.group(1), List.of("data/" + name.group(1) + SHARDED));
        }
        for (List<String> templates : List.of(IN_FOLDER_NAME, IN_FILE_NAME)) {
            if (bySplit.isEmpty()) {
                WORDS_BY_SPLIT.forEach((split, words) -> bySplit.put(split, matchingPatterns(templates, words)));
                bySplit.values().removeIf(List::isEmpty);
            }
        }
        return bySplit.isEmpty() && !matches("**").isEmpty() ? Map.of("train", List.of("**")) : bySplit;
    }

    /** In a template, W is a word and _ is what may stand beside one. */
    private List<String> matchingPatterns(List<String> templates, List<String> words) {
        List<String> patterns = new ArrayList<>();
        for (String word : words) {
            templates.forEach(
                    template -> patterns.add(template.replace("_", "[-._ 0-9]").replace("W", word)));
        }
        patterns.removeIf(pattern -> matches(pattern).isEmpty());
        return patterns;
    }
}
