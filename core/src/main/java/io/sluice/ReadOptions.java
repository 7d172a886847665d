package io.sluice;

import io.sluice.data.Field;
import io.sluice.expr.Expr;
import io.sluice.internal.base.OptionText;
import io.sluice.internal.data.FieldText;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The options that every reader takes, and a factory for each. */
public final class ReadOptions {
    private static final long MAX_ARRAY = ByteSink.MAX_SIZE;

    public static final Option<List<String>> COLUMNS_TO_READ = Option.list(
                    "columnsToRead", "Output columns, in this order. A path such as input.user reaches into a struct.")
            .requiring(
                    names -> !names.isEmpty() && Set.copyOf(names).size() == names.size(),
                    "one or more different names");
    public static final Option<Expr> FILTER = Option.of(
            "filter",
            "EXPR",
            "Keeps the rows for which this is true, before maxRows counts them.",
            text -> Expr.parse(text));
    public static final Option<Long> MAX_ROWS =
            Option.number("maxRows", 0, Long.MAX_VALUE, "Reads only the first N rows of the whole input.");
    public static final Option<List<Field>> DTYPES =
            Option.of("dtypes", "NAME=TYPE,...", "Types that replace the guessed or stored ones.", FieldText::parse);
    public static final Option<String> FILE_PATH_COLUMN =
            Option.text("filePathColumn", "Appends a column of this name that holds each row's file.");
    public static final Option<Boolean> RECURSIVE =
            Option.toggle("recursive", "Reads the data in all the folders of a folder, or only that at its top.");
    public static final Option<BadRows> ON_BAD_ROWS = Option.choice(
                    "onBadRows", BadRows.class, "What to do with a malformed record.")
            .withDefault(BadRows.ERROR);
    public static final Option<String> BAD_ROWS_PATH =
            Option.text("badRowsPath", "Keeps skipped records in this JSON Lines file, with file, line and reason.");
    public static final Option<Long> BATCH_SIZE =
            Option.number("batchSize", 1, 1 << 24, "The most rows in a block.").withDefault(65_536L);
    public static final Option<Long> TARGET_SHARD_BYTES =
            Option.number("targetShardBytes", 1, Long.MAX_VALUE, "The rough size of a shard.");
    public static final Option<Long> NUM_SHARDS =
            Option.number("numShards", 1, MAX_ARRAY, "The number of shards; overrides targetShardBytes.");
    public static final Option<Long> MAX_SHARDS = Option.number("maxShards", 1, MAX_ARRAY, "The most shards in a plan.")
            .withDefault(10_000L);
    public static final Option<Map<String, String>> STORAGE_OPTIONS = Option.of(
                    "storageOptions",
                    "KEY=VALUE,...",
                    "Endpoint and credentials of a storage.",
                    OptionText::parseSecrets)
            .withDefault(Map.of());
    public static final Option<Long> MAX_RECORD_BYTES = Option.number(
                    "maxRecordBytes", 1, MAX_ARRAY - 1024, "The longest text record.")
            .withDefault((long) Limits.DEFAULT.recordBytes());
    public static final Option<Long> MAX_CELL_BYTES = Option.number(
                    "maxCellBytes", 1, MAX_ARRAY - 1024, "The largest cell, page, chunk or footer.")
            .withDefault((long) Limits.DEFAULT.cellBytes());
    public static final Option<Long> MAX_DEPTH =
            Option.number("maxDepth", 1, 4_096, "The deepest nesting.").withDefault((long) Limits.DEFAULT.depth());
    public static final Option<Long> MAX_COLUMNS = Option.number(
                    "maxColumns", 1, MAX_ARRAY, "The most columns, nested ones included.")
            .withDefault((long) Limits.DEFAULT.columns());

    /** What to do with a malformed record. */
    public enum BadRows {
        /** Fail, naming the file and line. */
        ERROR,
        /** Drop it, and count it in a warning. */
        SKIP
    }

    private ReadOptions() {}

    /** Every option here. */
    public static List<Option<?>> all() {
        return List.of(
                COLUMNS_TO_READ,
                FILTER,
                MAX_ROWS,
                DTYPES,
                FILE_PATH_COLUMN,
                RECURSIVE,
                ON_BAD_ROWS,
                BAD_ROWS_PATH,
                BATCH_SIZE,
                TARGET_SHARD_BYTES,
                NUM_SHARDS,
                MAX_SHARDS,
                STORAGE_OPTIONS,
                MAX_RECORD_BYTES,
                MAX_CELL_BYTES,
                MAX_DEPTH,
                MAX_COLUMNS);
    }

    public static Setting columnsToRead(String... names) {
        return COLUMNS_TO_READ.is(List.of(names));
    }

    public static Setting filter(Expr condition) {
        return FILTER.is(condition);
    }

    public static Setting maxRows(long rows) {
        return MAX_ROWS.is(rows);
    }

    /** Each field gives its type and metadata to the column of its name. */
    public static Setting dtypes(Field... fields) {
        return DTYPES.is(List.of(fields));
    }

    public static Setting filePathColumn(String name) {
        return FILE_PATH_COLUMN.is(name);
    }

    public static Setting recursive() {
        return RECURSIVE.is(true);
    }

    public static Setting skipBadRows() {
        return ON_BAD_ROWS.is(BadRows.SKIP);
    }

    public static Setting badRowsPath(String location) {
        return BAD_ROWS_PATH.is(location);
    }

    public static Setting batchSize(int rows) {
        return BATCH_SIZE.is((long) rows);
    }

    public static Setting targetShardBytes(long bytes) {
        return TARGET_SHARD_BYTES.is(bytes);
    }

    public static Setting numShards(int shards) {
        return NUM_SHARDS.is((long) shards);
    }

    public static Setting maxShards(int shards) {
        return MAX_SHARDS.is((long) shards);
    }

    public static Setting storageOptions(Map<String, String> options) {
        return STORAGE_OPTIONS.is(Map.copyOf(options));
    }
}
