package io.sluice.webdataset.internal;

import io.sluice.data.Field;
import io.sluice.data.Type;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What the name of a member says. The conventions are those of the {@code webdataset} and {@code datasets} libraries. */
final class Names {
    static final String KEY = "__key__";

    private static final Set<String> TEXT = Set.of("txt", "text", "transcript");
    private static final Set<String> JSON = Set.of("json", "jsn");
    private static final Set<String> INTEGER = Set.of("cls", "cls2", "index", "inx");

    /** The libraries parse it as an integer, but an id may as well have letters or leading zeros. */
    private static final String ID = "id";

    private static final Map<String, Set<String>> ASSETS = Map.of(
            "image",
                    Set.of(
                            "jpg", "jpeg", "png", "webp", "gif", "bmp", "tif", "tiff", "ppm", "pgm", "pbm", "jp2",
                            "avif"),
            "audio", Set.of("wav", "flac", "mp3", "ogg", "opus", "m4a", "aiff"),
            "video", Set.of("mp4", "mkv", "webm", "mov", "avi", "mpg", "mpeg"),
            "pdf", Set.of("pdf"));

    private static final Pattern METADATA = Pattern.compile("(?s)(\\./)?(__[^/]*__|__MACOSX)(/.*)?");
    private static final Pattern NOTE = Pattern.compile("(?i)readme|licen[cs]e|notice|copying|\\w+sums");

    private Names() {}

    static String baseOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The place of the dot between key and suffix, which is the first of the base name, or -1. */
    static int dotIn(String path) {
        int dot = path.indexOf('.', path.lastIndexOf('/') + 1);
        return dot == path.length() - 1 ? -1 : dot;
    }

    /** Whether a member says something about the others: a hidden file such as macOS's {@code ._a.jpg}, or a note. */
    static boolean isMetadata(String path) {
        String base = baseOf(path);
        return base.startsWith(".")
                || (path.contains("__") && METADATA.matcher(path).matches())
                || (base.indexOf('.') < 0 && NOTE.matcher(base).matches());
    }

    private static String extensionOf(String suffix) {
        return suffix.substring(suffix.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }

    static boolean promisesJson(String suffix) {
        return JSON.contains(extensionOf(suffix));
    }

    static boolean promisesInteger(String suffix) {
        return INTEGER.contains(extensionOf(suffix)) || extensionOf(suffix).equals(ID);
    }

    /** The type of a column that its shard says nothing more about. */
    static Type typeOf(String column) {
        String extension = extensionOf(column);
        if (column.equals(KEY) || TEXT.contains(extension) || JSON.contains(extension) || extension.equals(ID)) {
            return Type.STRING;
        }
        return INTEGER.contains(extension) ? Type.INT64 : Type.BINARY;
    }

    static Field fieldOf(String column, Type type) {
        Field field = Field.of(column, type);
        return ASSETS.entrySet().stream()
                .filter(asset -> type.equals(Type.BINARY) && asset.getValue().contains(extensionOf(column)))
                .findFirst()
                .map(asset -> field.withMetadata(Field.ASSET, asset.getKey()))
                .orElse(field);
    }
}
