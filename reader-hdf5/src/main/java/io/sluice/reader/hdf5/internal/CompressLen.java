package io.sluice.reader.hdf5.internal;

import io.sluice.reader.hdf5.internal.file.Dataset;
import io.sluice.reader.hdf5.internal.file.Node;
import java.util.Optional;

/** ALOHA keeps the lengths of its pictures with time as the second axis, which would not fit in a table of frames. */
final class CompressLen {
    private CompressLen() {}

    /** If this is such a dataset, it with a row for each frame. */
    static Optional<Dataset> byFrame(Node node, Dataset dataset) {
        boolean isByCamera = node.path().endsWith("/compress_len")
                && dataset.rank() == 2
                && dataset.length(0) != dataset.length(1)
                && node.parent()
                        .flatMap(parent -> Members.selected(parent, "action"))
                        .filter(action -> action.isDataset() && action.stored().rows() == dataset.length(1))
                        .isPresent();
        return isByCamera ? Optional.of(dataset.transposed()) : Optional.empty();
    }
}
