package io.sluice.reader.mcap.internal.file;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Merges spans by log time. It holds only those that overlap the present time. */
final class Merge extends AbstractIterator<Message> {
    private static final Comparator<Message> IN_ORDER = Comparator.comparingLong(Message::time)
            .thenComparingInt(message -> message.origin().split())
            .thenComparingInt(message -> message.origin().number());

    /** A span's earliest time, and its messages in order. */
    record Run(long start, Supplier<List<Message>> messages) {}

    private final PeekingIterator<Run> unread;
    private final PriorityQueue<ArrayDeque<Message>> open =
            new PriorityQueue<>(Comparator.comparing(ArrayDeque::getFirst, IN_ORDER));

    /** Takes the spans in the order of their starts. */
    Merge(List<Run> spans) {
        unread = Iterators.peekingIterator(spans.iterator());
    }

    @Override
    protected @Nullable Message computeNext() {
        while (unread.hasNext()
                && (open.isEmpty()
                        || requireNonNull(unread.peek()).start()
                                <= open.element().getFirst().time())) {
            keep(new ArrayDeque<>(requireNonNull(unread.next()).messages().get()));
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
