package io.sluice.writer.parquet.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.spi.Messages;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One record held to the rules: the values to store, or every reason why it cannot be. */
final class Validation {
    private static final String ASSISTANT = "output.assistant";
    private static final BigDecimal LARGEST_COUNT = BigDecimal.valueOf(Integer.MAX_VALUE);

    /** One broken rule. It has no field if the whole record is at fault. */
    record Reason(@Nullable String field, String problem) {}

    private final boolean isFromTable;
    private final List<Reason> reasons = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();
    private Map<?, ?> given = Map.of();
    private Map<String, @Nullable Object> values = Map.of();
    private boolean lostNulls;

    private Validation(boolean isFromTable) {
        this.isFromTable = isFromTable;
    }

    static Validation malformed(String problem) {
        Validation validation = new Validation(false);
        validation.reasons.add(new Reason(null, problem));
        return validation;
    }

    /**
     * Judges a record's JSON.
     *
     * @param isFromTable whether it is a row of a table, where an absent key is null, and a column of mixed times is text
     */
    static Validation of(Rule rule, byte[] json, int from, int to, boolean isFromTable) {
        try {
            if (!(JsonTree.parse(json, from, to) instanceof Map<?, ?> object)) {
                return malformed("expected an object");
            }
            Validation validation = new Validation(isFromTable);
            validation.given = object;
            validation.values = validation.members(rule, "", object);
            return validation;
        } catch (IOException e) {
            return malformed(String.valueOf(e.getMessage()));
        }
    }

    List<Reason> reasons() {
        return reasons;
    }

    /** The paths of its unknown fields. */
    List<String> dropped() {
        return dropped;
    }

    Map<String, @Nullable Object> values() {
        return values;
    }

    /** Whether a tool or tool call had members that were null or absent, and nothing tells which. */
    boolean lostNulls() {
        return lostNulls;
    }

    @Nullable
    String id() {
        Object id = given.get("id");
        return id instanceof JsonTree.Numeral number ? number.text() : id instanceof String text ? text : null;
    }

    private Map<String, @Nullable Object> members(Rule rule, String prefix, Map<?, ?> object) {
        Map<String, @Nullable Object> stored = new HashMap<>();
        for (Rule member : rule.members()) {
            stored.put(member.name(), value(member, prefix + member.name(), object.get(member.name())));
        }
        object.forEach((key, value) -> {
            if (!stored.containsKey(key) && (value != null || !isFromTable)) {
                dropped.add(prefix + key);
            }
        });
        if (prefix.equals("output.")
                && "preference".equals(given.get("task_type"))
                && isBlank(object.get("assistant"))) {
            standInForAssistant(object, stored.containsKey("chosen"));
        }
        return stored;
    }

    private static boolean isBlank(@Nullable Object value) {
        return value == null || value.equals("");
    }

    private void standInForAssistant(Map<?, ?> output, boolean hasPreferences) {
        reasons.removeIf(reason -> ASSISTANT.equals(reason.field()));
        if (!hasPreferences) {
            reasons.add(new Reason(
                    ASSISTANT, "missing; to store chosen and rejected in its place, write with --preferences"));
            return;
        }
        Stream.of("chosen", "rejected")
                .filter(name -> isBlank(output.get(name)))
                .forEach(name ->
                        reasons.add(new Reason("output." + name, "missing or empty, and there is no assistant")));
    }

    private @Nullable Object value(Rule rule, String path, @Nullable Object value) {
        if (rule.form() == Rule.Form.OBJECT && (value == null || value instanceof Map<?, ?>)) {
            return members(rule, path + ".", value == null ? Map.of() : (Map<?, ?>) value);
        }
        if (rule.isRequired() && isBlank(value)) {
            reasons.add(new Reason(path, value == null ? "missing" : "empty"));
            return value;
        }
        Optional<?> converted = value == null ? Optional.empty() : convert(rule, value);
        if (value != null && converted.isEmpty()) {
            reasons.add(new Reason(path, "expected " + rule.expected() + ", found " + describe(value)));
        }
        return converted.orElse(null);
    }

    private static String describe(Object value) {
        return value instanceof String text
                ? "the text " + Messages.quote(text)
                : Messages.quote(JsonTree.compact(value, true));
    }

    private Optional<?> convert(Rule rule, Object value) {
        Optional<BigDecimal> number = value instanceof JsonTree.Numeral numeral ? numeral.exact() : Optional.empty();
        return switch (rule.form()) {
            case OBJECT -> Optional.empty();
            case TEXT ->
                Optional.of(value)
                        .filter(text -> rule.choices().isEmpty()
                                ? text instanceof String
                                : rule.choices().contains(text));
            case FLAG -> Optional.of(value).filter(Boolean.class::isInstance);
            case TEXTS -> listOf(value).filter(items -> items.stream().allMatch(String.class::isInstance));
            case JSON_TEXTS ->
                listOf(value)
                        .filter(items -> !items.contains(null))
                        .map(items -> items.stream().map(this::jsonText).toList());
            case TIME -> value instanceof String text ? timeIn(text) : number.flatMap(CreatedAt::ofEpoch);
            case FRACTION ->
                number.filter(exact -> isWithin(exact, BigDecimal.ONE)).map(BigDecimal::doubleValue);
            case NUMBER -> number.map(BigDecimal::doubleValue).filter(Double::isFinite);
            case COUNT ->
                number.filter(exact -> isWithin(exact, LARGEST_COUNT)
                                && exact.stripTrailingZeros().scale() <= 0)
                        .map(BigDecimal::intValueExact);
        };
    }

    private static Optional<List<?>> listOf(Object value) {
        return value instanceof List<?> items ? Optional.of(items) : Optional.empty();
    }

    private static boolean isWithin(BigDecimal number, BigDecimal highest) {
        return number.signum() >= 0 && number.compareTo(highest) <= 0;
    }

    private Optional<Instant> timeIn(String text) {
        Optional<Instant> time = CreatedAt.ofText(text);
        return time.isPresent() || !isFromTable
                ? time
                : new JsonTree.Numeral(text).exact().flatMap(CreatedAt::ofEpoch);
    }

    /** Text that is already the JSON of a tool, as in an output that is converted again, is not quoted twice. */
    private String jsonText(Object tool) {
        if (tool instanceof String text
                && !text.isBlank()
                && "{[\"".indexOf(text.strip().charAt(0)) >= 0) {
            byte[] json = text.getBytes(UTF_8);
            try {
                return JsonTree.compact(JsonTree.parse(json, 0, json.length), true);
            } catch (IOException notJson) {
                return JsonTree.compact(text, true);
            }
        }
        String json = JsonTree.compact(tool, !isFromTable);
        lostNulls |= isFromTable && !json.equals(JsonTree.compact(tool, true));
        return json;
    }
}
