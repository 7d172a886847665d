package io.sluice.reader.mcap.internal;

import io.sluice.DataException;
import io.sluice.reader.mcap.internal.codec.Codec;
import io.sluice.reader.mcap.internal.codec.JsonTypes;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.file.Recording;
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
    private Codecs() {}

    /** JSON takes a pass over its messages, among which the function may give those of other topics. */
    static Map<String, Codec> of(
            Recording recording,
            McapSettings settings,
            Function<Set<String>, Iterator<Message>> messagesOf,
            Consumer<String> warnings) {
        Map<String, Codec> codecs = new LinkedHashMap<>();
        Map<String, JsonTypes> json = new HashMap<>();
        List<Channel> all = recording.channels();
        for (String topic : settings.topicsIn(recording)) {
            List<Channel> channels = all.stream()
                    .filter(channel -> channel.topic().equals(topic))
                    .toList();
            if (channels.stream().allMatch(channel -> channel.encoding().equals("json"))) {
                json.put(topic, new JsonTypes());
                continue;
            }
            for (Channel channel : channels) {
                Codec codec = Codec.of(channel, settings.limits(), settings.skipsUnknownFields(), warnings);
                Codec first = codecs.putIfAbsent(topic, codec);
                boolean isSame = channel.definition().equals(channels.get(0).definition())
                        || (channel.encoding().matches("cdr|ros1")
                                && first != null
                                && first.type().equals(codec.type()));
                if (!isSame || !channel.encoding().equals(channels.get(0).encoding())) {
                    throw new DataException("the topic " + Messages.quote(topic)
                            + " has channels with different schemas; leave it out of fields");
                }
            }
        }
        if (!json.isEmpty()) {
            messagesOf
                    .apply(json.keySet())
                    .forEachRemaining(message -> Optional.ofNullable(
                                    json.get(message.channel().topic()))
                            .ifPresent(types -> types.add(message, settings.limits())));
        }
        json.forEach((topic, types) -> codecs.put(topic, types.codec()));
        return codecs;
    }
}
