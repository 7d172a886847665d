package io.sluice.reader.files.internal;

import io.sluice.Option;
import io.sluice.reader.files.VideosOptions;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import java.util.List;

/** Reads video files, a row for each, and decodes none of their pixels. */
public final class VideosReader extends AbstractReader {
    public VideosReader() {
        super(
                "videos",
                "Video files, a row for each: path, size and what the header says",
                List.of(
                        ".mp4", ".mov", ".mkv", ".webm", ".avi", ".m4v", ".mpg", ".mpeg", ".mts", ".m2ts", ".ogv",
                        ".flv", ".wmv", ".3gp"));
    }

    @Override
    public List<Option<?>> options() {
        return List.of(VideosOptions.SIZE_COLUMN, VideosOptions.PROBE, VideosOptions.MAX_IN_FLIGHT);
    }

    @Override
    public Source open(ReadRequest request) {
        VideoColumns columns = VideoColumns.of(request);
        return new RowPerFile(columns.schema(), request.packFiles(), files -> new VideoRows(columns, files));
    }
}
