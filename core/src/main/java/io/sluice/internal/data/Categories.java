package io.sluice.internal.data;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The categories of an ordered categorical, which field metadata holds as a JSON array. */
public final class Categories {
    private static final JsonFactory JSON = new JsonFactory();

    private Categories() {}

    public static String spell(List<String> categories) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeArray(categories.toArray(String[]::new), 0, categories.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** Empty unless the text is an array of strings. */
    public static Optional<List<String>> parse(String text) {
        try (JsonParser json = JSON.createParser(text)) {
            boolean isArray = json.nextToken() == JsonToken.START_ARRAY;
            List<String> categories = new ArrayList<>();
            while (json.nextToken() == JsonToken.VALUE_STRING) {
                categories.add(json.getText());
            }
            return isArray && json.hasToken(JsonToken.END_ARRAY) ? Optional.of(categories) : Optional.empty();
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }

    /** Whether one list has all of another, in the same order. */
    static boolean includes(List<String> all, List<String> some) {
        int found = 0;
        for (String category : all) {
            found += found < some.size() && some.get(found).equals(category) ? 1 : 0;
        }
        return found == some.size();
    }
}
