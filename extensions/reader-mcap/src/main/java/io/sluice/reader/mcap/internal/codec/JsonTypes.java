package io.sluice.reader.mcap.internal.codec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.JsonNodes;
import io.sluice.support.bytes.Utf8;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type of JSON messages from their values. Where no type holds them all unchanged, they stay JSON text.
 *
 * <p>See <a href="https://mcap.dev/spec/registry#jsonschema">MCAP, jsonschema</a>.
 */
public final class JsonTypes {
    private static final ObjectMapper JSON = new ObjectMapper(JsonNodes.withTextOfAnyLength(new JsonFactoryBuilder())
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final long LARGEST_EXACT_INTEGER = 1L << 53;

    private enum Seen {
        BOOLEAN,
        SMALL_INTEGER,
        LARGE_INTEGER,
        FLOAT,
        TEXT,
        ARRAY,
        OBJECT,
        OTHER
    }

    private final Set<Seen> seen = EnumSet.noneOf(Seen.class);
    private final Map<String, JsonTypes> members = new LinkedHashMap<>();
    private @Nullable JsonTypes items;

    /** Whether some value here has text that is not UTF-8. */
    private boolean hasRawText;

    public void add(Message message, Limits limits) {
        try {
            add(parse(message.data()), limits, 0);
        } catch (DataException e) {
            throw e.at(message.place());
        }
    }

    private static JsonNode parse(byte[] data) {
        try (JsonParser parser = new ExactFloats(
                Utf8.firstInvalid(data, 0, data.length) < 0
                        ? JSON.createParser(data)
                        : JSON.createParser(RawText.escape(data)))) {
            return requireNonNullElse(JSON.readTree(parser), JSON.missingNode());
        } catch (IOException | NumberFormatException e) {
            String reason = e instanceof JsonProcessingException syntax ? syntax.getOriginalMessage() : e.toString();
            throw new DataException(
                    "a message is not valid JSON (" + Messages.printable(reason) + "); leave the topic out of fields",
                    e);
        }
    }

    private void add(JsonNode value, Limits limits, int depth) {
        limits.checkDepth(depth);
        if (value.isNull() || value.isMissingNode()) {
            return;
        }
        seen.add(kindOf(value));
        hasRawText |= value.isTextual() && RawText.hasLoneSurrogate(value.textValue());
        if (value.isArray()) {
            JsonTypes elements = items == null ? new JsonTypes() : items;
            items = elements;
            value.forEach(item -> elements.add(item, limits, depth + 1));
        }
        for (Map.Entry<String, JsonNode> member : JsonNodes.properties(value)) {
            if (RawText.hasLoneSurrogate(member.getKey())) {
                // It could not name a column.
                seen.add(Seen.OTHER);
                hasRawText = true;
            }
            members.computeIfAbsent(member.getKey(), unused -> new JsonTypes())
                    .add(member.getValue(), limits, depth + 1);
            limits.checkColumns(members.size());
        }
    }

    private static Seen kindOf(JsonNode value) {
        if (value.isIntegralNumber() && value.canConvertToLong()) {
            return value.longValue() >= -LARGEST_EXACT_INTEGER && value.longValue() <= LARGEST_EXACT_INTEGER
                    ? Seen.SMALL_INTEGER
                    : Seen.LARGE_INTEGER;
        }
        return switch (value.getNodeType()) {
            case BOOLEAN -> Seen.BOOLEAN;
            case NUMBER -> value.isDouble() ? Seen.FLOAT : Seen.OTHER;
            case STRING -> Seen.TEXT;
            case ARRAY -> Seen.ARRAY;
            default -> Seen.OBJECT;
        };
    }

    private boolean isOnly(Seen first, Seen... others) {
        return EnumSet.of(first, others).containsAll(seen);
    }

    private Type type() {
        if (seen.isEmpty()) {
            return Type.NULL;
        }
        if (isOnly(Seen.OBJECT) && !members.isEmpty()) {
            return Type.struct(members.entrySet().stream()
                    .map(member -> Field.of(member.getKey(), member.getValue().type()))
                    .toList());
        }
        if (isOnly(Seen.ARRAY)) {
            return Type.list(requireNonNull(items).type());
        }
        if (isOnly(Seen.SMALL_INTEGER, Seen.LARGE_INTEGER)) {
            return Type.INT64;
        }
        if (isOnly(Seen.SMALL_INTEGER, Seen.FLOAT)) {
            return Type.FLOAT64;
        }
        return isOnly(Seen.BOOLEAN) ? Type.BOOLEAN : holdsRawText() ? Type.BINARY : Type.STRING;
    }

    private boolean holdsRawText() {
        return hasRawText
                || (items != null && items.holdsRawText())
                || members.values().stream().anyMatch(JsonTypes::holdsRawText);
    }

    private static String textOf(JsonNode value) {
        try {
            return JSON.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** It decodes the messages that were added. */
    public Codec codec() {
        Type type = type();
        return new ValueCodec(type, (data, warnings) -> valueOf(parse(data), type, warnings));
    }

    private @Nullable Object valueOf(JsonNode value, Type type, Consumer<String> warnings) {
        if (value.isNull() || value.isMissingNode()) {
            return null;
        }
        return switch (type.kind()) {
            case STRUCT -> fieldsOf(value, type, warnings);
            case LIST ->
                JsonNodes.values(value)
                        .map(item -> requireNonNull(items)
                                .valueOf(item, type.element().type(), warnings))
                        .toList();
            case INT64 -> value.longValue();
            case FLOAT64 -> value.doubleValue();
            case BOOLEAN -> value.booleanValue();
            default -> {
                if (!isOnly(Seen.TEXT)) {
                    warnings.accept("some JSON values have no type in common, and are kept as JSON text");
                }
                String text = isOnly(Seen.TEXT) ? value.textValue() : textOf(value);
                yield type.equals(Type.BINARY) ? RawText.unescape(text) : text;
            }
        };
    }

    private Map<String, @Nullable Object> fieldsOf(JsonNode object, Type type, Consumer<String> warnings) {
        Map<String, @Nullable Object> values = new HashMap<>();
        for (Field field : type.fields()) {
            values.put(
                    field.name(),
                    requireNonNull(members.get(field.name()))
                            .valueOf(object.path(field.name()), field.type(), warnings));
        }
        return values;
    }
}
