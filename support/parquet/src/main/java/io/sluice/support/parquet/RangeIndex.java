package io.sluice.support.parquet;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.data.Field;
import io.sluice.data.Type;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pandas index that is in no column, but only in the footer's {@code pandas} key.
 *
 * @param column the name that it has as a column: its own, unless it has none or a column has that
 */
public record RangeIndex(@Nullable String name, String column, long start, long stop, long step) {
    public static final String NAMELESS_COLUMN = "__index_level_0__";

    /** The field metadata key that tells such a column from a stored one. */
    public static final String MARK = "sluice:range_index";

    /** Tells most keys from their text, since starting a JSON parser takes longer than reading a small file. */
    public static boolean isSurelyNameless(String key) {
        return !key.contains("\"range\"")
                || key.startsWith("{\"index_columns\": [{\"kind\": \"range\", \"name\": null,");
    }

    /** Likewise, whether a key has no range but the rows' numbers. */
    public static boolean isSurelyRowNumbers(String key) {
        return !key.contains("\"range\"")
                || (isSurelyNameless(key) && key.contains("null, \"start\": 0,") && key.contains("\"step\": 1}]"));
    }

    /** A key for which {@link #isSurelyRowNumbers} holds, without that range. */
    public static String withoutRowNumbers(String key) {
        return key.replaceFirst("^(\\{\"index_columns\": \\[)\\{[^}]*}", "$1");
    }

    public static Optional<RangeIndex> in(String key) {
        return JsonKeys.parse(key).flatMap(RangeIndex::in);
    }

    public static Optional<RangeIndex> in(JsonNode key) {
        JsonNode range = key.path("index_columns").path(0);
        if (key.path("index_columns").size() != 1
                || !Stream.of("start", "stop", "step")
                        .allMatch(part -> range.path(part).canConvertToLong())
                || range.path("step").asLong() == 0) {
            return Optional.empty();
        }
        String name = range.hasNonNull("name") ? range.path("name").asText() : null;
        boolean isTaken = key.path("columns").findValuesAsText("field_name").contains(name);
        return Optional.of(new RangeIndex(
                name,
                name == null || isTaken ? NAMELESS_COLUMN : name,
                range.path("start").asLong(),
                range.path("stop").asLong(),
                range.path("step").asLong()));
    }

    /** Whether it has a label for each of so many rows. A tool that filters a table may keep its old key. */
    public boolean fits(long rows) {
        return rows == Math.max(0, -Math.floorDiv(start - stop, step));
    }

    /** Whether it only numbers rows, from this one on. */
    public boolean countsFrom(long row) {
        return name == null && start == row && step == 1;
    }

    public Field field() {
        return Field.of(column, Type.INT64).withMetadata(MARK, "true");
    }
}
