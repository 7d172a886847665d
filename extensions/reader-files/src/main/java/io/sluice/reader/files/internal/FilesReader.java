package io.sluice.reader.files.internal;

import io.sluice.Option;
import io.sluice.reader.files.FilesOptions;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import java.util.List;

/** Reads any files, a row for each. */
public final class FilesReader extends AbstractReader {
    public FilesReader() {
        super("files", "Any files, a row for each: path, size and content", List.of());
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                FilesOptions.SIZE_COLUMN,
                FilesOptions.CONTENT_COLUMN,
                FilesOptions.ENCODING,
                FilesOptions.DECODE_FN,
                FilesOptions.MAX_IN_FLIGHT);
    }

    @Override
    public Source open(ReadRequest request) {
        FileColumns columns = FileColumns.of(request);
        return new RowPerFile(columns.schema(), request.packFiles(), files -> new FileRows(columns, files));
    }
}
