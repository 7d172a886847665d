package io.sluice.reader.hf.internal;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The formats of a split's files, told by their suffixes as the {@code datasets} library tells them. */
enum DataFormat {
    PARQUET("parquet geoparquet gpq"),
    ARROW("arrow"),
    JSON("jsonl json ndjson"),
    CSV("csv tsv"),
    WEBDATASET("tar"),

    /** Text, archives and folders of media, whose rows only that library makes. */
    OTHER("3g2 3gp aiff apng asf au avi avr blp bmp bufr bw caf conll conllu cur dcx dds dib emf eps eval f4v fit"
            + " fits flac flc fli flv ftc ftu gbr gif glb grib h5 hdf5 htk icb icns ico iim im ircam j2c j2k jfif jp2"
            + " jpc jpe jpeg jpf jpg jpx lance m4v mat4 mat5 mkv mov mp3 mp4 mpc2k mpeg mpg msp mxf nii nist nut ogg"
            + " ogm opus paf pbm pcd pcx pdf pgm ply png pnm ppm ps psd pvf pxr ras raw rf64 rgb rgba sd2 sds sgi stl"
            + " svx tga tif tiff tsfile txt vda voc vst w64 wav wavex webm webp wma wmf wmv wve xbm xi xml xpm zip");

    /** Among equally common suffixes, a later one of these wins. */
    private static final List<String> PREFERRED = List.of("csv", "json", "jsonl", "arrow", "lance", "parquet");

    /** These describe the media beside them, if there are any. */
    private static final Set<String> METADATA = Set.of("metadata.csv", "metadata.jsonl", "metadata.parquet");

    @SuppressWarnings("ImmutableEnumChecker") // Set.copyOf is immutable.
    private final Set<String> suffixes;

    DataFormat(String suffixes) {
        this.suffixes = Set.copyOf(Splitter.on(' ').splitToList(suffixes));
    }

    /** Whether the library makes other columns of the files than Sluice's reader does, if that reads them at all. */
    boolean prefersConversion() {
        return this == WEBDATASET || this == OTHER;
    }

    boolean statesTypes() {
        return this == PARQUET || this == ARROW;
    }

    private static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static List<String> suffixesOf(String path) {
        List<String> parts = Splitter.on('.').splitToList(nameOf(path).toLowerCase(Locale.ROOT));
        return parts.subList(1, parts.size());
    }

    static boolean isData(String path) {
        return suffixesOf(path).stream().anyMatch(DataFormat::isKnown);
    }

    private static boolean isKnown(String suffix) {
        return OTHER.suffixes.contains(suffix) || ofSuffix(suffix) != OTHER;
    }

    private static DataFormat ofSuffix(String suffix) {
        for (DataFormat format : values()) {
            if (format.suffixes.contains(suffix)) {
                return format;
            }
        }
        return OTHER;
    }

    /** The format of the commonest suffix. */
    static DataFormat of(List<String> paths) {
        List<String> data =
                paths.stream().filter(path -> !METADATA.contains(nameOf(path))).toList();
        Multiset<String> counts = HashMultiset.create();
        for (String path : data.isEmpty() ? paths : data) {
            List<String> known =
                    suffixesOf(path).stream().filter(DataFormat::isKnown).toList();
            // A name such as a.tsv.zip tells what the archive holds.
            known.stream()
                    .filter(suffix -> known.size() == 1 || !suffix.equals("zip"))
                    .forEach(counts::add);
        }
        return counts.elementSet().stream()
                .max(Comparator.<String>comparingInt(counts::count)
                        .thenComparingInt(PREFERRED::indexOf)
                        .thenComparing(Comparator.naturalOrder()))
                .map(DataFormat::ofSuffix)
                .orElse(OTHER);
    }

    /** An archive whose name does not say what it holds is taken to hold more of the same. */
    boolean holds(String path) {
        List<String> known =
                suffixesOf(path).stream().filter(DataFormat::isKnown).toList();
        return known.stream().anyMatch(suffixes::contains) || known.equals(List.of("zip"));
    }
}
