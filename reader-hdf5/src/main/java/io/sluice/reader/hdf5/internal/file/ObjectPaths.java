package io.sluice.reader.hdf5.internal.file;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Finds a path to each object of a file, for references, which hold only an address. */
final class ObjectPaths {
    private ObjectPaths() {}

    /** The shortest path by address. */
    static Map<Long, String> of(FileBytes file) {
        Node root = Node.root(file);
        Map<Long, String> paths = new HashMap<>(Map.of(root.address(), root.path()));
        Deque<Node> groups = new ArrayDeque<>(List.of(root));
        while (!groups.isEmpty()) {
            Node group = groups.removeFirst();
            for (String name : new TreeSet<>(group.names())) {
                Node member = group.owned(name).orElse(null);
                if (member != null && paths.putIfAbsent(member.address(), member.path()) == null && member.isGroup()) {
                    groups.addLast(member);
                }
            }
        }
        return paths;
    }
}
