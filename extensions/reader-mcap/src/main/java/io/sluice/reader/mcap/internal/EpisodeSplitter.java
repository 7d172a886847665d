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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Parts a recording's messages into episodes by their log times. Taking an episode skips the rest of the one before. */
final class EpisodeSplitter extends AbstractIterator<Iterator<Message>> {
    private final PeekingIterator<Message> messages;
    private final McapSettings settings;
    private final Set<String> all;
    private final Set<String> decoded;
    private final Consumer<String> warnings;

    /** The messages of one time, which join a marker among them, and the episodes that start before them. */
    private final ArrayDeque<Message> instant = new ArrayDeque<>();

    private int starts;
    private @Nullable Message previous;
    private @Nullable Iterator<Message> episode;

    EpisodeSplitter(
            Recording recording, Splits files, McapSettings settings, Workers workers, Consumer<String> warnings) {
        this.settings = settings;
        this.warnings = warnings;
        all = Leaf.topicsIn(recording);
        decoded = settings.topicsIn(recording);
        Set<String> read = new HashSet<>(decoded);
        Optional.ofNullable(settings.marker()).ifPresent(read::add);
        messages = Iterators.peekingIterator(
                recording.messages(files, read, Long.MIN_VALUE, settings.rowCap() == Long.MAX_VALUE, workers));
    }

    /** All of an episode, for one row. */
    static List<Message> gather(Iterator<Message> episode, McapSettings settings) {
        List<Message> messages = new ArrayList<>();
        long most = settings.mostEpisodeBytes();
        for (long bytes = 0; episode.hasNext(); ) {
            Message message = episode.next();
            messages.add(message);
            bytes += Timed.bytesOf(message);
            if (bytes > most) {
                throw tooLarge(bytes + " bytes of messages");
            }
        }
        return messages;
    }

    static DataException tooLarge(String what) {
        return new DataException("an episode has over " + what + ", too many for one row; set table=true or"
                + " episodeSplitting, name fewer fields, or raise -Xmx and maxCellBytes");
    }

    @Override
    protected @Nullable Iterator<Message> computeNext() {
        if (episode == null) {
            skipToFirstMarker();
        } else {
            episode.forEachRemaining(unused -> {});
            if (starts == 0) {
                return endOfData();
            }
            starts--;
        }
        episode = new AbstractIterator<>() {
            @Override
            protected @Nullable Message computeNext() {
                return isInEpisode() ? instant.remove() : endOfData();
            }
        };
        return episode;
    }

    private boolean isInEpisode() {
        while (starts == 0 && instant.isEmpty() && messages.hasNext()) {
            Message first = requireNonNull(messages.next());
            if (previous != null && first.time() - previous.time() > settings.longestGap()) {
                starts++;
            }
            previous = first;
            take(first);
            while (settings.marker() != null
                    && messages.hasNext()
                    && requireNonNull(messages.peek()).time() == first.time()) {
                take(requireNonNull(messages.next()));
            }
        }
        return starts == 0 && !instant.isEmpty();
    }

    private void take(Message message) {
        String topic = message.channel().topic();
        boolean isMarker = topic.equals(settings.marker());
        starts += isMarker ? 1 : 0;
        if (!isMarker || decoded.contains(topic)) {
            instant.add(message);
        }
    }

    private void skipToFirstMarker() {
        String marker = settings.marker();
        if (marker == null || (isInEpisode() && settings.beforeFirstMarker() == BeforeFirstMarker.KEEP)) {
            return;
        }
        long skipped = 0;
        for (; isInEpisode(); instant.remove()) {
            skipped++;
        }
        if (skipped > 0 && starts == 0) {
            throw new Leaf.UnknownSource("it has no message on the marker topic " + Messages.quote(marker)
                    + "; check the name, or set beforeFirstMarker=keep to read it as one episode"
                    + (all.contains(marker)
                            ? ""
                            : ": "
                                    + Leaf.UnknownSource.among("topic", marker, all)
                                            .getMessage()));
        }
        if (skipped > 0 && settings.beforeFirstMarker() == BeforeFirstMarker.FAIL) {
            throw new DataException(
                    skipped + " messages come before the first marker on " + Messages.quote(marker)
                            + "; set beforeFirstMarker=drop to leave them out, or beforeFirstMarker=keep to make them an episode");
        }
        if (skipped > 0) {
            warnings.accept(skipped + " messages before the first marker are in no episode");
        }
        starts = Math.max(0, starts - 1);
    }
}
