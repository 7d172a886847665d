package io.sluice.reader.mcap.internal.file;

import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * A chunk, or a run of messages outside any, as whole records.
 *
 * @param length its stored size
 * @param start the earliest log time in it
 * @param end the latest
 * @param channels those that it has messages of; none if that is not known
 */
record Span(long offset, long length, long start, long end, Set<Integer> channels, Reader reader) {
    /** Knows how a container stores messages. */
    interface Reader {
        void read(RandomAccess file, Span span, Sink sink) throws IOException;

        /** Whether the span's bytes lie here and there, so that no range can be fetched ahead. */
        default boolean isScattered() {
            return false;
        }
    }

    /** Hears each message of a span, in the order of the file. */
    interface Sink {
        Limits limits();

        boolean wants(int channel, long time);

        void add(int channel, long time, byte[] data);
    }

    /** Notes messages until they are made a span, and counts them all. */
    static final class Builder {
        /** A run of messages ends at about this size. */
        static final int RUN_BYTES = 1 << 20;

        private final Map<Integer, Long> counts = new HashMap<>();
        private final Set<Integer> channels = new HashSet<>();
        private long start = Long.MAX_VALUE;
        private long end = Long.MIN_VALUE;

        void add(int channel, long time) {
            start = Math.min(start, time);
            end = Math.max(end, time);
            channels.add(channel);
            counts.merge(channel, 1L, Long::sum);
        }

        boolean isEmpty() {
            return channels.isEmpty();
        }

        /** By channel, since it was made. */
        Map<Integer, Long> counts() {
            return Map.copyOf(counts);
        }

        long total() {
            return counts.values().stream().mapToLong(Long::longValue).sum();
        }

        Span build(long offset, long length, Reader reader) {
            Span span = new Span(offset, length, start, end, Set.copyOf(channels), reader);
            channels.clear();
            start = Long.MAX_VALUE;
            end = Long.MIN_VALUE;
            return span;
        }
    }

    boolean mayHoldAny(Set<Integer> wanted) {
        return channels.isEmpty() || !Collections.disjoint(channels, wanted);
    }

    byte[] bytesIn(RandomAccess file, Limits limits) throws IOException {
        return file.read(offset, limits.checkCell(length, "a chunk"));
    }
}
