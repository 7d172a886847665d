package io.sluice.reader.zarr.internal.array;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Ints;
import io.sluice.reader.zarr.internal.codec.Faults;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * How an array is cut into chunks and each chunk turned into bytes, in terms common to both versions.
 *
 * <p>See <a href="https://zarr-specs.readthedocs.io/en/latest/v3/core/index.html#chunk-encoding">Zarr v3, Chunk encoding</a>.
 */
final class Encoding implements Serializable {
    private static final long serialVersionUID = 1;

    private final List<Sharding> shardings = new ArrayList<>();
    private final CodecChain chain;
    private final long[] keyShape;
    private final String keyPrefix;
    private final String separator;
    private final int rank;
    private long[] chunkShape;

    /** The array's axes as a chunk stores them, slowest first. */
    private int[] order;

    private boolean isBigEndian;
    private boolean mayBeNested;

    /** A scalar is treated as an array of one element. */
    private Encoding(long[] shape, long[] grid, String keyPrefix, String separator, String dataType) {
        chain = new CodecChain(dataType);
        this.keyPrefix = keyPrefix;
        this.separator = separator;
        rank = shape.length;
        if (grid.length != rank) {
            throw Faults.corrupt("its chunks have " + grid.length + " axes, and its shape " + rank);
        }
        keyShape = rank == 0 ? new long[] {1} : grid;
        for (int axis = 0; axis < rank; axis++) {
            if (grid[axis] == 0 && shape[axis] > 0) {
                throw Faults.corrupt("its chunks are empty");
            }
            keyShape[axis] = Math.max(1, grid[axis]);
        }
        chunkShape = keyShape;
        order = IntStream.range(0, keyShape.length).toArray();
    }

    static Encoding version2(JsonNode metadata, long[] shape) {
        String separator = Json.choice(metadata, "dimension_separator", ".", "/");
        Encoding encoding = new Encoding(
                shape,
                Json.numbers(metadata, "chunks", 0),
                "",
                separator,
                metadata.path("dtype").asText());
        encoding.mayBeNested = shape.length > 1 && !metadata.hasNonNull("dimension_separator");
        if (Json.choice(metadata, "order", "C", "F").equals("F")) {
            Ints.reverse(encoding.order);
        }
        for (JsonNode filter : metadata.path("filters")) {
            encoding.chain.add(filter.path("id").asText(), filter);
        }
        JsonNode compressor = metadata.path("compressor");
        if (compressor.isObject()) {
            encoding.chain.add(compressor.path("id").asText(), compressor);
        }
        return encoding;
    }

    static Encoding version3(JsonNode metadata, long[] shape) {
        JsonNode grid = metadata.path("chunk_grid");
        if (!Json.nameOf(grid).equals("regular")) {
            throw Faults.unsupported("chunk grid", Json.nameOf(grid));
        }
        JsonNode transformers = metadata.path("storage_transformers");
        if (!transformers.isEmpty()) {
            throw Faults.unsupported("storage transformer", Json.nameOf(transformers.path(0)));
        }
        long[] keyShape = Json.numbers(Json.configurationOf(grid), "chunk_shape", 0);
        JsonNode keys = metadata.path("chunk_key_encoding");
        JsonNode keySettings = Json.configurationOf(keys);
        String dataType = Json.nameOf(metadata.path("data_type"));
        Encoding encoding = switch (Json.nameOf(keys)) {
            case "default" ->
                new Encoding(shape, keyShape, "c", Json.choice(keySettings, "separator", "/", "."), dataType);
            case "v2" -> new Encoding(shape, keyShape, "", Json.choice(keySettings, "separator", ".", "/"), dataType);
            default -> throw Faults.unsupported("chunk key encoding", Json.nameOf(keys));
        };
        encoding.addChain(metadata.path("codecs"));
        return encoding;
    }

    /** A list has codecs of arrays, then one that makes bytes of an array, then codecs of bytes. */
    private void addChain(JsonNode codecs) {
        if (codecs.isEmpty()) {
            throw Json.invalid("list of codecs", codecs);
        }
        for (int step = 0; step < codecs.size(); step++) {
            String name = Json.nameOf(codecs.path(step));
            JsonNode configuration = Json.configurationOf(codecs.path(step));
            switch (name) {
                case "transpose" -> {
                    // Transposes are undone last.
                    if (!chain.isEmpty()) {
                        chain.refuse("transpose after another codec");
                    }
                    transpose(configuration);
                }
                case "sharding_indexed" -> {
                    if (step + 1 < codecs.size() || !chain.isEmpty()) {
                        chain.refuse("sharding_indexed inside another codec");
                    }
                    Sharding sharding = new Sharding(configuration, chunkShape, order, rank);
                    shardings.add(sharding);
                    chunkShape = sharding.innerShape();
                    addChain(configuration.path("codecs"));
                }
                case "bytes" -> {
                    isBigEndian = isBigEndian(configuration);
                    if (isBigEndian && !chain.isEmpty()) {
                        chain.refuse("big-endian bytes after a filter");
                    }
                }
                default -> chain.add(name, configuration);
            }
        }
    }

    static boolean isBigEndian(JsonNode bytesConfiguration) {
        return Json.choice(bytesConfiguration, "endian", "little", "big").equals("big");
    }

    private void transpose(JsonNode configuration) {
        long[] axes = Json.numbers(configuration, "order", 0);
        if (!Arrays.equals(
                Arrays.stream(axes).sorted().toArray(),
                LongStream.range(0, rank).toArray())) {
            throw Json.invalid("order of axes", configuration.path("order"));
        }
        int[] before = order;
        order = rank == 0
                ? before
                : Arrays.stream(axes).mapToInt(axis -> before[(int) axis]).toArray();
    }

    /** The shape of the chunks that are decoded one by one, which in a sharded array are the innermost. */
    long[] chunkShape() {
        return chunkShape;
    }

    /** Outermost first. */
    List<Sharding> shardings() {
        return shardings;
    }

    CodecChain chain() {
        return chain;
    }

    int[] order() {
        return order;
    }

    boolean isBigEndian() {
        return isBigEndian;
    }

    /** Whether chunks may lie in folders although the metadata does not say so, as a NestedDirectoryStore left them. */
    boolean mayBeNested() {
        return mayBeNested;
    }

    /** The key, below the array's path, of the value that holds an element. */
    String keyOf(long[] element) {
        StringJoiner key = new StringJoiner(separator).setEmptyValue("0");
        if (!keyPrefix.isEmpty()) {
            key.add(keyPrefix);
        }
        for (int axis = 0; axis < rank; axis++) {
            key.add(Long.toString(element[axis] / keyShape[axis]));
        }
        return key.toString();
    }
}
