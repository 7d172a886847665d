package io.sluice.support.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Says what a file that a reader cannot use looks like instead. */
public final class Signatures {
    private static final List<Map.Entry<String, String>> KNOWN = List.of(
            Map.entry("version https://git-lfs", "a Git LFS pointer, not the data; fetch that with `git lfs pull`"),
            Map.entry("PAR1\025", "a Parquet file; read it with the parquet reader"),
            Map.entry("\211HDF\r\n", "an HDF5 file; read it with the hdf5 reader"),
            Map.entry("\211MCAP", "an MCAP file; read it with the mcap reader"),
            Map.entry("#ROSBAG V", "a bag of ROS 1; read it with the mcap reader"),
            Map.entry("PK\003\004", "a zip archive or an Excel workbook; save a workbook as CSV"),
            Map.entry("\320\317\021\340", "an old Excel workbook; save it as CSV"),
            Map.entry("\037\213", "gzip data; unpack it"),
            Map.entry("(\265/\375", "zstd data; unpack it"),
            Map.entry("ARROW1\0", "an Arrow IPC file; read it with the arrow reader"),
            Map.entry("RRF2\0", "a Rerun recording; end its name in .rrd, and read it with the chunks command"),
            Map.entry("Obj\001", "an Avro file"),
            Map.entry("\223NUMPY", "a NumPy array"),
            Map.entry("SQLite format 3\0", "an SQLite database"),
            Map.entry("%PDF-", "a PDF document"),
            Map.entry("\211PNG", "a PNG image"),
            Map.entry("\377\330\377", "a JPEG image"),
            Map.entry("<!DOCTYPE html", "a web page, perhaps from a failed download"),
            Map.entry("<!doctype html", "a web page, perhaps from a failed download"),
            Map.entry("<html", "a web page, perhaps from a failed download"));

    /** A line with a tab is more likely a row whose first cell is JSON. */
    private static final Pattern JSON_OBJECT =
            Pattern.compile("\\uFEFF?\\s*+(\\[\\s*+)?\\{\\s*+\"[^\"\\t]*+\"\\s*+:[^\\t\\n]*+(\\n|\\z)");

    private Signatures() {}

    /** Whether a text starts with a JSON object, or an array of them, and so is not delimited text. */
    public static boolean startsLikeJson(String start) {
        return JSON_OBJECT.matcher(start).lookingAt();
    }

    /** A phrase to follow "it looks like", if the first bytes are those of a well-known kind of file. */
    public static Optional<String> describe(byte[] head) {
        String start = new String(head, 0, Math.min(head.length, 32), ISO_8859_1);
        return KNOWN.stream()
                .filter(known -> start.startsWith(known.getKey()))
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
