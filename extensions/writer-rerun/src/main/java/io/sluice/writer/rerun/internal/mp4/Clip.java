package io.sluice.writer.rerun.internal.mp4;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a run of a track's samples as an MP4 of its own, with their bytes and description as they are. */
public final class Clip {
    private static final int ONE = 0x10000;
    private static final int UNDETERMINED_LANGUAGE = 0x55C4_0000;
    private static final byte[] FILE_TYPE = box("ftyp", "isom\0\0\2\0isomiso2mp41".getBytes(UTF_8));

    private Clip() {}

    /** The samples [first, last], of which the first should be a key frame. */
    public static byte[] of(Track track, int first, int last, RandomAccess file) throws IOException {
        byte[] media = new byte
                [Limits.DEFAULT.checkCell(track.bytesOf(first, last), "a run of pictures between two key frames")];
        for (int sample = first, at = 0; sample <= last; ) {
            // Samples that lie end to end are read at once.
            long start = track.offsets[sample];
            int length = 0;
            for (; sample <= last && track.offsets[sample] == start + length; sample++) {
                length += track.sizes[sample];
            }
            file.read(start, media, at, length);
            at += length;
        }
        long ticks = IntStream.rangeClosed(first, last)
                .mapToLong(sample -> Integer.toUnsignedLong(track.durations[sample]))
                .sum();
        // Version 1 of both headers: no dates, the timescale, and the duration.
        byte[] times = Bytes.concat(words(1 << 24, 0, 0, 0, 0, (int) track.timescale), Longs.toByteArray(ticks));
        byte[] movieHeader = box(
                "mvhd", times, words(ONE, 1 << 24, 0, 0, ONE, 0, 0, 0, ONE, 0, 0, 0, 1 << 30), new byte[24], words(-1));
        byte[] information = box(
                "minf",
                box("vmhd", words(1, 0, 0)),
                box("dinf", box("dref", words(0, 1), box("url ", words(1)))),
                sampleTable(track, first, last));
        byte[] mdia =
                box("mdia", box("mdhd", times, words(UNDETERMINED_LANGUAGE)), copy(track, "mdia", "hdlr"), information);
        return Bytes.concat(
                FILE_TYPE, box("mdat", media), box("moov", movieHeader, box("trak", copy(track, "tkhd"), mdia)));
    }

    private static byte[] sampleTable(Track track, int first, int last) {
        int count = last - first + 1;
        int[] keys = IntStream.rangeClosed(first, last)
                .filter(track.keyFrames::get)
                .map(sample -> sample - first + 1)
                .toArray();
        int[] composition = Arrays.copyOfRange(track.compositionOffsets, first, last + 1);
        boolean isReordered = IntStream.of(composition).anyMatch(offset -> offset != 0);
        int version = IntStream.of(composition).anyMatch(offset -> offset < 0) ? 1 : 0;
        return box(
                "stbl",
                copy(track, "mdia", "minf", "stbl", "stsd"),
                box("stts", words(0, count), runsOfOne(Arrays.copyOfRange(track.durations, first, last + 1))),
                isReordered ? box("ctts", words(version << 24, count), runsOfOne(composition)) : new byte[0],
                box("stss", words(0, keys.length), words(keys)),
                box("stsc", words(0, 1, 1, count, 1)),
                box("stsz", words(0, 0, count), words(Arrays.copyOfRange(track.sizes, first, last + 1))),
                box("stco", words(0, 1, FILE_TYPE.length + Boxes.HEADER_BYTES)));
    }

    private static byte[] runsOfOne(int[] values) {
        return words(
                IntStream.of(values).flatMap(value -> IntStream.of(1, value)).toArray());
    }

    private static byte[] copy(Track track, String... path) {
        ByteBuffer content = Boxes.contentOf(Boxes.require(track.box, path));
        byte[] bytes = new byte[content.remaining()];
        content.get(bytes);
        return box(path[path.length - 1], bytes);
    }

    private static byte[] words(int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(values.length * Integer.BYTES);
        bytes.asIntBuffer().put(values);
        return bytes.array();
    }

    private static byte[] box(String type, byte[]... contents) {
        int size = Boxes.HEADER_BYTES
                + Stream.of(contents).mapToInt(content -> content.length).sum();
        ByteBuffer box = ByteBuffer.allocate(size).putInt(size).put(type.getBytes(UTF_8));
        Stream.of(contents).forEach(box::put);
        return box.array();
    }
}
