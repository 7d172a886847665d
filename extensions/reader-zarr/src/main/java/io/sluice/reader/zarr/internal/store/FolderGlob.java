package io.sluice.reader.zarr.internal.store;

import com.google.common.base.Splitter;
import io.sluice.OptionException;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.Wildcards;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Expands a glob to folders as well as files, where core's own gives files alone. */
final class FolderGlob {
    private static final String ANY_DEPTH = "**";

    private final Map<String, Location> found = new TreeMap<>();

    /** Links can make a folder its own ancestor. */
    private final Set<String> entered = new HashSet<>();

    /** What matches, sorted by path. */
    List<Location> matches(Location pattern) {
        String glob = pattern.address();
        int start = glob.lastIndexOf('/', Wildcards.first(glob)) + 1;
        List<String> segments = Splitter.on('/').omitEmptyStrings().splitToList(glob.substring(start));
        try {
            pattern.at(start == 0 ? "." : glob.substring(0, start)).find().ifPresent(base -> descend(base, segments));
        } catch (PatternSyntaxException e) {
            throw new OptionException(Messages.quote(glob) + " is neither a store nor a valid glob", e);
        }
        return List.copyOf(found.values());
    }

    private void descend(Location place, List<String> segments) {
        if (segments.isEmpty()) {
            found.put(place.address(), place);
            return;
        }
        if (!place.isFolder()
                || !entered.add(segments.size() + " " + place.entry().identity())) {
            return;
        }
        List<String> rest = segments.subList(1, segments.size());
        if (segments.get(0).equals(ANY_DEPTH)) {
            descend(place, rest);
            place.list().forEach(child -> descend(child, segments));
            return;
        }
        Pattern pattern = Wildcards.compile(segments.get(0));
        for (Location child : place.list()) {
            if (pattern.matcher(child.name()).matches()) {
                descend(child, rest);
            }
        }
    }
}
