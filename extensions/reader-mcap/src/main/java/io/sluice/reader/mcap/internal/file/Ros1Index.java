package io.sluice.reader.mcap.internal.file;

import static java.util.Objects.requireNonNullElse;

import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.LittleEndian;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The index at the end of a ROS 1 bag: its connections, and what each chunk has of them. */
final class Ros1Index implements FileIndex.Indexer {
    private final long dataStart;
    private final long dataEnd;
    private final Map<Integer, Channel> channels = new TreeMap<>();
    private final Map<Integer, Long> counts = new HashMap<>();
    private final TreeMap<Long, ChunkInfo> chunks = new TreeMap<>();
    private long position = -1;

    private record ChunkInfo(long start, long end, Set<Integer> channels, long messages) implements Span.Reader {
        /** A bag has no checksums, so the count is all that shows a lost message. */
        @Override
        public void read(RandomAccess file, Span span, Span.Sink sink) throws IOException {
            Ros1Record chunk = Ros1Record.firstIn(span.bytesIn(file, sink.limits()));
            if (chunk.op() != Ros1Record.CHUNK) {
                throw Ros1Record.corrupt("the index has a chunk where the data has another record");
            }
            long[] found = {0};
            chunk.forEachInChunk(sink.limits(), record -> {
                found[0] += record.op() == Ros1Record.MESSAGE ? 1 : 0;
                record.offerTo(sink);
            });
            if (found[0] != messages) {
                throw Ros1Record.corrupt("a chunk has " + found[0] + " messages where the index says " + messages);
            }
        }
    }

    Ros1Index(long dataStart, long dataEnd) {
        this.dataStart = dataStart;
        this.dataEnd = dataEnd;
    }

    void add(Ros1Record record) {
        if (record.op() == Ros1Record.CONNECTION) {
            channels.putIfAbsent(record.int32("conn"), record.toChannel());
            return;
        }
        long offset = record.int64("chunk_pos");
        byte[] pairs = record.data();
        if (offset < dataStart
                || offset >= dataEnd
                || chunks.containsKey(offset)
                || pairs.length != (long) Long.BYTES * record.int32("count")) {
            throw Ros1Record.corrupt("the index has a chunk that is not valid");
        }
        Set<Integer> own = new HashSet<>();
        long messages = 0;
        for (int at = 0; at < pairs.length; at += Long.BYTES) {
            int channel = LittleEndian.getInt(pairs, at);
            long count = Integer.toUnsignedLong(LittleEndian.getInt(pairs, at + Integer.BYTES));
            own.add(channel);
            counts.merge(channel, count, Long::sum);
            messages += count;
        }
        chunks.put(
                offset, new ChunkInfo(record.time("start_time"), record.time("end_time"), Set.copyOf(own), messages));
    }

    /** Checks it, once it has as many records as the bag's header states. */
    void finish(boolean hasMoreRecords) {
        if (hasMoreRecords
                || !channels.keySet().containsAll(counts.keySet())
                || (chunks.isEmpty() && dataEnd > dataStart)) {
            throw Ros1Record.corrupt("the index does not have the connections and chunks that the header states");
        }
    }

    /** A span runs up to the next chunk, since the index does not tell a chunk's length. */
    @Override
    public @Nullable Span next() {
        for (Map.Entry<Long, ChunkInfo> next = chunks.higherEntry(position);
                next != null;
                next = chunks.higherEntry(position)) {
            position = next.getKey();
            ChunkInfo chunk = next.getValue();
            if (chunk.messages() > 0) {
                long end = requireNonNullElse(chunks.higherKey(position), dataEnd);
                return new Span(position, end - position, chunk.start(), chunk.end(), chunk.channels(), chunk);
            }
        }
        return null;
    }

    @Override
    public boolean scans() {
        return false;
    }

    @Override
    public FileIndex indexOf(List<Span> spans) {
        return new FileIndex(Container.ROS1, channels, spans, Optional.of(counts), List.of(), List.of());
    }
}
