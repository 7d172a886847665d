package io.sluice.reader.zarr.internal.codec;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.sluice.spi.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tukaani.xz.DeltaInputStream;
import org.tukaani.xz.LZMA2InputStream;
import org.tukaani.xz.LZMAInputStream;
import org.tukaani.xz.XZInputStream;

/**
 * The formats of Python's {@code lzma}: xz, the older "alone", and raw LZMA2 after any delta filters.
 *
 * @param deltas the distances of a raw stream's delta filters, as they were applied
 * @param dictionaryBytes that of a raw stream, or 0 for a format that has a header
 */
record Lzma(List<Integer> deltas, long dictionaryBytes) implements StreamCompressor {
    private static final int FORMAT_RAW = 3;
    private static final int FILTER_DELTA = 3;
    private static final int FILTER_LZMA2 = 0x21;
    private static final byte XZ_FIRST_BYTE = (byte) 0xFD;

    /** The dictionary of each preset, as a power of two. */
    private static final int[] PRESET_BITS = {18, 20, 21, 22, 22, 23, 23, 24, 25, 26};

    static Optional<ByteCodec> of(JsonNode configuration) {
        if (configuration.path("format").asInt() != FORMAT_RAW) {
            return Optional.of(new Lzma(List.of(), 0));
        }
        List<Integer> deltas = new ArrayList<>();
        JsonNode filters = configuration.path("filters");
        while (filters.path(deltas.size()).path("id").asLong() == FILTER_DELTA) {
            deltas.add(filters.path(deltas.size()).path("dist").asInt(1));
        }
        JsonNode last = filters.path(deltas.size());
        int preset = Math.min(last.path("preset").asInt(6) & 0xF, PRESET_BITS.length - 1);
        long dictionary = Math.max(1, last.path("dict_size").asLong(1L << PRESET_BITS[preset]));
        return last.path("id").asLong() == FILTER_LZMA2 ? Optional.of(new Lzma(deltas, dictionary)) : Optional.empty();
    }

    @Override
    public String name() {
        return "lzma";
    }

    @Override
    public InputStream open(byte[] source, Limits limits) throws IOException {
        InputStream in = new ByteArrayInputStream(source);
        if (dictionaryBytes == 0) {
            // The largest preset needs 65 MiB, whatever a cell may take.
            int mostKibibytes = Math.max(limits.cellBytes(), 80 << 20) >> 10;
            return source.length > 0 && source[0] == XZ_FIRST_BYTE
                    ? new XZInputStream(in, mostKibibytes)
                    : new LZMAInputStream(in, mostKibibytes);
        }
        // Nothing refers further back than a chunk is long.
        long needed = Math.min(dictionaryBytes, limits.cellBytes());
        in = new LZMA2InputStream(in, (int) Math.max(needed, LZMA2InputStream.DICT_SIZE_MIN));
        for (int distance : Lists.reverse(deltas)) {
            in = new DeltaInputStream(in, distance);
        }
        return in;
    }
}
