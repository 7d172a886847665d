package io.sluice.spark.internal;

import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.expr.Expr;
import io.sluice.spi.Messages;
import io.sluice.spi.ShardedPipeline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Takes the columns, filters and limit that Spark offers. Spark applies the last two again, so they only have to keep every row that it wants. */
final class Pushdown implements SupportsPushDownRequiredColumns, SupportsPushDownV2Filters, SupportsPushDownLimit {
    private final SluiceTable table;
    private final Schema schema;
    private final Map<String, StructField> shown = new HashMap<>();
    private final Map<Predicate, Expr> filters = new LinkedHashMap<>();
    private List<String> columns;
    private long limit = Long.MAX_VALUE;

    Pushdown(SluiceTable table) {
        this.table = table;
        schema = table.whole().schema();
        columns = List.of(table.shown().fieldNames());
        Stream.of(table.shown().fields()).forEach(field -> shown.put(field.name(), field));
    }

    @Override
    public void pruneColumns(StructType required) {
        columns = List.of(required.fieldNames());
    }

    /** A reader filters before {@code maxRows} counts, and Spark must filter after. */
    @Override
    public Predicate[] pushPredicates(Predicate[] predicates) {
        if (table.read().find(ReadOptions.MAX_ROWS).isEmpty()) {
            Stream.of(predicates)
                    .forEach(predicate -> Conditions.covering(predicate, this::comparable)
                            .ifPresent(condition -> filters.put(predicate, condition)));
        }
        return predicates;
    }

    /** The input's column, if Spark sees its values as they are: not narrowed, and in no collation. */
    private Optional<Field> comparable(String name) {
        return Optional.ofNullable(shown.get(name))
                .filter(field -> SparkTypes.isShownAs(table.fieldOf(name).type(), field.dataType()))
                .map(field -> table.fieldOf(name));
    }

    @Override
    public Predicate[] pushedPredicates() {
        return filters.keySet().toArray(Predicate[]::new);
    }

    @Override
    public boolean pushLimit(int rows) {
        limit = rows;
        return true;
    }

    @Override
    public Scan build() {
        String description = table.name() + " PushedFilters: " + filters.keySet()
                + (limit == Long.MAX_VALUE ? "" : " PushedLimit: " + limit);
        return new SluiceScan(
                this::narrowed,
                table,
                new StructType(columns.stream().map(shown::get).toArray(StructField[]::new)),
                limit,
                description);
    }

    private ShardedPipeline narrowed() {
        if (filters.isEmpty() && columns.size() == schema.size()) {
            return table.whole();
        }
        // Even to count rows, a reader needs a column.
        List<String> read = columns.isEmpty()
                ? List.of(cheapestColumn())
                : columns.stream()
                        .map(name -> table.fieldOf(name).name())
                        .distinct()
                        .toList();
        List<Setting> overrides = new ArrayList<>(List.of(ReadOptions.COLUMNS_TO_READ.is(read)));
        Stream.concat(table.read().find(ReadOptions.FILTER).stream(), filters.values().stream())
                .reduce(Expr::and)
                .ifPresent(condition -> overrides.add(ReadOptions.filter(condition)));
        ShardedPipeline narrow = table.read().open(overrides);
        for (Field field : narrow.schema().fields()) {
            if (!field.type().equals(schema.field(field.name()).type())) {
                throw new DataException("the column " + Messages.quote(field.name()) + " has become " + field.type()
                                + " since it was loaded; load it again")
                        .at(table.name());
            }
        }
        return narrow;
    }

    private String cheapestColumn() {
        return schema.fields().stream()
                .min(Comparator.comparing((Field field) -> field.type().kind().isNested())
                        .thenComparing(field -> field.type().byteWidth() == 0))
                .orElseThrow()
                .name();
    }
}
