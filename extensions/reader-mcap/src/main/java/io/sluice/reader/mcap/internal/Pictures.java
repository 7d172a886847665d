package io.sluice.reader.mcap.internal;

import com.google.common.primitives.Bytes;
import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.TopicBuffer.Entry;
import io.sluice.reader.mcap.internal.sync.Nested;
import io.sluice.reader.mcap.internal.sync.Picks;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a table's column of one video source. */
final class Pictures {
    private static final List<String> DATA = List.of("data");

    private Pictures() {}

    static void check(Leaf video) {
        if (!video.picks().equals(Picks.NONE)) {
            throw new DataException("the video source " + Messages.quote(video.name())
                    + " is inside a list; name it in fields instead");
        }
        Images.check(video);
    }

    /** The picture of each given row of the messages, or null for -1. */
    static Column of(RecordingSchema layout, Leaf video, Series messages, int[] rows) {
        Series images = messages.at(video.path());
        if (areJpegs(images.values())) {
            return (images.values() instanceof StructColumn ? images.at(DATA) : images).take(rows);
        }
        byte[][] frames = new byte[rows.length][];
        int[] offsets = new int[rows.length + 1];
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] >= 0 && !images.values().isNull(rows[i])) {
                frames[i] = i > 0 && rows[i] == rows[i - 1] ? frames[i - 1] : frameOf(layout, video, images, rows[i]);
            }
            offsets[i + 1] = Math.addExact(offsets[i], frames[i] == null ? 0 : frames[i].length);
        }
        byte[] data = new byte[offsets[rows.length]];
        for (int i = 0; i < rows.length; i++) {
            if (frames[i] != null) {
                System.arraycopy(frames[i], 0, data, offsets[i], frames[i].length);
            }
        }
        return new FlatBytesColumn(
                Type.BINARY, rows.length, Bits.of(rows.length, i -> frames[i] != null), offsets, data);
    }

    /** Each run of packets end to end. */
    static Column joined(RecordingSchema layout, Leaf video, List<@Nullable List<Entry>> runs) {
        List<Timed> messages = runs.stream()
                .filter(Objects::nonNull)
                .flatMap(run -> run.stream().map(packet -> packet.timed))
                .toList();
        Series packets =
                Series.decode(layout, video.topic(), messages, unused -> {}).at(video.path());
        ColumnBuilder column = ColumnBuilder.of(Type.BINARY);
        int from = 0;
        for (List<Entry> run : runs) {
            int to = from + (run == null ? 0 : run.size());
            byte[][] frames = IntStream.range(from, to)
                    .filter(row -> !packets.values().isNull(row))
                    .mapToObj(row -> frameOf(layout, video, packets, row))
                    .toArray(byte[][]::new);
            column.add(run == null ? null : Bytes.concat(frames));
            from = to;
        }
        return column.build();
    }

    /** Most of a recording's bytes are JPEGs, which need not be copied one by one. Raw pixels may start like one. */
    private static boolean areJpegs(Column images) {
        Column data = images instanceof StructColumn ? Nested.at(images, DATA) : images;
        return Nested.indexOf(images.type(), "encoding") < 0
                && data.type().equals(Type.BINARY)
                && data instanceof BytesColumn bytes
                && IntStream.range(0, bytes.size())
                        .allMatch(row -> !bytes.isNull(row)
                                && bytes.end(row) - bytes.start(row) > 2
                                && bytes.data()[bytes.start(row)] == (byte) 0xFF
                                && bytes.data()[bytes.start(row) + 1] == (byte) 0xD8);
    }

    static byte[] frameOf(RecordingSchema layout, Leaf video, Series images, int row) {
        try {
            return Images.frameOf(images.values(), row);
        } catch (DataException e) {
            throw e.at("topic " + Messages.quote(video.topic()) + ", " + layout.settings.timeName() + " "
                    + images.times()[row]);
        }
    }

    /** Whether the messages hold packets of a video codec, as their format or the first of them tells. */
    static boolean arePackets(RecordingSchema layout, Leaf video, Series messages) {
        Series images = messages.at(video.path());
        return layout.formatOf(video)
                        .filter(path -> Images.namesVideoCodec(messages.at(path).values()))
                        .isPresent()
                || IntStream.of(images.present())
                        .limit(1)
                        .anyMatch(row -> Images.isPacket(frameOf(layout, video, images, row)));
    }
}
