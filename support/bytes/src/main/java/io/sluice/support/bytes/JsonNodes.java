package io.sluice.support.bytes;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** What Jackson spells differently between the oldest version that Sluice runs with and the newest. */
public final class JsonNodes {
    private JsonNodes() {}

    /** The members of an object; none for any other node. */
    public static List<Map.Entry<String, JsonNode>> properties(JsonNode node) {
        List<Map.Entry<String, JsonNode>> properties = new ArrayList<>(node.size());
        node.fieldNames().forEachRemaining(name -> properties.add(Map.entry(name, node.get(name))));
        return properties;
    }

    public static void forEachEntry(JsonNode node, BiConsumer<String, JsonNode> action) {
        properties(node).forEach(member -> action.accept(member.getKey(), member.getValue()));
    }

    /** The elements of an array, or the values of an object. */
    public static Stream<JsonNode> values(JsonNode node) {
        return StreamSupport.stream(node.spliterator(), /* parallel= */ false);
    }

    /** Lifts Jackson's limits on strings and names, since Sluice has its own. */
    public static JsonFactoryBuilder withTextOfAnyLength(JsonFactoryBuilder factory) {
        try {
            StreamReadConstraints.Builder limits =
                    StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE);
            factory.streamReadConstraints(limits.build());
            factory.streamReadConstraints(
                    limits.maxNameLength(Integer.MAX_VALUE).build());
        } catch (NoClassDefFoundError | NoSuchMethodError older) {
            // Strings have no limit before 2.15, and names none before 2.16.
        }
        return factory;
    }
}
