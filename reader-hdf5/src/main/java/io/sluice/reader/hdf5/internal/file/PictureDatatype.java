package io.sluice.reader.hdf5.internal.file;

import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.EncodedPictures;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cells of bytes that each hold a JPEG or PNG picture. A cell that holds none keeps all its bytes, and a blank one is null.
 *
 * @param sequences the cells' type if they are of variable length, and null if they are padded to the size
 */
public record PictureDatatype(int size, @Nullable Datatype sequences) implements Datatype {
    /** So many blank rows may come before the first picture. */
    private static final int MOST_PROBED_ROWS = 64;

    /** Whether the first of a dataset's cells that is not blank holds a whole picture. */
    public static boolean fills(Dataset dataset) {
        return cellsOf(dataset)
                .filter(cells -> mayStartWithPicture(dataset, cells) && holdsPictures(cells))
                .isPresent();
    }

    /** The dataset with a picture for each cell, if it is one of cells of bytes. */
    public static Optional<Dataset> cellsOf(Dataset dataset) {
        Datatype stored = dataset.datatype();
        if (stored instanceof VariableLengthDatatype lists && isByte(lists.element())) {
            Datatype bytes = new VariableLengthDatatype(lists.file(), lists.element(), /* isText= */ true);
            return Optional.of(dataset.as(new PictureDatatype(stored.size(), bytes)));
        }
        int rank = dataset.rank();
        long size = stored.size();
        // OpenCV's encoder gives N by 1 bytes.
        while (isByte(stored) && size == 1 && rank > 0) {
            size = dataset.length(--rank);
        }
        boolean isBytes = isByte(stored)
                || stored instanceof StringDatatype
                || (stored instanceof AtomicDatatype opaque && opaque.type().kind() == Kind.FIXED_BINARY)
                || (stored instanceof ArrayDatatype array && isByte(array.element()));
        return isBytes && size >= EncodedPictures.SHORTEST && size <= Integer.MAX_VALUE
                ? Optional.of(dataset.joined(rank, new PictureDatatype((int) size, null)))
                : Optional.empty();
    }

    private static boolean isByte(Datatype datatype) {
        return datatype instanceof AtomicDatatype number && number.size() == 1;
    }

    /** A dataset that would be one picture is not read whole just to find that it is none. */
    private static boolean mayStartWithPicture(Dataset dataset, Dataset cells) {
        if (cells.rank() > 0 || dataset.rank() == 0) {
            return true;
        }
        byte[] start =
                dataset.read(0, EncodedPictures.SHORTEST, Workers.inline()).bytes();
        return EncodedPictures.hasSignature(start, 0, start.length);
    }

    private static boolean holdsPictures(Dataset cells) {
        for (long row = 0; row < Math.min(cells.rows(), MOST_PROBED_ROWS); row++) {
            FlatBytesColumn found =
                    (FlatBytesColumn) cells.datatype().decode(cells.read(row, row + 1, Workers.inline()));
            for (int cell = 0; cell < found.size(); cell++) {
                if (!found.isNull(cell)) {
                    return EncodedPictures.startsWithOne(
                            found.data(), found.start(cell), found.end(cell) - found.start(cell));
                }
            }
        }
        return false;
    }

    @Override
    public Type type() {
        return Type.BINARY;
    }

    @Override
    public boolean isVariable() {
        return sequences != null;
    }

    @Override
    public long variableBytes(Elements elements) {
        return sequences == null ? 0 : sequences.variableBytes(elements);
    }

    @Override
    public Column decode(Elements elements) {
        int count = elements.count();
        int[] offsets = new int[count + 1];
        byte[] bytes;
        if (sequences == null) {
            bytes = elements.packed(size);
            for (int i = 0; i < count; i++) {
                int length = isBlank(bytes, i * size) ? 0 : EncodedPictures.unpaddedLength(bytes, i * size, size);
                System.arraycopy(bytes, i * size, bytes, offsets[i], length);
                offsets[i + 1] = offsets[i] + length;
            }
        } else {
            FlatBytesColumn cells = (FlatBytesColumn) sequences.decode(elements);
            bytes = cells.data();
            Arrays.setAll(offsets, i -> i == 0 ? 0 : cells.end(i - 1));
        }
        Bits present = Bits.of(count, i -> offsets[i + 1] > offsets[i]);
        return new FlatBytesColumn(Type.BINARY, count, present.count() == count ? null : present, offsets, bytes);
    }

    private boolean isBlank(byte[] bytes, int start) {
        return bytes[start] == 0 && Arrays.equals(bytes, start, start + size - 1, bytes, start + 1, start + size);
    }
}
