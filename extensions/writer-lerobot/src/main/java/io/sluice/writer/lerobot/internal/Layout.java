package io.sluice.writer.lerobot.internal;

import java.util.Locale;
import java.util.regex.Pattern;

/** Where a dataset's files are, and what its own columns are called. */
final class Layout {
    static final int FILES_IN_CHUNK = 1000;
    static final String DATA_PATH = "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet";
    static final String VIDEO_PATH = "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4";

    static final String TIMESTAMP = "timestamp";
    static final String TASK = "task";
    /** The source's times, if they say more than the frames' places do. */
    static final String SOURCE_TIMESTAMP = "source_timestamp";

    private static final String CHUNK = "chunk-\\d+/";
    private static final Pattern OWN = Pattern.compile("(\\w+/)?(meta/(info\\.json|stats\\.json|tasks\\.parquet)?"
            + "|(data|meta/episodes)/(" + CHUNK + "(file-\\d+\\.parquet)?)?"
            + "|videos/([^/]+/(" + CHUNK + "(file-\\d+\\.mp4)?)?)?)?");

    private Layout() {}

    static String tableFile(String folder, int number) {
        return String.format(
                Locale.ROOT,
                "%s/chunk-%03d/file-%03d.parquet",
                folder,
                number / FILES_IN_CHUNK,
                number % FILES_IN_CHUNK);
    }

    /** Whether a dataset, or a folder of splits, has such a path. That of a folder ends in a slash. */
    static boolean isOwn(String path) {
        return OWN.matcher(path).matches();
    }
}
