package io.sluice.support.bytes;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the last part of a file's name promises. A suffix here is in lower case, and has no dot. */
public final class Suffixes {
    /** A number, a version such as {@code v2}, and Spark's counter {@code c000} name no format. */
    private static final Pattern SUFFIX = Pattern.compile("[^/]\\.((?![cv]\\d+$)[a-z][a-z0-9]{0,11}|7z)$");

    private static final Set<String> DATA = words("parquet pq parq csv tsv json jsonl ndjson jsonlines orc avro arrow"
            + " arrows feather ipc xls xlsx xlsm ods h5 hdf5 hdf nc mat zarr lance vortex mcap bag db3 rrd tfrecord"
            + " tfrecords tfrec npy npz pkl pickle sqlite duckdb db dta sav sas7bdat rds tar tgz");
    private static final Set<String> CODECS =
            words("gz gzip bgz bz2 xz zst zstd zip 7z lz4 lzo snappy sz br brotli deflate zlib");
    private static final Set<String> MEDIA =
            words("jpg jpeg png gif bmp tif tiff webp svg wav flac mp3 ogg mp4 mov m4v mkv"
                    + " webm avi pdf doc docx html htm xml yaml yml md");
    private static final Set<String> SUPPORT =
            words("rst py ipynb sh r sql toml ini cfg conf log lock crc md5 sha1 sha256"
                    + " sha512 sig asc dvc idx index bib cff");

    private Suffixes() {}

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }

    /** The suffix of a file or folder, or the empty text if it has none. */
    public static String of(String path) {
        String name = path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
        Matcher suffix =
                SUFFIX.matcher(name.substring(name.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT));
        return suffix.find() ? suffix.group(1) : "";
    }

    /** Whether it is that of tables, arrays or recordings, with or without a reader here. */
    public static boolean isData(String suffix) {
        return DATA.contains(suffix);
    }

    public static boolean isCodec(String suffix) {
        return CODECS.contains(suffix);
    }

    /** Whether it is that of media, documents, code or checksums, which lie beside tables and hold no rows. */
    public static boolean holdsNoRows(String suffix) {
        return MEDIA.contains(suffix) || SUPPORT.contains(suffix);
    }

    /**
     * Why an output may not have this name, if it is that of another well-known format.
     *
     * @param extensions the endings that suit what is written, such as {@code .parquet}
     */
    public static Optional<String> misnamed(String output, String format, List<String> extensions) {
        String suffix = of(output);
        boolean isKnown = isData(suffix) || isCodec(suffix) || MEDIA.contains(suffix);
        if (!isKnown || extensions.contains("." + suffix)) {
            return Optional.empty();
        }
        return Optional.of("would hold " + format + ", which is not what ." + suffix + " means; "
                + (output.endsWith("/") ? "name the folder without that" : "end the name in " + extensions.get(0)));
    }
}
