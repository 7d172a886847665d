package io.sluice.reader.mcap.internal.file;

import java.util.Collections;
import java.util.Set;

/**
 * A chunk, or a run of messages outside any, as whole records.
 *
 * @param start the earliest log time in it
 * @param end the latest
 * @param channels those that it has messages of; none if that is not known
 * @param isIndexed whether the index calls it a chunk
 */
record Span(long offset, long length, long start, long end, Set<Integer> channels, boolean isIndexed) {
    boolean mayHoldAny(Set<Integer> wanted) {
        return channels.isEmpty() || !Collections.disjoint(channels, wanted);
    }
}
