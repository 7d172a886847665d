package io.sluice.writer.parquet.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.spi.WriteRequest;
import io.sluice.support.parquet.JsonKeys;
import io.sluice.support.parquet.RangeIndex;
import io.sluice.writer.parquet.FeaturesOptions;
import io.sluice.writer.parquet.ParquetWriteOptions;
import io.sluice.writer.parquet.internal.layout.Arrangement;
import io.sluice.writer.parquet.internal.layout.ColumnKeys;
import io.sluice.writer.parquet.internal.layout.InputColumns;
import io.sluice.writer.parquet.internal.layout.PandasKey;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Decides the keys of a write's footers. The input's are kept as far as they are true of the output. */
final class FooterKeys {
    /** Keys about the program that wrote a file, or about how it stored the values, as in which calendar. */
    private static final Pattern OF_THE_WRITER =
            Pattern.compile("sluice[.:].*|ARROW:schema|vmafx_.*|writer\\..*|drill\\..*"
                    + "|org\\.apache\\.spark\\.(version|legacy.*|timeZone)|com\\.databricks\\..*|original\\.created\\.by"
                    + "|is\\.date\\.correct|content_defined_chunking");

    /** Keys that repeat the schema in another system's terms. */
    private static final Pattern OF_THE_COLUMNS =
            Pattern.compile("(.*[._])?schema|(parquet\\.)?(avro|proto|thrift)\\..*");

    /** Keys that sum up the rows. R's may hold attributes of each. */
    private static final Pattern OF_THE_ROWS = Pattern.compile(
            "r|hoodie_.*|(.*[._:-])?((num|n|total)_?(rows|records)|(row|record)_?count|checksum|bloom_?filter|bbox|statistics)",
            Pattern.CASE_INSENSITIVE);

    private static final String PANDAS_ATTRIBUTES = "PANDAS_ATTRS";

    private final WriteRequest.Provenance provenance;
    private final InputColumns columns;
    private final boolean hasSameColumns;

    /** Whether one file gets all the rows of one file, in order. */
    private final boolean hasSameRows;

    private FooterKeys(WriteRequest request, WritePlan plan, Schema stored) {

        provenance = request.provenance();
        Schema written = Schema.of(stored.fields().stream()
                .filter(field -> !plan.partitionColumns().contains(field.name()))
                .toList());
        columns = InputColumns.of(written, provenance);
        Set<Field> given = new HashSet<>(request.schema().fields());
        given.removeIf(field -> field.metadata().containsKey(RangeIndex.MARK));
        hasSameColumns = provenance.hasInputColumns() && given.equals(Set.copyOf(written.fields()));
        hasSameRows = hasSameRows(provenance, plan) && plan.layout() != ParquetWriteOptions.Layout.EXAMPLES;
    }

    private static boolean hasSameRows(WriteRequest.Provenance provenance, WritePlan plan) {
        // Keys that sum up the rows would tell of a column that is encrypted.
        return provenance.hasRowsOfOneFile()
                && !plan.isFolder()
                && plan.encryption()
                        .filter(EncryptionPlan::hidesColumnsFromFooter)
                        .isEmpty();
    }

    /** The same layout without a pandas index that was read from the input's footer, if this footer can hold it too. */
    static Arrangement withoutRange(Arrangement arrangement, WriteRequest request, WritePlan plan) {
        boolean isCopy = request.provenance().hasInputColumns()
                && hasSameRows(request.provenance(), plan)
                && plan.settings().find(FeaturesOptions.INDEX).isEmpty()
                && arrangement.schema().size() > 1;
        return arrangement.schema().fields().stream()
                .filter(field -> isCopy && field.metadata().containsKey(RangeIndex.MARK))
                .findFirst()
                .map(arrangement::without)
                .orElse(arrangement);
    }

    /** The keys for some stored columns, whose metadata are their layout's own keys. */
    static Map<String, String> of(WriteRequest request, WritePlan plan, Schema stored) {
        FooterKeys inherited = new FooterKeys(request, plan, stored);
        Map<String, String> keys = new TreeMap<>();
        request.schema()
                .metadata()
                .forEach((key, value) -> inherited.mend(key, value).ifPresent(kept -> keys.put(key, kept)));
        plan.settings().find(FeaturesOptions.INDEX).ifPresent(index -> {
            PandasKey key = Optional.ofNullable(keys.get(PandasKey.NAME))
                    .flatMap(PandasKey::parse)
                    .orElseGet(PandasKey::empty);
            key.setIndex(stored.field(index), Optional.of(index).equals(FeaturesOptions.INDEX.bareText()));
            keys.put(PandasKey.NAME, key.toString());
        });
        if (plan.isForSpark()) {
            SparkKeys.addTo(keys, inherited.columns.written().fields());
        }
        keys.putAll(plan.settings().get(ParquetWriteOptions.FOOTER));
        keys.putAll(stored.metadata());
        keys.put("sluice.format_version", "1");
        keys.put("sluice.layout", WritePlan.nameOf(plan.layout()));
        return keys;
    }

    private Optional<String> mend(String key, String value) {
        // The last marks a value that was bytes, and was bent when it was read as text.
        if (OF_THE_WRITER.matcher(key).matches() || value.indexOf('\uFFFD') >= 0) {
            return Optional.empty();
        }
        if (hasSameColumns && hasSameRows) {
            return Optional.of(value);
        }
        boolean isDisputed = provenance.disputedKeys().contains(key);
        return switch (key) {
            case JsonKeys.PANDAS ->
                hasSameColumns && !isDisputed && RangeIndex.isSurelyRowNumbers(value)
                        ? Optional.of(RangeIndex.withoutRowNumbers(value))
                        : PandasKey.parse(value).map(pandas -> mend(pandas, isDisputed));
            case JsonKeys.HUGGING_FACE ->
                hasSameColumns && !isDisputed
                        ? Optional.of(value)
                        : edit(value, json -> ColumnKeys.huggingFace(json, columns, isDisputed));
            case JsonKeys.GEO ->
                edit(
                        value,
                        json -> ColumnKeys.geo(json, columns, hasSameRows && provenance.hasInputColumns(), isDisputed));
            case JsonKeys.SPARK_SCHEMA ->
                isDisputed ? Optional.empty() : edit(value, json -> ColumnKeys.spark(json, columns));
            default -> {
                boolean isFalse = isDisputed
                        || OF_THE_ROWS.matcher(key).matches()
                        || (!hasSameColumns && OF_THE_COLUMNS.matcher(key).matches());
                yield isFalse ? Optional.empty() : Optional.of(value);
            }
        };
    }

    private String mend(PandasKey key, boolean isDisputed) {
        key.follow(columns, hasSameRows, isDisputed);
        if (provenance.disputedKeys().contains(PANDAS_ATTRIBUTES)) {
            key.dropAttributes();
        }
        return key.toString();
    }

    private static Optional<String> edit(String value, Function<ObjectNode, Optional<ObjectNode>> change) {
        return JsonKeys.parse(value).flatMap(change).map(JsonKeys::spell);
    }
}
