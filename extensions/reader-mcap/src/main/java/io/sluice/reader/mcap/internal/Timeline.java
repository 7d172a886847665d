package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.file.Splits;
import io.sluice.spi.Workers;
import java.util.Collections;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams a recording's episodes in the order of the clock, and reads ahead in one topic on request. */
final class Timeline {
    private final RecordingSchema layout;
    private final Splits files;
    private final Workers workers;
    private final EpisodeSplitter episodes;
    private long index = -1;

    /** A second pass, which is made only for stamps, or to learn where an episode ends. */
    private @Nullable EpisodeSplitter surveyed;

    private long surveyedIndex = -1;
    private @Nullable EpisodeSurvey survey;

    Timeline(RecordingSchema layout, Splits files, Workers workers, Consumer<String> warnings) {
        this.layout = layout;
        this.files = files;
        this.workers = workers;
        episodes = new EpisodeSplitter(layout.recording, files, layout.settings, workers, warnings);
    }

    /** The number of the present episode. */
    long index() {
        return index;
    }

    /** The messages of the next episode, or null after the last. */
    @Nullable
    Iterator<Timed> nextEpisode() {
        if (!episodes.hasNext()) {
            return null;
        }
        index++;
        return inOrder(requireNonNull(episodes.next()));
    }

    private Iterator<Timed> inOrder(Iterator<Message> logged) {
        return layout.stamps == null
                ? layout.timed(logged)
                : survey().sorted(layout.timed(logged), workers.memoryBudget());
    }

    private EpisodeSurvey survey() {
        if (surveyed == null) {
            surveyed = new EpisodeSplitter(layout.recording, files, layout.settings, workers, unused -> {});
        }
        if (survey == null || surveyedIndex < index) {
            Iterator<Message> episode = Collections.emptyIterator();
            for (; surveyedIndex < index; surveyedIndex++) {
                episode = requireNonNull(surveyed.next());
            }
            survey = new EpisodeSurvey(layout.checked(episode));
        }
        return survey;
    }

    /** One topic's messages from some time to the end of the episode, read apart from the others. */
    Iterator<Timed> scout(String topic, long from) {
        boolean isOpen = layout.stamps == null && !layout.settings.splits();
        long first = isOpen ? from : survey().loggedFrom(from);
        long last = isOpen ? Long.MAX_VALUE : survey().lastLogged();
        Iterator<Message> all = layout.recording.messages(files, Set.of(topic), first, false, Workers.inline());
        Iterator<Message> own = new AbstractIterator<>() {
            @Override
            protected @Nullable Message computeNext() {
                Message next = Iterators.find(all, message -> message.time() >= first, null);
                return next == null || next.time() > last ? endOfData() : next;
            }
        };
        return Iterators.filter(inOrder(own), timed -> timed.time() >= from);
    }
}
