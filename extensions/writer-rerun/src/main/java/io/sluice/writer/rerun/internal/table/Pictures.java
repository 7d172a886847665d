package io.sluice.writer.rerun.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.sluice.data.Bits;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.EntityPath;
import io.sluice.data.Type;
import io.sluice.episodes.PacketCodec;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One camera's encoded pictures, or the packets of its video, as they are. */
final class Pictures {
    private static final byte[] PNG = {(byte) 0x89, 'P', 'N', 'G'};
    private static final byte[] JPEG = {(byte) 0xFF, (byte) 0xD8, (byte) 0xFF};

    /** Annex B's start codes, and AV1's temporal delimiter. */
    private static final List<byte[]> PACKET_STARTS =
            List.of(new byte[] {0, 0, 1}, new byte[] {0, 0, 0, 1}, new byte[] {0x12, 0});

    /** What ROS puts before the PNG of a {@code compressedDepth}. */
    private static final int DEPTH_HEADER_BYTES = 12;

    private final EntityPath entity;
    private final Log log;
    private @Nullable PacketCodec codec;

    Pictures(EntityPath entity, Log log) {
        this.entity = entity;
        this.log = log;
    }

    private static boolean startsWith(BytesColumn cells, int row, int skipped, byte[] start) {
        int from = cells.start(row) + skipped;
        return !cells.isNull(row)
                && cells.end(row) - from > start.length
                && Arrays.equals(cells.data(), from, from + start.length, start, 0, start.length);
    }

    /** Shows the cells that the viewer can decode, and returns the others, with nulls for those. */
    BytesColumn show(BytesColumn cells, Times times, boolean mayBePackets) {
        Bits images = Bits.of(cells.size(), row -> startsWith(cells, row, 0, PNG) || startsWith(cells, row, 0, JPEG));
        int[] rows = images.setIndexes();
        if (rows.length > 0) {
            List<String> types = IntStream.of(rows)
                    .mapToObj(row -> startsWith(cells, row, 0, PNG) ? "image/png" : "image/jpeg")
                    .toList();
            log.put(
                    new ChunkBuilder(entity)
                            .single("EncodedImage:blob", rows.length == cells.size() ? cells : cells.take(rows))
                            .single("EncodedImage:media_type", Column.of(Type.STRING, types)),
                    times.take(rows));
        }
        BytesColumn rest = without(cells, images);
        return mayBePackets ? showPackets(rest, times) : rest;
    }

    /** A copy without some cells, so that their bytes are neither stored nor held. */
    static BytesColumn without(BytesColumn cells, Bits shown) {
        return shown.count() == 0
                ? cells
                : (BytesColumn) cells.take(IntStream.range(0, cells.size())
                        .map(row -> shown.get(row) ? -1 : row)
                        .toArray());
    }

    /** A packet of AV1 may lack its delimiter, so once a stream has started, every cell belongs to it. */
    private BytesColumn showPackets(BytesColumn cells, Times times) {
        Bits filled = Bits.of(cells.size(), row -> !cells.isNull(row) && cells.end(row) > cells.start(row));
        int[] rows = filled.setIndexes();
        List<byte[]> packets = Lists.transform(
                Ints.asList(rows), row -> Arrays.copyOfRange(cells.data(), cells.start(row), cells.end(row)));
        if (codec == null
                && rows.length > 0
                && PACKET_STARTS.stream().anyMatch(start -> startsWith(cells, rows[0], 0, start))) {
            PacketCodec.of(packets).ifPresent(this::start);
        }
        if (codec == null) {
            return cells;
        }
        ColumnBuilder samples = ColumnBuilder.of(Type.BINARY);
        IntStream.Builder sampleRows = IntStream.builder();
        for (int i = 0; i < rows.length; i++) {
            // The viewer takes one picture for each sample.
            byte[] packet = packets.get(i);
            int[] ends = codec.pictureEnds(packet);
            for (int picture = 0; picture < Math.max(1, ends.length); picture++) {
                samples.addBytes(
                        packet,
                        picture == 0 ? 0 : ends[picture - 1],
                        picture + 1 < ends.length ? ends[picture] : packet.length);
                sampleRows.add(rows[i]);
            }
        }
        log.put(
                new ChunkBuilder(entity).single("VideoStream:sample", samples.build()),
                times.take(sampleRows.build().toArray()));
        return without(cells, filled);
    }

    /** Says that the cells are packets of a codec, unless that is known. */
    void start(PacketCodec found) {
        if (codec == null) {
            codec = found;
            String fourcc = switch (found) {
                case H264 -> "avc1";
                case H265 -> "hev1";
                case AV1 -> "av01";
            };
            log.putStatic(new ChunkBuilder(entity)
                    .value("VideoStream:codec", Type.UINT32, Ints.fromByteArray(fourcc.getBytes(UTF_8))));
        }
    }

    /** Shows the depths in millimetres that ROS compressed as PNG. */
    void showDepths(BytesColumn cells, List<String> formats, Times times) {
        int[] rows = IntStream.range(0, cells.size())
                .filter(row -> formats.get(row).startsWith("16UC1") && startsWith(cells, row, DEPTH_HEADER_BYTES, PNG))
                .toArray();
        ColumnBuilder pngs = ColumnBuilder.of(Type.BINARY);
        IntStream.of(rows)
                .forEach(row -> pngs.addBytes(cells.data(), cells.start(row) + DEPTH_HEADER_BYTES, cells.end(row)));
        log.put(
                new ChunkBuilder(entity)
                        .single("EncodedDepthImage:blob", pngs.build())
                        .single("EncodedDepthImage:media_type", Column.repeat(Type.STRING, "image/png", rows.length)),
                times.take(rows));
    }

    /** The bytes of JSON messages. Null where the text is not base64. */
    static BytesColumn fromBase64(BytesColumn texts) {
        ColumnBuilder bytes = ColumnBuilder.of(Type.BINARY);
        for (int row = 0; row < texts.size(); row++) {
            try {
                bytes.add(Base64.getMimeDecoder()
                        .decode(Message.textAt(texts, row).replaceFirst("^data:[^,]*,", "")));
            } catch (IllegalArgumentException other) {
                bytes.addNull();
            }
        }
        return (BytesColumn) bytes.build();
    }
}
