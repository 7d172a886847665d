package io.sluice.reader.mcap.internal.file;

import com.google.common.collect.AbstractIterator;
import io.sluice.spi.Workers;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Merges spans by log time. It holds only those that overlap the present time. */
final class Merge extends AbstractIterator<Message> {
    private static final Comparator<Message> IN_ORDER = Comparator.comparingLong(Message::time)
            .thenComparingInt(message -> message.origin().split())
            .thenComparingInt(message -> message.origin().number());

    private static final int MOST_AHEAD = 8;
    private static final int BYTES_AHEAD = 8 << 20;

    /**
     * A span.
     *
     * @param start its earliest time
     * @param bytes its stored size
     * @param read starts to read its messages, in order
     */
    record Run(long start, long bytes, Function<Workers, Workers.Task<List<Message>>> read) {}

    private final List<Run> runs;
    private final Workers workers;
    private final ArrayDeque<Workers.Task<List<Message>>> ahead = new ArrayDeque<>();
    private long bytesAhead;
    private int opened;
    private final PriorityQueue<ArrayDeque<Message>> open =
            new PriorityQueue<>(Comparator.comparing(ArrayDeque::getFirst, IN_ORDER));

    /** Takes the spans in the order of their starts. */
    Merge(List<Run> runs, Workers workers) {
        this.runs = runs;
        this.workers = workers;
    }

    /** The next span's messages. Idle threads read and decompress those after it meanwhile. */
    private List<Message> openNext() {
        int most = Math.min(MOST_AHEAD, 2 * workers.count() - 1);
        while (ahead.size() < most && opened + ahead.size() < runs.size() && bytesAhead < BYTES_AHEAD) {
            Run run = runs.get(opened + ahead.size());
            bytesAhead += run.bytes;
            ahead.add(run.read.apply(workers));
        }
        bytesAhead -= runs.get(opened++).bytes;
        return ahead.remove().join();
    }

    @Override
    protected @Nullable Message computeNext() {
        while (opened < runs.size()
                && (open.isEmpty()
                        || runs.get(opened).start <= open.element().getFirst().time())) {
            keep(new ArrayDeque<>(openNext()));
        }
        if (open.isEmpty()) {
            return endOfData();
        }
        ArrayDeque<Message> earliest = open.remove();
        Message next = earliest.removeFirst();
        keep(earliest);
        return next;
    }

    private void keep(ArrayDeque<Message> messages) {
        if (!messages.isEmpty()) {
            open.add(messages);
        }
    }
}
