package io.sluice.reader.zarr.internal.array;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Ints;
import io.sluice.data.Type;
import io.sluice.reader.zarr.internal.codec.ByteCodec;
import io.sluice.reader.zarr.internal.codec.Faults;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * How an array is cut into chunks and each chunk turned into bytes, in terms common to both versions.
 *
 * <p>See <a href="https://zarr-specs.readthedocs.io/en/latest/v3/core/index.html#chunk-encoding">Zarr v3, Chunk encoding</a>.
 */
final class Encoding implements Serializable {
    private static final long serialVersionUID = 1;

    private final List<Sharding> shardings = new ArrayList<>();
    private final List<ByteCodec> codecs = new ArrayList<>();
    private final long[] keyShape;
    private final String keyPrefix;
    private final String separator;
    private final int rank;
    private long[] chunkShape;

    /** The array's axes as a chunk stores them, slowest first. */
    private int[] order;

    private boolean isBigEndian;
    private boolean mayBeNested;
    private @Nullable VariableBytes variable;

    /** A scalar is treated as an array of one element. */
    private Encoding(long[] shape, long[] grid, String keyPrefix, String separator) {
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
        Encoding encoding = new Encoding(shape, Json.numbers(metadata, "chunks", 0), "", separator);
        encoding.mayBeNested = shape.length > 1 && !metadata.hasNonNull("dimension_separator");
        if (Json.choice(metadata, "order", "C", "F").equals("F")) {
            Ints.reverse(encoding.order);
        }
        for (JsonNode filter : metadata.path("filters")) {
            String id = filter.path("id").asText();
            if (!encoding.codecs.isEmpty() || encoding.variable != null || !encoding.takeVariable(id)) {
                encoding.addByteCodec(id, filter);
            }
        }
        JsonNode compressor = metadata.path("compressor");
        if (compressor.isObject()) {
            encoding.addByteCodec(compressor.path("id").asText(), compressor);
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
        Encoding encoding = switch (Json.nameOf(keys)) {
            case "default" -> new Encoding(shape, keyShape, "c", Json.choice(keySettings, "separator", "/", "."));
            case "v2" -> new Encoding(shape, keyShape, "", Json.choice(keySettings, "separator", ".", "/"));
            default -> throw Faults.unsupported("chunk key encoding", Json.nameOf(keys));
        };
        encoding.addChain(metadata.path("codecs"));
        return encoding;
    }

    /** A chain is transposes, then one codec that makes bytes of an array, then codecs of bytes. */
    private void addChain(JsonNode chain) {
        int step = 0;
        while (Json.nameOf(chain.path(step)).equals("transpose")) {
            transpose(Json.configurationOf(chain.path(step++)));
        }
        if (chain.path(step).isMissingNode()) {
            throw Json.invalid("list of codecs", chain);
        }
        String name = Json.nameOf(chain.path(step));
        JsonNode configuration = Json.configurationOf(chain.path(step));
        if (name.equals("sharding_indexed")) {
            if (step + 1 < chain.size()) {
                throw Faults.unsupported("codec around whole shards", Json.nameOf(chain.path(step + 1)));
            }
            Sharding sharding = new Sharding(configuration, chunkShape, order, rank);
            shardings.add(sharding);
            chunkShape = sharding.innerShape();
            addChain(configuration.path("codecs"));
        } else if (name.equals("bytes")) {
            isBigEndian = isBigEndian(configuration);
        } else if (!takeVariable(name)) {
            throw Faults.unsupported("codec", name);
        }
        for (step++; step < chain.size(); step++) {
            addByteCodec(Json.nameOf(chain.path(step)), Json.configurationOf(chain.path(step)));
        }
    }

    static boolean isBigEndian(JsonNode bytesConfiguration) {
        return Json.choice(bytesConfiguration, "endian", "little", "big").equals("big");
    }

    private boolean takeVariable(String codec) {
        if (codec.equals("vlen-utf8") || codec.equals("vlen-bytes")) {
            variable = new VariableBytes(codec.equals("vlen-utf8") ? Type.STRING : Type.BINARY);
        }
        return variable != null;
    }

    private void addByteCodec(String name, JsonNode configuration) {
        ByteCodec codec = ByteCodec.named(name);
        if (codec == ByteCodec.CRC32C && configuration.path("location").asText().equals("start")) {
            throw Faults.unsupported("codec", name + " at the start");
        }
        codecs.add(codec);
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

    List<ByteCodec> codecs() {
        return codecs;
    }

    int[] order() {
        return order;
    }

    boolean isBigEndian() {
        return isBigEndian;
    }

    @Nullable
    VariableBytes variable() {
        return variable;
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
