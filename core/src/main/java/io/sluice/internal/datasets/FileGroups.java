package io.sluice.internal.datasets;

import static java.util.Objects.requireNonNull;

import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.Shard;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files that go with another, which stands for them all.
 *
 * @param groups those of several files, by the location of the first
 */
record FileGroups(Map<String, List<Input>> groups, Set<String> followers) implements Serializable {
    static FileGroups of(List<List<Input>> all) {
        Map<String, List<Input>> groups = new HashMap<>();
        Set<String> followers = new HashSet<>();
        for (List<Input> group : all) {
            if (group.size() > 1) {
                groups.put(group.get(0).location(), List.copyOf(group));
                group.stream().skip(1).map(Input::location).forEach(followers::add);
            }
        }
        return new FileGroups(groups, followers);
    }

    boolean leads(Input file) {
        return groups.containsKey(file.location());
    }

    /** A shard of first files, with all that go with them. */
    Shard widen(FileShard shard) {
        return new FileShard(
                shard.ordinal(),
                shard.parts().stream()
                        .flatMap(part -> leads(part.file())
                                ? requireNonNull(groups.get(part.file().location())).stream()
                                        .map(FilePart::whole)
                                : Stream.of(part))
                        .toList());
    }

    /** The parts of a shard that the format is handed. */
    List<FilePart> firstsIn(Shard shard) {
        return shard.parts().stream()
                .filter(part -> !followers.contains(part.file().location()))
                .toList();
    }
}
