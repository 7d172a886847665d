package io.sluice.support.mp4;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a file's first video track. Of the media data it reads only the headers, which show whether the file is cut.
 *
 * <p>See <a href="https://www.iso.org/standard/83102.html">ISO/IEC 14496-12, 8.2 to 8.4, Movie, track and media structure</a>.
 */
public final class Mp4 {
    private static final List<String> EXTENSIONS = List.of(".mp4", ".mov", ".m4v");
    private static final List<String> MATROSKA_AND_AVI_SIGNATURES = List.of("\032E\337\243", "RIFF");
    /** Old QuickTime files have no {@code ftyp}. */
    private static final Set<String> FIRST_BOXES = Set.of("ftyp", "moov", "mdat", "free", "skip", "wide", "pnot");

    private Mp4() {}

    public static Probe probe(Input input, Limits limits) throws IOException {
        try (RandomAccess file = input.openRandom()) {
            return probe(file, input.name(), limits, /* times= */ null);
        }
    }

    /** The same for an open file. If there are {@code times}, it adds when each frame is shown. */
    public static Probe probe(RandomAccess file, String name, Limits limits, @Nullable FrameTimes times)
            throws IOException {
        String head = new String(file.read(0, (int) Math.min(file.size(), Box.HEADER_BYTES)), ISO_8859_1);
        if (head.length() == Box.HEADER_BYTES && FIRST_BOXES.contains(head.substring(Integer.BYTES))) {
            return probe(Box.root(file, limits), times);
        }
        boolean isOtherContainer = MATROSKA_AND_AVI_SIGNATURES.stream().anyMatch(head::startsWith);
        if (!isOtherContainer && EXTENSIONS.stream().anyMatch(name.toLowerCase(Locale.ROOT)::endsWith)) {
            throw Box.corruptAt(0, "expected the 'ftyp' box of an MP4 or MOV file");
        }
        return Probe.unknown("it is not an MP4 or MOV file");
    }

    private static Probe probe(Box root, @Nullable FrameTimes times) throws IOException {
        Box movie = null;
        List<Box> fragments = new ArrayList<>();
        boolean hasMedia = false;
        for (Box box = root.first(); box != null; box = root.after(box)) {
            if (box.is("moov") && movie == null) {
                movie = box;
            } else if (box.is("moof")) {
                fragments.add(box);
                hasMedia = false;
            } else if (box.is("mdat")) {
                hasMedia = true;
            }
        }
        if (movie == null) {
            throw Box.corruptAt(root.end(), "the file ends without a 'moov' box");
        }
        if (!hasMedia) {
            throw Box.corruptAt(root.end(), "the file ends without the 'mdat' box that holds its frames");
        }
        Box track = videoTrack(movie);
        if (track == null) {
            return Probe.unknown("its header lists no video track");
        }
        List<String> warnings = new ArrayList<>();
        Box samples = track.require("mdia").require("minf").require("stbl");
        Probe.Coding coding = SampleDescriptions.read(samples.require("stsd"), warnings);
        try {
            return new Probe(
                    coding, timeline(movie, track, samples, fragments, times).timing(warnings), warnings);
        } catch (ArithmeticException e) {
            throw track.corrupt("has times that pass 64 bits");
        }
    }

    private static @Nullable Box videoTrack(Box movie) throws IOException {
        for (Box box = movie.first(); box != null; box = movie.after(box)) {
            if (box.is("trak")) {
                Fields handler = box.require("mdia").require("hdlr").fields().versioned();
                handler.skip(Integer.BYTES);
                if (handler.code().equals("vide")) {
                    return box;
                }
            }
        }
        return null;
    }

    private static Timeline timeline(Box movie, Box track, Box samples, List<Box> fragments, @Nullable FrameTimes times)
            throws IOException {
        long timescale = timescale(track.require("mdia").require("mdhd"));
        Timeline timeline =
                new Timeline(timescale, Edit.listOf(track, timescale(movie.require("mvhd")), timescale), times);
        SampleTable.addTo(timeline, samples);
        if (!fragments.isEmpty()) {
            Fragments.addTo(timeline, movie, track, fragments);
        }
        return timeline;
    }

    /** The ticks per second in the header of a movie (8.2.2) or of media (8.4.2). */
    private static long timescale(Box header) throws IOException {
        long timescale = header.fields().versioned().afterDates().uint32();
        if (timescale == 0) {
            throw header.corrupt("has a timescale of 0");
        }
        return timescale;
    }
}
