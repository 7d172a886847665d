package io.sluice.reader.zarr.internal.array;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.reader.zarr.internal.codec.ByteCodec;
import io.sluice.reader.zarr.internal.codec.Checksum;
import io.sluice.reader.zarr.internal.codec.Faults;
import io.sluice.reader.zarr.internal.store.Value;
import io.sluice.spi.Limits;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The codec {@code sharding_indexed}: a shard holds inner chunks, and an index of an offset and a length for each.
 *
 * <p>See <a href="https://zarr-specs.readthedocs.io/en/latest/v3/codecs/sharding-indexed/index.html">Zarr v3, Sharding codec</a>.
 */
final class Sharding implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int ENTRY_BYTES = 2 * Long.BYTES;
    private static final long ABSENT = -1;

    private final long[] outerShape;
    private final long[] innerShape;
    private final int[] order;
    private final boolean isIndexFirst;
    private final boolean isBigEndian;
    private final List<ByteCodec> indexCodecs = new ArrayList<>();
    private final long indexBytes;

    /** The configuration sees the axes in the given order, as transposes before it left them. */
    Sharding(JsonNode configuration, long[] outerShape, int[] order, int rank) {
        this.outerShape = outerShape;
        this.order = order;
        long[] stated = Json.numbers(configuration, "chunk_shape", 1);
        if (stated.length != rank || IntStream.range(0, rank).anyMatch(i -> outerShape[order[i]] % stated[i] != 0)) {
            throw Json.invalid("inner chunk_shape", configuration.path("chunk_shape"));
        }
        innerShape = outerShape.clone();
        long bytes = ENTRY_BYTES;
        for (int i = 0; i < rank; i++) {
            innerShape[order[i]] = stated[i];
            bytes = LongMath.saturatedMultiply(bytes, outerShape[order[i]] / stated[i]);
        }
        indexBytes = bytes;
        isIndexFirst =
                Json.choice(configuration, "index_location", "end", "start").equals("start");
        JsonNode chain = configuration.path("index_codecs");
        isBigEndian = Encoding.isBigEndian(Json.configurationOf(chain.path(0)));
        for (int step = 0; step < Math.max(1, chain.size()); step++) {
            String name = Json.nameOf(chain.path(step));
            if (!name.equals(step == 0 ? "bytes" : "crc32c")) {
                throw Faults.unsupported("codec of a shard's index", name);
            }
            if (step > 0) {
                indexCodecs.add(Checksum.CRC32C_AT_END);
            }
        }
    }

    long[] innerShape() {
        return innerShape;
    }

    /** The number, within its shard, of the inner chunk that holds an element. */
    int numberOf(long[] element) {
        long number = 0;
        for (int axis : order) {
            number = number * (outerShape[axis] / innerShape[axis])
                    + element[axis] % outerShape[axis] / innerShape[axis];
        }
        return (int) number;
    }

    Index readIndex(Value shard, Limits limits) {
        int size = limits.checkCell(indexBytes, "the index of a shard");
        int stored = (int) ByteCodec.encodedSize(indexCodecs, size);
        if (shard.size() < stored) {
            throw Faults.corrupt("its " + shard.size() + " bytes are too few for a shard's index");
        }
        long position = isIndexFirst ? 0 : shard.size() - stored;
        try {
            byte[] entries = ByteCodec.decode(indexCodecs, shard.read(position, stored), size, limits);
            return new Index(
                    shard,
                    ByteBuffer.wrap(entries).order(isBigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN));
        } catch (DataException e) {
            throw e.at("the index at byte " + position);
        }
    }

    /** Where the inner chunks of one shard lie. */
    record Index(Value shard, ByteBuffer entries) {
        Optional<Value> find(int number) {
            long offset = entries.getLong(number * ENTRY_BYTES);
            long length = entries.getLong(number * ENTRY_BYTES + Long.BYTES);
            if (offset == ABSENT && length == ABSENT) {
                return Optional.empty();
            }
            if (offset < 0 || length < 0 || offset > shard.size() - length) {
                throw Faults.corrupt("its index points past its end");
            }
            return Optional.of(new Part(shard, offset, length));
        }

        long heldBytes() {
            return (long) entries.capacity() + shard.heldBytes();
        }
    }

    private record Part(Value whole, long offset, long size) implements Value {
        @Override
        public byte[] read(long position, int length) {
            return whole.read(offset + position, length);
        }
    }
}
