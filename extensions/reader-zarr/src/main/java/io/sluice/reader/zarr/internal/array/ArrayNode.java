package io.sluice.reader.zarr.internal.array;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.DataException;
import io.sluice.reader.zarr.internal.codec.Faults;
import io.sluice.reader.zarr.internal.store.Store;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.JsonNodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The metadata of an array. Only its shape is parsed before it is opened, so one that is not wanted cannot fail a read.
 *
 * <p>See <a href="https://zarr-specs.readthedocs.io/en/latest/v2/v2.0.html#metadata">Zarr v2, Metadata</a> and <a href="https://zarr-specs.readthedocs.io/en/latest/v3/core/index.html#array-metadata">Zarr v3, Array metadata</a>.
 */
public record ArrayNode(Store store, String path, JsonNode metadata, Limits limits) {
    private static final Set<String> KNOWN_FIELDS = Set.of(
            "zarr_format",
            "node_type",
            "shape",
            "data_type",
            "chunk_grid",
            "chunk_key_encoding",
            "fill_value",
            "codecs",
            "attributes",
            "storage_transformers",
            "dimension_names");

    public long[] shape() {
        try {
            long[] shape = Json.numbers(metadata, "shape", 0);
            limits.checkDepth(shape.length);
            return shape;
        } catch (DataException e) {
            throw e.at(describe());
        }
    }

    public String describe() {
        return store.describe(path);
    }

    /** The names of its filters and compressors, as they were applied. */
    public List<String> codecNames() {
        List<String> names = new ArrayList<>();
        metadata.path("filters").forEach(filter -> names.add(filter.path("id").asText()));
        Stream.ofNullable(metadata.path("compressor").path("id").textValue()).forEach(names::add);
        addNames(metadata.path("codecs"), names);
        return names;
    }

    private static void addNames(JsonNode codecs, List<String> names) {
        for (JsonNode codec : codecs) {
            if (!Json.nameOf(codec).equals("bytes")) {
                names.add(Json.nameOf(codec));
            }
            addNames(Json.configurationOf(codec).path("codecs"), names);
        }
    }

    public ZarrArray open() {
        long[] shape = shape();
        try {
            return switch (metadata.path("zarr_format").asInt()) {
                case 2 -> openVersion2(shape);
                case 3 -> openVersion3(shape);
                default -> throw Json.invalid("zarr_format", metadata.path("zarr_format"));
            };
        } catch (DataException e) {
            throw e.at(describe());
        }
    }

    private ZarrArray openVersion2(long[] shape) {
        Encoding encoding = Encoding.version2(metadata, shape);
        return open(shape, encoding, () -> DataTypes.version2(metadata.path("dtype")));
    }

    private ZarrArray openVersion3(long[] shape) {
        for (Map.Entry<String, JsonNode> field : JsonNodes.properties(metadata)) {
            if (!KNOWN_FIELDS.contains(field.getKey())
                    && field.getValue().path("must_understand").asBoolean(true)) {
                throw Faults.unsupported("extension", field.getKey());
            }
        }
        Encoding encoding = Encoding.version3(metadata, shape);
        return open(shape, encoding, () -> DataTypes.version3(metadata.path("data_type"), encoding.isBigEndian()));
    }

    private ZarrArray open(long[] shape, Encoding encoding, Supplier<Element> fixedElement) {
        StoredChunks chunks = new StoredChunks(store, path.isEmpty() ? "" : path + "/", encoding, limits);
        JsonNode fill = metadata.path("fill_value");
        VariableBytes variable = encoding.chain().variable();
        if (variable != null) {
            return new VariableArray(describe(), shape, chunks, variable, variable.fill(fill));
        }
        Element element = fixedElement.get();
        limits.checkCell(element.size(), "an element");
        Optional<String> picture = encoding.chain().picture();
        if (picture.isPresent()) {
            Optional<ZarrArray> pictures = PictureArray.of(describe(), shape, chunks, element, element.fill(fill));
            if (pictures.isPresent()) {
                return pictures.get();
            }
            encoding.chain().refuse(picture.get() + " on chunks that are not whole pictures");
        }
        return new FixedArray(describe(), shape, chunks, element, element.fill(fill));
    }
}
