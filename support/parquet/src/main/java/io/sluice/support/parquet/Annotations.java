package io.sluice.support.parquet;

import com.google.common.base.Enums;
import com.google.common.primitives.Ints;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.arrow.SchemaWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.BsonType;
import shaded.sluice.parquet.format.ConvertedType;
import shaded.sluice.parquet.format.EdgeInterpolationAlgorithm;
import shaded.sluice.parquet.format.EnumType;
import shaded.sluice.parquet.format.GeographyType;
import shaded.sluice.parquet.format.GeometryType;
import shaded.sluice.parquet.format.JsonType;
import shaded.sluice.parquet.format.LogicalType;
import shaded.sluice.parquet.format.SchemaElement;
import shaded.sluice.parquet.format.VariantType;

/**
 * What a schema element says beyond a type, as field metadata: its id, and the logical types that Sluice has no type for.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/LogicalTypes.md">Logical Types</a>
 */
public final class Annotations {
    /** As pyarrow names it. */
    public static final String FIELD_ID = "PARQUET:field_id";

    static final String INTERVAL = "INTERVAL";

    private static final String UTC_TIME = "UTC_TIME";
    private static final String JSON_EXTENSION = "arrow.json";
    private static final String CRS = Field.LOGICAL_TYPE + ":crs";
    private static final String ALGORITHM = Field.LOGICAL_TYPE + ":algorithm";
    private static final String VERSION = Field.LOGICAL_TYPE + ":version";

    private Annotations() {}

    /** The metadata of an element that is read as a type. */
    public static Map<String, String> of(SchemaElement element, Type type) {
        Map<String, String> metadata = new LinkedHashMap<>();
        if (element.isSetField_id() && element.getField_id() >= 0) {
            metadata.put(FIELD_ID, Integer.toString(element.getField_id()));
        }
        String name = nameOf(element);
        if (name.equals("JSON") && type.kind() == Kind.STRING) {
            metadata.put(SchemaWriter.EXTENSION_NAME, JSON_EXTENSION);
            metadata.put(SchemaWriter.EXTENSION_PARAMETERS, "");
        } else if (annotates(name, type)) {
            metadata.put(Field.LOGICAL_TYPE, name);
            addParameters(element.getLogicalType(), metadata);
        }
        return metadata;
    }

    /** The name of its logical type, or of its converted type, or else empty. */
    static String nameOf(SchemaElement element) {
        LogicalType logical = element.getLogicalType();
        if (logical != null && hasLogicalType(element)) {
            return logical.isSetTIME() && logical.getTIME().isIsAdjustedToUTC()
                    ? UTC_TIME
                    : logical.getSetField().name();
        }
        String converted =
                element.isSetConverted_type() ? element.getConverted_type().name() : "";
        return converted.startsWith("TIME_") ? UTC_TIME : converted;
    }

    /** INTERVAL has none, but parquet-java gives it that of a column which is always null. */
    static boolean hasLogicalType(SchemaElement element) {
        return element.isSetLogicalType()
                && element.getLogicalType().isSet()
                && element.getConverted_type() != ConvertedType.INTERVAL;
    }

    private static boolean annotates(String name, Type type) {
        return switch (name) {
            case "ENUM" -> type.kind() == Kind.STRING;
            case "BSON", "GEOMETRY", "GEOGRAPHY" -> type.kind() == Kind.BINARY;
            case "VARIANT" -> type.kind() == Kind.STRUCT;
            case UTC_TIME -> type.kind() == Kind.TIME;
            case INTERVAL -> type.equals(Type.fixedBinary(LeafTypes.INTERVAL_BYTES));
            default -> false;
        };
    }

    private static void addParameters(@Nullable LogicalType logical, Map<String, String> metadata) {
        if (logical == null) {
            return;
        }
        if (logical.isSetGEOMETRY() && logical.getGEOMETRY().isSetCrs()) {
            metadata.put(CRS, logical.getGEOMETRY().getCrs());
        }
        if (logical.isSetGEOGRAPHY() && logical.getGEOGRAPHY().isSetCrs()) {
            metadata.put(CRS, logical.getGEOGRAPHY().getCrs());
        }
        if (logical.isSetGEOGRAPHY() && logical.getGEOGRAPHY().isSetAlgorithm()) {
            metadata.put(ALGORITHM, logical.getGEOGRAPHY().getAlgorithm().name());
        }
        if (logical.isSetVARIANT() && logical.getVARIANT().isSetSpecification_version()) {
            metadata.put(VERSION, Byte.toString(logical.getVARIANT().getSpecification_version()));
        }
    }

    /** Whether the format defines an order, and so bounds, for an element's values. */
    public static boolean hasOrder(SchemaElement element) {
        return !List.of("GEOMETRY", "GEOGRAPHY", INTERVAL).contains(nameOf(element));
    }

    /** Adds a field's id and logical type to the element that describes its type. */
    public static void apply(Field field, SchemaElement element) {
        Map<String, String> metadata = field.metadata();
        Integer id = Ints.tryParse(metadata.getOrDefault(FIELD_ID, ""));
        if (id != null && id >= 0) {
            element.setField_id(id);
        }
        if (JSON_EXTENSION.equals(metadata.get(SchemaWriter.EXTENSION_NAME))
                && field.type().kind() == Kind.STRING) {
            element.setLogicalType(LogicalType.JSON(new JsonType())).setConverted_type(ConvertedType.JSON);
            return;
        }
        String name = metadata.getOrDefault(Field.LOGICAL_TYPE, "");
        switch (annotates(name, field.type()) ? name : "") {
            case "ENUM" ->
                element.setLogicalType(LogicalType.ENUM(new EnumType())).setConverted_type(ConvertedType.ENUM);
            case "BSON" ->
                element.setLogicalType(LogicalType.BSON(new BsonType())).setConverted_type(ConvertedType.BSON);
            case "GEOMETRY" ->
                element.setLogicalType(LogicalType.GEOMETRY(new GeometryType().setCrs(metadata.get(CRS))));
            case "GEOGRAPHY" -> element.setLogicalType(LogicalType.GEOGRAPHY(geographyOf(metadata)));
            case "VARIANT" -> element.setLogicalType(LogicalType.VARIANT(variantOf(metadata)));
            case UTC_TIME -> element.getLogicalType().getTIME().setIsAdjustedToUTC(true);
            case INTERVAL -> element.setConverted_type(ConvertedType.INTERVAL);
            default -> {}
        }
    }

    private static GeographyType geographyOf(Map<String, String> metadata) {
        return new GeographyType()
                .setCrs(metadata.get(CRS))
                .setAlgorithm(Enums.getIfPresent(EdgeInterpolationAlgorithm.class, metadata.getOrDefault(ALGORITHM, ""))
                        .orNull());
    }

    private static VariantType variantOf(Map<String, String> metadata) {
        Integer version = Ints.tryParse(metadata.getOrDefault(VERSION, ""));
        return version == null ? new VariantType() : new VariantType().setSpecification_version(version.byteValue());
    }

    /** The metadata that a field has when its element says one thing and {@code ARROW:schema} another. */
    public static Map<String, String> merge(Map<String, String> ofElement, Map<String, String> ofArrow) {
        Map<String, String> merged = new LinkedHashMap<>(ofArrow);
        merged.keySet().removeIf(Annotations::isOnlyInElement);
        ofElement.forEach(merged::putIfAbsent);
        merged.computeIfPresent(FIELD_ID, (key, id) -> ofElement.getOrDefault(key, id));
        return merged;
    }

    private static boolean isOnlyInElement(String key) {
        return key.startsWith(Field.LOGICAL_TYPE);
    }
}
