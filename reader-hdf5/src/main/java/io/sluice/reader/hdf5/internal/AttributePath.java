package io.sluice.reader.hdf5.internal;

import com.google.common.base.Splitter;
import io.sluice.reader.hdf5.internal.file.Dataset;
import io.sluice.reader.hdf5.internal.file.Node;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Finds an attribute of a group, or of another object by a path such as {@code ../env_args} or {@code /data/total}. */
final class AttributePath {
    private AttributePath() {}

    /** An attribute's own name may hold slashes, so each of them is tried as the end of the object's path. */
    static Optional<Supplier<Dataset>> find(Node group, String path) {
        int start = 0;
        do {
            String name = path.substring(start);
            Optional<Supplier<Dataset>> found = holder(group, path.substring(0, start))
                    .map(node -> node.attributes().get(name));
            if (found.isPresent()) {
                return found;
            }
            start = path.indexOf('/', start) + 1;
        } while (start > 0);
        return Optional.empty();
    }

    private static Optional<Node> holder(Node group, String path) {
        Node start = group;
        while (path.startsWith("/") && start.parent().isPresent()) {
            start = start.parent().orElseThrow();
        }
        Optional<Node> node = Optional.of(start);
        for (String name : Splitter.on('/').omitEmptyStrings().split(path)) {
            node = node.flatMap(at -> name.equals("..") ? at.parent() : Members.selected(at, name));
        }
        return node;
    }

    /** The attributes that someone who gave this path may have meant: those at its place, the group's, and its ancestors'. */
    static Set<String> near(Node group, String path) {
        String place = path.substring(0, path.lastIndexOf('/') + 1);
        Set<String> paths = new LinkedHashSet<>();
        holder(group, place).ifPresent(node -> node.attributes().keySet().forEach(name -> paths.add(place + name)));
        paths.addAll(inherited(group));
        return paths;
    }

    /** The paths of the attributes of a group and of its ancestors, the nearest first. */
    static List<String> inherited(Node group) {
        List<String> paths = new ArrayList<>(group.attributes().keySet());
        group.parent().ifPresent(parent -> inherited(parent).forEach(path -> paths.add("../" + path)));
        return paths;
    }
}
