package io.sluice.reader.hdf5.internal.file;

import io.jhdf.exceptions.HdfFilterException;
import io.jhdf.filter.FilterManager;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.Map;

/** jhdf's filters, and those that it finds on the class path. They are loaded when a dataset first needs one. */
final class FilterService {
    private static final Map<Integer, String> LIBRARY_NAMES = Map.of(4, "szip", 5, "nbit", 6, "scaleoffset");

    private FilterService() {}

    static String describe(FilterInfo filter) {
        return "the filter " + Messages.quote(LIBRARY_NAMES.getOrDefault(filter.getId(), filter.getName())) + " (id "
                + filter.getId() + ")";
    }

    static void require(FilterInfo filter) {
        try {
            FilterManager.getPipeline(List.of(filter));
        } catch (HdfFilterException e) {
            throw new DataException(
                    describe(filter) + " is not supported; add a jar that provides it as an io.jhdf.filter.Filter", e);
        }
    }

    static byte[] decode(FilterInfo filter, byte[] encoded) {
        try {
            return FilterManager.getPipeline(List.of(filter)).decode(encoded);
        } catch (RuntimeException e) {
            throw new DataException(
                    describe(filter) + " cannot decode a chunk (" + Messages.printable(e.toString())
                            + "); the file may be corrupt",
                    e);
        }
    }
}
