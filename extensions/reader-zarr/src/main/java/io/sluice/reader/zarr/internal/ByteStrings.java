package io.sluice.reader.zarr.internal;

import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.ListColumn;
import io.sluice.reader.zarr.internal.array.SharedWork;
import io.sluice.reader.zarr.internal.array.ZarrArray;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.Utf8;
import java.util.stream.IntStream;

/** NumPy's byte strings are text if all that will be read are UTF-8, which no metadata tells. */
final class ByteStrings {
    private static final long STEP_BYTES = 4 << 20;

    private ByteStrings() {}

    /** Whether an array holds byte strings, and its rows up to an end are text. */
    static boolean areText(ZarrArray array, long end) {
        if (!array.holdsByteStrings() || !array.isReadable()) {
            return false;
        }
        long step = Math.max(1, STEP_BYTES / array.rowBytes());
        SharedWork own = new SharedWork();
        for (long from = 0; from < end; from += step) {
            if (!isUtf8(array.read(from, Math.min(end, from + step), Workers.inline(), own))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isUtf8(Column column) {
        if (column instanceof ListColumn lists) {
            return isUtf8(lists.elements());
        }
        BytesColumn strings = (BytesColumn) column;
        return IntStream.range(0, strings.size())
                .allMatch(i -> Utf8.firstInvalid(strings.data(), strings.start(i), strings.end(i)) < 0);
    }
}
