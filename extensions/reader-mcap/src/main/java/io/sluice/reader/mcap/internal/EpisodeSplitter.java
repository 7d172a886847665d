package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import io.sluice.DataException;
import io.sluice.reader.mcap.McapOptions.BeforeFirstMarker;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.reader.mcap.internal.file.Splits;
import io.sluice.spi.Messages;
import io.sluice.spi.Workers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Parts a recording's messages into episodes, holding one at a time. */
final class EpisodeSplitter extends AbstractIterator<List<Message>> {
    /** Roughly the objects around a message. */
    static final int MESSAGE_OVERHEAD = 64;

    private final long memoryBudget = Workers.inline().memoryBudget();

    private final PeekingIterator<Message> messages;
    private final McapSettings settings;
    private final Set<String> decoded;
    private final Consumer<String> warnings;
    private List<Message> episode = new ArrayList<>();
    private long bytes;
    private boolean hasSeenMarker;
    private boolean isDone;

    EpisodeSplitter(Recording recording, Splits files, McapSettings settings, Consumer<String> warnings) {
        this.settings = settings;
        this.warnings = warnings;
        decoded = settings.topicsIn(recording);
        Set<String> read = new HashSet<>(decoded);
        Optional.ofNullable(settings.marker()).ifPresent(read::add);
        messages = Iterators.peekingIterator(recording.messages(files, read, !settings.isCapped()));
    }

    @Override
    protected @Nullable List<Message> computeNext() {
        while (messages.hasNext()) {
            if (!episode.isEmpty()
                    && requireNonNull(messages.peek()).time()
                                    - episode.get(episode.size() - 1).time()
                            > settings.longestGap()) {
                return endAt(episode.size());
            }
            Message message = requireNonNull(messages.next());
            List<Message> ended =
                    message.channel().topic().equals(settings.marker()) ? endAtMarker(message.time()) : null;
            if (decoded.contains(message.channel().topic())) {
                add(message);
            }
            if (ended != null) {
                return ended;
            }
        }
        if (isDone) {
            return endOfData();
        }
        if (settings.marker() != null
                && !hasSeenMarker
                && !episode.isEmpty()
                && settings.beforeFirstMarker() != BeforeFirstMarker.KEEP) {
            throw new Leaf.UnknownSource("it has no message on the marker topic " + Messages.quote(settings.marker())
                    + "; check the name, or set beforeFirstMarker=keep to read it as one episode");
        }
        isDone = true;
        return endAt(episode.size());
    }

    private void add(Message message) {
        episode.add(message);
        bytes += message.data().length + MESSAGE_OVERHEAD;
        // Its columns and their encoding need room too.
        if (bytes > Math.min(settings.limits().cellBytes(), memoryBudget)) {
            throw new DataException(
                    "an episode has over " + bytes
                            + " bytes of messages, too many for one row; set episodeSplitting, name fewer fields, or raise -Xmx and maxCellBytes");
        }
    }

    /** Null at the first marker, unless what came before it is kept. */
    private @Nullable List<Message> endAtMarker(long time) {
        int end = episode.size();
        while (end > 0 && episode.get(end - 1).time() == time) {
            end--;
        }
        List<Message> ended = endAt(end);
        if (hasSeenMarker) {
            return ended;
        }
        hasSeenMarker = true;
        if (ended.isEmpty()) {
            return null;
        }
        return switch (settings.beforeFirstMarker()) {
            case FAIL ->
                throw new DataException(
                        ended.size() + " messages come before the first marker on "
                                + Messages.quote(requireNonNull(settings.marker()))
                                + "; set beforeFirstMarker=drop to leave them out, or beforeFirstMarker=keep to make them an episode");
            case KEEP -> ended;
            case DROP -> {
                warnings.accept(ended.size() + " messages before the first marker are in no episode");
                yield null;
            }
        };
    }

    private List<Message> endAt(int end) {
        List<Message> all = episode;
        episode = new ArrayList<>();
        bytes = 0;
        all.subList(end, all.size()).forEach(this::add);
        return all.subList(0, end);
    }
}
