package io.sluice.writer.parquet.internal.layout;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.JsonNodes;
import io.sluice.support.bytes.JsonStrings;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** JSON as maps, lists, strings, booleans, nulls and {@link Numeral}s, with keys in order and numbers as spelled. */
final class JsonTree {
    private static final JsonFactory FACTORY = JsonNodes.withTextOfAnyLength(new JsonFactoryBuilder())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    /** A number, or NaN or Infinity. */
    record Numeral(String text) {
        Optional<BigDecimal> exact() {
            try {
                return Optional.of(new BigDecimal(text));
            } catch (NumberFormatException notFinite) {
                return Optional.empty();
            }
        }
    }

    private JsonTree() {}

    /**
     * Parses one value.
     *
     * @throws IOException saying what is wrong with the text
     */
    static @Nullable Object parse(byte[] text, int from, int to) throws IOException {
        try (JsonParser parser = FACTORY.createParser(text, from, to - from)) {
            Object value = valueAt(parser, parser.nextToken());
            if (parser.nextToken() != null) {
                throw new IOException("something follows the value");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw new IOException(e.getOriginalMessage(), e);
        }
    }

    private static @Nullable Object valueAt(JsonParser parser, @Nullable JsonToken token) throws IOException {
        if (token == null) {
            throw new IOException("it is empty");
        }
        return switch (token) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                while (parser.nextToken() != JsonToken.END_OBJECT) {
                    members.put(textOf(parser), valueAt(parser, parser.nextToken()));
                }
                yield members;
            }
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    items.add(valueAt(parser, next));
                }
                yield items;
            }
            case VALUE_STRING -> textOf(parser);
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> new Numeral(parser.getText());
        };
    }

    private static String textOf(JsonParser parser) throws IOException {
        String text = parser.getText();
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at))) {
                if (Character.isBmpCodePoint(text.codePointAt(at++))) {
                    throw new IOException("a string holds half a surrogate pair, which UTF-8 cannot store");
                }
            }
        }
        return text;
    }

    /** Without white space, and if asked, without the members of objects that are null. */
    static String compact(@Nullable Object value, boolean keepsNulls) {
        ByteSink out = new ByteSink(64);
        write(value, keepsNulls, out);
        return out.toString();
    }

    private static void write(@Nullable Object value, boolean keepsNulls, ByteSink out) {
        String separator = "";
        if (value instanceof Map<?, ?> members) {
            out.put('{');
            for (Map.Entry<?, ?> member : members.entrySet()) {
                if (keepsNulls || member.getValue() != null) {
                    out.putAscii(separator);
                    write(member.getKey(), keepsNulls, out);
                    out.put(':');
                    write(member.getValue(), keepsNulls, out);
                    separator = ",";
                }
            }
            out.put('}');
        } else if (value instanceof List<?> items) {
            out.put('[');
            for (Object item : items) {
                out.putAscii(separator);
                write(item, keepsNulls, out);
                separator = ",";
            }
            out.put(']');
        } else if (value instanceof String text) {
            JsonStrings.quote(text, out);
        } else {
            out.putAscii(value instanceof Numeral number ? number.text() : String.valueOf(value));
        }
    }
}
