package io.sluice.support.bytes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells equal column names apart. */
public final class UniqueNames {
    private UniqueNames() {}

    /** The names, with each repeat numbered from {@code name_2} on, passing over numbers that are taken. */
    public static List<String> of(List<String> names) {
        Set<String> taken = new HashSet<>(names);
        Map<String, Integer> lastNumber = new HashMap<>();
        List<String> unique = new ArrayList<>(names.size());
        for (String name : names) {
            String candidate = name;
            if (lastNumber.putIfAbsent(name, 1) != null) {
                do {
                    candidate = name + "_" + lastNumber.merge(name, 1, Integer::sum);
                } while (!taken.add(candidate));
            }
            unique.add(candidate);
        }
        return unique;
    }
}
