package io.sluice.internal.datasets.sink;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** Which partition's file is closed when too many are open: the one that was written least recently. */
final class OpenFileLimit<K> {
    private final int most;

    /** The least recently written comes first. */
    private final Set<K> open = new LinkedHashSet<>();

    OpenFileLimit(int most) {
        this.most = most;
    }

    /** Notes that a partition is about to be written. Returns the one whose file must be closed first, if any. */
    Optional<K> use(K partition) {
        open.remove(partition);
        Optional<K> evicted =
                open.size() < most ? Optional.empty() : open.stream().findFirst();
        evicted.ifPresent(open::remove);
        open.add(partition);
        return evicted;
    }

    void closed(K partition) {
        open.remove(partition);
    }
}
