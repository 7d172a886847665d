package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.codec.Codec;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.sync.Labels;
import io.sluice.reader.mcap.internal.sync.Nested;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Looks into messages for what a topic's schema does not tell. */
final class MessageProbe {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int BATCH_MESSAGES = 4096;

    private final Map<String, Codec> codecs;
    private final Function<Set<String>, Iterator<Message>> messagesOf;

    /** The function may give messages of other topics too. */
    MessageProbe(Map<String, Codec> codecs, Function<Set<String>, Iterator<Message>> messagesOf) {
        this.codecs = codecs;
        this.messagesOf = messagesOf;
    }

    /** The types of the topics in which these leaves have strings, with binary where any value is not UTF-8. */
    Map<String, Type> typesFor(Collection<Leaf> leaves) {
        Map<String, List<List<String>>> paths = new HashMap<>();
        leaves.stream()
                .flatMap(Leaf::leaves)
                .filter(leaf -> Nested.holds(leaf.type(), Kind.STRING::equals))
                .forEach(leaf -> paths.computeIfAbsent(leaf.topic(), unused -> new ArrayList<>())
                        .add(leaf.path()));
        Map<String, Type> types = new HashMap<>();
        Map<String, List<Message>> batch = new HashMap<>();
        long bytes = 0;
        int count = 0;
        for (Iterator<Message> messages =
                        paths.isEmpty() ? List.<Message>of().iterator() : messagesOf.apply(paths.keySet());
                messages.hasNext(); ) {
            Message message = messages.next();
            if (paths.containsKey(message.channel().topic())) {
                batch.computeIfAbsent(message.channel().topic(), unused -> new ArrayList<>())
                        .add(message);
                bytes += message.data().length;
                count++;
            }
            if (bytes > BATCH_BYTES || count == BATCH_MESSAGES || !messages.hasNext()) {
                batch.forEach((topic, own) -> {
                    Codec codec = requireNonNull(codecs.get(topic));
                    Type found = codec.decode(own, requireNonNull(paths.get(topic)), unused -> {})
                            .type();
                    Schema known =
                            Schema.of(types.getOrDefault(topic, codec.type()).fields());
                    types.put(
                            topic,
                            Type.struct(known.unite(Schema.of(found.fields())).fields()));
                });
                batch.clear();
                bytes = 0;
                count = 0;
            }
        }
        return types;
    }

    /** The first names that a label has in the recording, or none. */
    List<String> firstNamesOf(Leaf label) {
        Codec codec = requireNonNull(codecs.get(label.topic()));
        for (Iterator<Message> messages = messagesOf.apply(Set.of(label.topic())); messages.hasNext(); ) {
            Message message = messages.next();
            if (message.channel().topic().equals(label.topic())) {
                Column decoded = codec.decode(List.of(message), List.of(label.path()), unused -> {});
                List<String> names = Labels.textsOf(label.in(decoded), 0);
                if (!names.isEmpty()) {
                    return names;
                }
            }
        }
        return List.of();
    }
}
