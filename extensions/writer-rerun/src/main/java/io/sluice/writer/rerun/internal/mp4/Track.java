package io.sluice.writer.rerun.internal.mp4;

import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Where each picture of an MP4's first video track lies, and when it is shown. Samples are numbered from 0 in decoding order.
 *
 * @see <a href="https://www.iso.org/standard/83102.html">ISO/IEC 14496-12, 8.5 to 8.7, Sample tables</a>
 */
public final class Track {
    private static final Set<String> FIRST_BOXES = Set.of("ftyp", "moov", "mdat", "free", "skip", "wide");

    /** A day and a half at 30 pictures a second. */
    private static final int MOST_SAMPLES = 1 << 22;

    final ByteBuffer box;
    final long timescale;
    final int[] sizes;
    final int[] durations;
    final int[] compositionOffsets;
    final long[] offsets;
    final BitSet keyFrames = new BitSet();

    private final long[] shownAt;
    private final long[] bytesBefore;

    /** The samples that no edit hides, in the order in which they are shown. */
    private final int[] shown;

    private Track(ByteBuffer box, boolean isFragmented, long fileSize) {
        this.box = box;
        ByteBuffer header = Boxes.require(box, "mdia", "mdhd");
        timescale = Integer.toUnsignedLong(Boxes.fieldsOf(header).getInt(Boxes.isVersion1(header) ? 16 : 8));
        if (timescale == 0) {
            throw Boxes.corrupt("its timescale is 0");
        }
        ByteBuffer table = Boxes.require(box, "mdia", "minf", "stbl");
        boolean hasOneCoding = Boxes.fieldsOf(Boxes.require(table, "stsd")).getInt() == 1;
        sizes = Boxes.find(table, "stsz")
                .filter(unused -> hasOneCoding && !isFragmented)
                .map(stsz -> sizesIn(stsz, fileSize))
                .orElse(new int[0]);
        int count = sizes.length;
        durations = expand(Boxes.require(table, "stts"), count);
        compositionOffsets =
                Boxes.find(table, "ctts").map(ctts -> expand(ctts, count)).orElseGet(() -> new int[count]);
        offsets = offsetsIn(table, fileSize);
        Boxes.find(table, "stss").ifPresentOrElse(this::markKeyFrames, () -> keyFrames.set(0, count));
        shownAt = new long[count];
        bytesBefore = new long[count + 1];
        long clock = 0;
        for (int sample = 0; sample < count; sample++) {
            shownAt[sample] = clock + compositionOffsets[sample];
            clock += Integer.toUnsignedLong(durations[sample]);
            bytesBefore[sample + 1] = bytesBefore[sample] + sizes[sample];
        }
        if (bytesBefore[count] > fileSize) {
            throw Boxes.corrupt("its pictures are larger than the file");
        }
        long start = editStart();
        shown = IntStream.range(0, count)
                .filter(sample -> shownAt[sample] >= start)
                .boxed()
                .sorted(Comparator.comparingLong(sample -> shownAt[sample]))
                .mapToInt(sample -> sample)
                .toArray();
    }

    /** Empty if the file is of another format, or has no video. */
    public static Optional<Track> read(RandomAccess file) throws IOException {
        long size = file.size();
        try {
            for (long at = 0; at <= size - Boxes.HEADER_BYTES; ) {
                ByteBuffer header = ByteBuffer.wrap(file.read(at, (int) Math.min(2 * Boxes.HEADER_BYTES, size - at)));
                if (at == 0 && !FIRST_BOXES.contains(Boxes.typeOf(header))) {
                    return Optional.empty();
                }
                long length = Boxes.sizeOf(header, size - at);
                if (Boxes.typeOf(header).equals("moov")) {
                    ByteBuffer movie =
                            ByteBuffer.wrap(file.read(at, Limits.DEFAULT.checkCell(length, "the 'moov' box")));
                    return Boxes.all(movie, "trak").stream()
                            .filter(track -> Boxes.typeOf(Boxes.fieldsOf(Boxes.require(track, "mdia", "hdlr")))
                                    .equals("vide"))
                            .findFirst()
                            .map(track ->
                                    new Track(track, Boxes.find(movie, "mvex").isPresent(), size));
                }
                at += length;
            }
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw Boxes.corrupt("a box ends inside a field");
        }
        throw Boxes.corrupt("it ends without a 'moov' box");
    }

    private static int[] sizesIn(ByteBuffer stsz, long fileSize) {
        ByteBuffer fields = Boxes.fieldsOf(stsz);
        int common = fields.getInt();
        long count = Integer.toUnsignedLong(fields.getInt());
        if (count > Math.min(MOST_SAMPLES, fileSize)) {
            throw Boxes.corrupt("it claims " + count + " pictures");
        }
        int[] sizes = new int[(int) count];
        Arrays.setAll(sizes, sample -> common == 0 ? fields.getInt() : common);
        if (IntStream.of(sizes).anyMatch(size -> size < 0)) {
            throw Boxes.corrupt("a picture claims over 2 GiB");
        }
        return sizes;
    }

    /** A value for each sample, from runs of them. */
    private static int[] expand(ByteBuffer runs, int count) {
        ByteBuffer fields = Boxes.fieldsOf(runs).position(Integer.BYTES);
        int[] values = new int[count];
        for (int sample = 0; sample < count; ) {
            int end = (int) Math.min(count, sample + Integer.toUnsignedLong(fields.getInt()));
            Arrays.fill(values, sample, end, fields.getInt());
            sample = end;
        }
        return values;
    }

    private long[] offsetsIn(ByteBuffer table, long fileSize) {
        Optional<ByteBuffer> wide = Boxes.find(table, "co64");
        ByteBuffer chunks = Boxes.fieldsOf(wide.orElseGet(() -> Boxes.require(table, "stco")))
                .position(Integer.BYTES);
        ByteBuffer runs = Boxes.fieldsOf(Boxes.require(table, "stsc"));
        int runsLeft = runs.getInt();
        long[] starts = new long[sizes.length];
        int each = 0;
        for (int chunk = 1, sample = 0; sample < sizes.length; chunk++) {
            if (runsLeft > 0 && runs.getInt(runs.position()) <= chunk) {
                each = runs.getInt(runs.position() + Integer.BYTES);
                runs.position(runs.position() + 3 * Integer.BYTES);
                runsLeft--;
            }
            long at = wide.isPresent() ? chunks.getLong() : Integer.toUnsignedLong(chunks.getInt());
            for (int i = 0; i < each && sample < sizes.length; i++, sample++) {
                if (at < 0 || at > fileSize - sizes[sample]) {
                    throw Boxes.corrupt("picture " + (sample + 1) + " lies past the end");
                }
                starts[sample] = at;
                at += sizes[sample];
            }
        }
        return starts;
    }

    private void markKeyFrames(ByteBuffer stss) {
        ByteBuffer fields = Boxes.fieldsOf(stss);
        for (int left = fields.getInt(); left > 0; left--) {
            int number = fields.getInt();
            if (number >= 1 && number <= sizes.length) {
                keyFrames.set(number - 1);
            }
        }
    }

    /** Where the first edit that is no pause starts (8.6.6). */
    private long editStart() {
        for (ByteBuffer list : Boxes.find(box, "edts").flatMap(edits -> Boxes.find(edits, "elst")).stream()
                .toList()) {
            ByteBuffer fields = Boxes.fieldsOf(list);
            boolean isWide = Boxes.isVersion1(list);
            for (int left = fields.getInt(), at = Integer.BYTES; left > 0; left--, at += isWide ? 20 : 12) {
                long start = isWide ? fields.getLong(at + Long.BYTES) : fields.getInt(at + Integer.BYTES);
                if (start >= 0) {
                    return start;
                }
            }
        }
        return Long.MIN_VALUE;
    }

    /** Not if it is fragmented, or changes its coding on the way. */
    public boolean canBeCut() {
        return shown.length > 0;
    }

    /** The samples that are shown in the seconds [from, to) after the first, in that order. */
    public int[] shownIn(double from, double to) {
        int start = shownBefore(from);
        return Arrays.copyOfRange(shown, start, Math.max(start, shownBefore(to)));
    }

    /** As in decoding, a picture up to 1 ms and a quarter of a frame before a bound counts as on it. */
    private int shownBefore(double seconds) {
        double frame = (double) Integer.toUnsignedLong(durations[0]) / (double) timescale;
        double bound = (seconds - Math.min(0.001, frame / 4)) * (double) timescale;
        int low = 0;
        for (int high = shown.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if ((double) (shownAt[shown[middle]] - shownAt[shown[0]]) < bound) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The key frame from which a sample decodes. One that is shown before its key frame builds on the group before. */
    public int decodingStart(int sample) {
        int key = Math.max(0, keyFrames.previousSetBit(sample));
        return shownAt[sample] < shownAt[key] ? Math.max(0, keyFrames.previousSetBit(key - 1)) : key;
    }

    /** The size of the samples [first, last]. */
    public long bytesOf(int first, int last) {
        return bytesBefore[last + 1] - bytesBefore[first];
    }

    /** Which of the samples [first, last] is shown first. */
    public int earliestOf(int first, int last) {
        return IntStream.rangeClosed(first, last)
                .boxed()
                .min(Comparator.comparingLong(sample -> shownAt[sample]))
                .orElseThrow();
    }

    /** Rounded up, so that it is never before a picture. */
    public long nanosBetween(int earlier, int later) {
        return (long) Math.ceil((double) (shownAt[later] - shownAt[earlier]) * 1e9 / (double) timescale);
    }
}
