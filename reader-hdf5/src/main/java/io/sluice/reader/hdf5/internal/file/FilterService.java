package io.sluice.reader.hdf5.internal.file;

import static java.util.Objects.requireNonNullElse;

import io.jhdf.exceptions.HdfFilterException;
import io.jhdf.filter.FilterManager;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.util.List;

/** jhdf's filters, and those that it finds on the class path. They are loaded when a dataset first needs one. */
final class FilterService {
    private static final int SZIP = 4;

    private FilterService() {}

    /** Many filters follow their name with a web address. */
    static String nameOf(FilterInfo filter) {
        String name = requireNonNullElse(filter.getName(), "").replaceFirst("(?s)[;:].*", "");
        return filter.getId() == SZIP ? "szip" : name.isBlank() ? Integer.toString(filter.getId()) : name;
    }

    private static String describe(FilterInfo filter) {
        return "the filter " + Messages.quote(nameOf(filter)) + " (id " + filter.getId() + ")";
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
