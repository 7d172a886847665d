package io.sluice.reader.mcap.internal;

import io.sluice.data.Column;
import io.sluice.episodes.PacketCodec;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.file.Splits;
import io.sluice.reader.mcap.internal.sync.Picks;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Looks for the first value of a source. */
final class SourceProbe {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int TELLING_PACKETS = 32;
    private static final int MOST_NAMES = 10_000;

    private final RecordingSchema layout;
    private final Splits files;

    SourceProbe(RecordingSchema layout, Splits files) {
        this.layout = layout;
        this.files = files;
    }

    /** The first batch of a topic's messages that passes a test, or else the last, if there is any. */
    private Optional<Series> find(String topic, Predicate<Series> test) {
        Iterator<Message> messages = layout.recording.messages(files, Set.of(topic), false);
        Series series = null;
        for (long size = 1; messages.hasNext() && (series == null || !test.test(series)); ) {
            List<Timed> batch = new ArrayList<>();
            for (long bytes = 0; bytes < size && messages.hasNext(); ) {
                batch.add(Timed.logged(messages.next()));
                bytes += batch.get(batch.size() - 1).bytes();
            }
            series = Series.decode(layout, topic, batch, unused -> {});
            size = Math.min(BATCH_BYTES, 16 * size);
        }
        return Optional.ofNullable(series);
    }

    boolean hasPackets(Leaf video) {
        return find(video.topic(), messages -> messages.of(video).present().length > 0)
                .filter(messages -> Pictures.arePackets(layout, video, messages))
                .isPresent();
    }

    /** The codec of a video's first packets, if they can lie end to end. */
    Optional<PacketCodec> codecOf(Leaf video) {
        List<byte[]> first = new ArrayList<>();
        return find(video.topic(), messages -> {
                    addPackets(video, messages, first);
                    return first.size() >= TELLING_PACKETS;
                })
                .flatMap(last -> {
                    addPackets(video, last, first);
                    return PacketCodec.of(first);
                });
    }

    private void addPackets(Leaf video, Series messages, List<byte[]> packets) {
        Series frames = messages.of(video);
        IntStream.of(frames.present()).forEach(row -> packets.add(Pictures.frameOf(layout, video, frames, row)));
    }

    /** An element that no message has is a mistake, not a column of nulls. */
    void checkPicks(Leaf leaf) {
        Map<Picks.Named, Set<String>> seen = new HashMap<>();
        Predicate<Series> hasValue = messages -> {
            Column narrowed = leaf.narrow(messages.values(), (step, name) -> {
                Set<String> names = seen.computeIfAbsent(step, unused -> new LinkedHashSet<>());
                if (names.size() < MOST_NAMES || name.equals(step.name())) {
                    names.add(name);
                }
            });
            Column values = leaf.picks().select(leaf.in(narrowed));
            return values.nullCount() < values.size();
        };
        if (leaf.picks().equals(Picks.NONE)
                || find(leaf.topic(), hasValue).filter(hasValue.negate()).isEmpty()) {
            return;
        }
        for (Picks.Named step : leaf.picks().names()) {
            Set<String> names = seen.getOrDefault(step, Set.of());
            if (!names.contains(step.name())) {
                throw Leaf.UnknownSource.among("joint or element", step.name(), names)
                        .at(Messages.quote(leaf.name()));
            }
        }
        throw new Leaf.UnknownSource("no message has a value at " + Messages.quote(leaf.name())
                + ", since its list is always empty or too short; places count from 0");
    }
}
