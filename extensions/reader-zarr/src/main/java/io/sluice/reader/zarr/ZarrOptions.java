package io.sluice.reader.zarr;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import java.util.List;

/** The options of {@code Sluice.readZarr}, beyond those of {@link ReadOptions}. */
public final class ZarrOptions {
    public static final Option<List<String>> ARRAYS =
            Option.list("arrays", "Paths of arrays, as name=path or bare; all by default, or none.");
    public static final Option<List<String>> ATTRS =
            Option.list("attrs", "Attributes of the root, as name=attribute or bare, repeated on each row.");
    public static final Option<String> ROW_ENDS =
            Option.text("rowEnds", "The array that tells where each row ends, such as meta/episode_ends.");
    public static final Option<Boolean> TABLE =
            Option.flag("table", "Makes a row of each timestep, the first axis, with its episode's number by rowEnds.");
    public static final Option<Boolean> SPLIT_LEADING_AXIS =
            Option.flag("splitLeadingAxis", "Makes rows of equal slices of the first axis.");
    public static final Option<Long> LEADING_AXIS_ROW_SIZE = Option.number(
                    "leadingAxisRowSize", 1, Integer.MAX_VALUE, "The length of each slice of splitLeadingAxis.")
            .withDefault(1L);
    public static final Option<Long> ROW_BATCH_SIZE = Option.number(
            "rowBatchSize", 1, Integer.MAX_VALUE, "The most rows to load at once; their bytes always bound them too.");
    public static final Option<String> INDEX_COLUMN = Option.text(
                    "indexColumn", "The column that numbers the rows of a split store, or none.")
            .withDefault("index");

    private ZarrOptions() {}

    /** Each is {@code name=path}, or a path that its last segment names. */
    public static Setting arrays(String... selection) {
        return ARRAYS.is(List.of(selection));
    }

    /** Each is {@code name=attribute}, or just the attribute. */
    public static Setting attrs(String... selection) {
        return ATTRS.is(List.of(selection));
    }

    /** Row {@code i} is the slice from end {@code i - 1} to end {@code i} of each array. */
    public static Setting rowEnds(String path) {
        return ROW_ENDS.is(path);
    }

    public static Setting table() {
        return TABLE.is(true);
    }

    public static Setting splitLeadingAxis() {
        return SPLIT_LEADING_AXIS.is(true);
    }

    public static Setting leadingAxisRowSize(int length) {
        return LEADING_AXIS_ROW_SIZE.is((long) length);
    }

    public static Setting rowBatchSize(int rows) {
        return ROW_BATCH_SIZE.is((long) rows);
    }

    public static Setting indexColumn(String name) {
        return INDEX_COLUMN.is(name);
    }
}
