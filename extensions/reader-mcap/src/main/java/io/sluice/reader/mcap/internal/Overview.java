package io.sluice.reader.mcap.internal;

import static java.util.stream.Collectors.joining;

import com.google.common.math.LongMath;
import io.sluice.reader.mcap.internal.bag.Bag;
import io.sluice.reader.mcap.internal.bag.BagMetadata;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.reader.mcap.internal.file.Container;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.reader.mcap.internal.file.Splits;
import io.sluice.spi.Limits;
import io.sluice.spi.ReadRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a recording holds, from its index or its {@code metadata.yaml}.
 *
 * @param indexed all of the recording, or its start if the metadata told the rest
 * @param topics by their names
 */
record Overview(Recording indexed, List<Topic> topics, Optional<Recording.Times> times) {
    private static final double NANOS_PER_SECOND = 1e9;

    record Topic(String name, String type, String encoding, long messages) {
        boolean isNamedAsCamera() {
            return messages > 0 && type.matches("(?s).*(Image|CompressedVideo|FFMPEGPacket)");
        }
    }

    /** An SQLite file has no counts, and a compressed one no index to seek to, so there the metadata saves a pass. */
    static Overview of(Bag bag, Splits files, ReadRequest request) throws IOException {
        boolean needsPass =
                !bag.first().isSeekable() || Container.of(bag.first()).equals(Optional.of(Container.SQLITE));
        Optional<BagMetadata> metadata = needsPass ? BagMetadata.ofWhole(bag, request) : Optional.empty();
        if (metadata.isPresent()) {
            Overview stated = of(metadata.get(), files.first(), request.limits());
            if (stated.indexed.warnings().isEmpty()) {
                return stated;
            }
        }
        Recording all = Recording.read(files, request.limits(), /* allowsTruncated= */ true, start -> false);
        List<Topic> topics = new ArrayList<>();
        all.counts(files).forEach((name, count) -> {
            List<Channel> own = all.channels().stream()
                    .filter(channel -> channel.topic().equals(name))
                    .toList();
            topics.add(new Topic(
                    name, joined(own, channel -> channel.definition().name()), joined(own, Channel::encoding), count));
        });
        return new Overview(all, topics, all.times().stream().reduce(Recording.Times::union));
    }

    private static Overview of(BagMetadata metadata, Splits first, Limits limits) throws IOException {
        List<Topic> topics = metadata.topics().stream()
                .map(topic -> new Topic(topic.name(), topic.type(), topic.encoding(), topic.messages()))
                .sorted(Comparator.comparing(Topic::name))
                .toList();
        Recording start = Recording.read(
                first,
                limits,
                /* allowsTruncated= */ true,
                soFar -> topics.stream()
                        .filter(Topic::isNamedAsCamera)
                        .allMatch(camera -> soFar.counts(first).getOrDefault(camera.name(), 0L) > 0));
        return new Overview(
                start,
                topics,
                Optional.of(new Recording.Times(
                                metadata.startNanos(), metadata.startNanos() + metadata.durationNanos()))
                        .filter(times -> topics.stream().anyMatch(topic -> topic.messages > 0)));
    }

    private static String joined(List<Channel> channels, Function<Channel, String> property) {
        return channels.stream().map(property).distinct().collect(joining(", "));
    }

    long messages() {
        return topics.stream().mapToLong(Topic::messages).sum();
    }

    double seconds() {
        return times.map(span -> (double) LongMath.saturatedSubtract(span.last(), span.first()) / NANOS_PER_SECOND)
                .orElse(0.0);
    }

    /** Over all of the recording, since no index tells a topic's own span. */
    Optional<Double> rateOf(Topic topic) {
        return topic.messages < 2 || seconds() <= 0
                ? Optional.empty()
                : Optional.of((double) (topic.messages - 1) / seconds());
    }
}
