package io.sluice.reader.mcap.internal;

import io.sluice.DataException;
import io.sluice.reader.mcap.internal.codec.Codec;
import io.sluice.reader.mcap.internal.codec.JsonTypes;
import io.sluice.reader.mcap.internal.codec.RosCodec;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Finds the codec of each wanted topic. */
final class Codecs {
    /** A codec that only a topic's messages tell. */
    interface Inference {
        void add(Message message);

        Codec codec();
    }

    private Codecs() {}

    /** Some take a pass over their messages, among which the function may give those of other topics. */
    static Map<String, Codec> of(
            Recording recording,
            McapSettings settings,
            Function<Set<String>, Iterator<Message>> messagesOf,
            Consumer<String> warnings) {
        return of(recording, settings.topicsIn(recording), settings, messagesOf, warnings);
    }

    static Map<String, Codec> of(
            Recording recording,
            Set<String> topics,
            McapSettings settings,
            Function<Set<String>, Iterator<Message>> messagesOf,
            Consumer<String> warnings) {
        Map<String, Codec> codecs = new LinkedHashMap<>();
        Map<String, Inference> inferred = new HashMap<>();
        List<Channel> all = recording.channels();
        for (String topic : topics) {
            List<Channel> channels = all.stream()
                    .filter(channel -> channel.topic().equals(topic))
                    .toList();
            if (channels.stream().allMatch(channel -> channel.encoding().equals("json"))) {
                inferred.put(topic, new Json(new JsonTypes(), settings.limits()));
                continue;
            }
            List<Codec> possible = possibleFor(channels, settings, warnings);
            Channel defined = channels.stream()
                    .filter(channel -> !channel.definition().data().isBlank())
                    .findFirst()
                    .orElse(channels.get(0));
            List<RosCodec> substitutes =
                    RosCodec.substitutesFor(defined, possible, settings.messagePath(), settings.limits());
            if (possible.size() == 1 && substitutes.isEmpty()) {
                codecs.put(topic, possible.get(0));
            } else {
                inferred.put(topic, new LayoutChoice(defined, possible, substitutes, warnings));
            }
        }
        if (!inferred.isEmpty()) {
            messagesOf
                    .apply(inferred.keySet())
                    .forEachRemaining(message -> Optional.ofNullable(
                                    inferred.get(message.channel().topic()))
                            .ifPresent(inference -> inference.add(message)));
        }
        inferred.forEach((topic, inference) -> codecs.put(topic, inference.codec()));
        return codecs;
    }

    /** A bridge or a microcontroller may publish without the definition that another publisher of the type gives. */
    private static List<Codec> possibleFor(List<Channel> channels, McapSettings settings, Consumer<String> warnings) {
        Map<List<Object>, Channel> defined = new LinkedHashMap<>();
        for (Channel channel : channels) {
            if (!channel.definition().data().isBlank()
                    || channels.stream().noneMatch(other -> defines(other, channel))) {
                defined.putIfAbsent(List.of(channel.encoding(), channel.definition()), channel);
            }
        }
        List<List<Codec>> each = defined.values().stream()
                .map(channel -> Codec.possibleFor(
                        channel, settings.messagePath(), settings.limits(), settings.skipsUnknownFields(), warnings))
                .toList();
        Codec first = each.get(0).get(0);
        for (List<Codec> other : each.subList(1, each.size())) {
            boolean isSame = first instanceof RosCodec ros
                    ? ros.readsLike(other.get(0))
                    : first.equals(Codec.BYTES)
                            && other.get(0).equals(Codec.BYTES)
                            && channels.stream()
                                            .map(Channel::encoding)
                                            .distinct()
                                            .count()
                                    == 1
                            && channels.get(0).encoding().matches("cdr|ros1");
            if (!isSame) {
                throw new DataException(
                        "the topic " + Messages.quote(channels.get(0).topic())
                                + " has channels with different schemas; leave it out of fields");
            }
        }
        return each.get(0);
    }

    private static boolean defines(Channel one, Channel other) {
        return !one.definition().data().isBlank()
                && one.encoding().equals(other.encoding())
                && one.definition().name().equals(other.definition().name());
    }

    private record Json(JsonTypes types, Limits limits) implements Inference {
        @Override
        public void add(Message message) {
            types.add(message, limits);
        }

        @Override
        public Codec codec() {
            return types.codec();
        }
    }
}
