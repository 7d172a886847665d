package io.sluice.reader.hdf5.internal.file;

import com.google.common.base.Suppliers;
import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.support.array.ElementBytes;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Parses the messages that say how a dataset is stored.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_dataobject_hdr_msg_layout">Data Layout Message</a>
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_dataobject_hdr_msg_fvmessage">Fill Value Message</a>
 */
final class DataLayoutMessage {
    private static final int COMPACT = 0;
    private static final int CONTIGUOUS = 1;
    private static final int CHUNKED = 2;
    private static final int VIRTUAL = 3;
    private static final int NEWEST_VERSION = 5;
    private static final int EDGES_ARE_RAW = 0x01;
    private static final int SINGLE_IS_FILTERED = 0x02;
    private static final int HAS_FILL_VALUE = 0x20;

    // Chunk indexing types.
    private static final int SINGLE_CHUNK = 1;
    private static final int IMPLICIT = 2;
    private static final int FIXED_ARRAY = 3;
    private static final int EXTENSIBLE_ARRAY = 4;
    private static final int BTREE_V2 = 5;

    private final FileBytes file;
    private final ObjectHeader header;
    private final Dataset dataset;
    private final Nesting nesting;
    private final Structure message;

    private DataLayoutMessage(FileBytes file, ObjectHeader header, Dataset dataset, Nesting nesting) {
        this.nesting = nesting;
        this.file = file;
        this.header = header;
        this.dataset = dataset;
        message = header.get(ObjectHeader.DATA_LAYOUT);
    }

    static boolean isVirtual(ObjectHeader header) {
        return header.find(ObjectHeader.DATA_LAYOUT)
                .filter(message -> message.u8() > 3 && message.u8() == VIRTUAL)
                .isPresent();
    }

    /** A virtual dataset in the shape that its sources now give it. What is wrong with those is told when it is used. */
    static Dataset grown(FileBytes file, ObjectHeader header, Dataset dataset, Nesting nesting) {
        if (!isVirtual(header) || !dataset.mayGrow()) {
            return dataset;
        }
        DataLayoutMessage layout = new DataLayoutMessage(file, header, dataset, nesting);
        layout.message.skip(2);
        try {
            VirtualSources sources = layout.sources();
            return dataset.reshaped(
                    sources.shape(dataset.shape()), grown -> sources.layoutOf(grown, layout.fillValue()));
        } catch (DataException e) {
            return dataset.reshaped(dataset.shape(), unreadable -> {
                throw e;
            });
        }
    }

    private VirtualSources sources() {
        return new VirtualSources(file, VirtualMapping.parseAll(file, message.address(), (int) message.u32()), nesting);
    }

    static DataLayout of(FileBytes file, ObjectHeader header, Dataset dataset, Nesting nesting) {
        if (header.has(ObjectHeader.EXTERNAL_FILES)) {
            throw Damage.unsupported("storage in external files");
        }
        return new DataLayoutMessage(file, header, dataset, nesting).parse();
    }

    private DataLayout parse() {
        int version = message.u8();
        if (version > NEWEST_VERSION) {
            throw Damage.unsupported("layout version " + version);
        }
        if (version < 3) {
            return parseOld();
        }
        int kind = message.u8();
        return switch (kind) {
            case COMPACT -> DataLayout.compact(message.take(message.u16()));
            case CONTIGUOUS -> contiguous(message.address(), message.length());
            case CHUNKED -> version == 3 ? inBTreeV1(message.u8(), message.address()) : chunked();
            case VIRTUAL -> sources().layoutOf(dataset, fillValue());
            default -> throw Damage.unsupported("layout " + kind);
        };
    }

    private DataLayout parseOld() {
        int axes = message.u8();
        int kind = message.u8();
        message.skip(5);
        return switch (kind) {
            case COMPACT ->
                DataLayout.compact(
                        message.take(message.skip((long) axes * Integer.BYTES).u32()));
            case CONTIGUOUS -> contiguous(message.address(), file.size());
            default -> inBTreeV1(axes, message.address());
        };
    }

    private DataLayout contiguous(long address, long size) {
        if (address == Structure.UNDEFINED) {
            byte[] fill = fillValue();
            return (from, to, target, workers) -> ElementBytes.fill(target, fill);
        }
        long rowBytes = LongMath.saturatedMultiply(
                dataset.rowElements(), dataset.datatype().size());
        if (LongMath.saturatedMultiply(dataset.rows(), rowBytes) > size) {
            throw Damage.of("its shape needs more than its " + size + " bytes");
        }
        return (from, to, target, workers) -> file.read(address + from * rowBytes, target, 0, target.length);
    }

    private DataLayout inBTreeV1(int axes, long address) {
        ChunkGrid grid = grid(axes, Integer.BYTES);
        return chunks(grid, address, () -> new ChunkBTreeV1(file, address, grid), false);
    }

    private DataLayout chunked() {
        int flags = message.u8();
        ChunkGrid grid = grid(message.u8(), message.u8());
        int kind = message.u8();
        boolean isFilteredSingle = kind == SINGLE_CHUNK && (flags & SINGLE_IS_FILTERED) != 0;
        long singleSize = isFilteredSingle ? message.length() : grid.chunkBytes();
        int singleMask = isFilteredSingle ? (int) message.u32() : 0;
        // The indexes repeat their parameters in their own headers.
        int parameterBytes = switch (kind) {
            case FIXED_ARRAY -> 1;
            case EXTENSIBLE_ARRAY -> 5;
            case BTREE_V2 -> 6;
            default -> 0;
        };
        long address = message.skip(parameterBytes).address();
        Supplier<ChunkIndex> index = () -> switch (kind) {
            case SINGLE_CHUNK ->
                place -> grid.ordinal(place, 0) == 0 ? new ChunkIndex.Entry(address, singleSize, singleMask) : null;
            case IMPLICIT ->
                place -> new ChunkIndex.Entry(
                        address + grid.ordinal(place, 0) * grid.chunkBytes(), grid.chunkBytes(), 0);
            case FIXED_ARRAY -> new FixedArray(file, address, grid);
            case EXTENSIBLE_ARRAY -> new ExtensibleArray(file, address, grid);
            case BTREE_V2 -> ChunkIndex.inTree(new BTreeV2(file, address), grid);
            default -> throw Damage.unsupported("chunk index " + kind);
        };
        return chunks(grid, address, index, (flags & EDGES_ARE_RAW) != 0);
    }

    /** The last of the stored axes is the size of an element. */
    private ChunkGrid grid(int axes, int width) {
        long[] shape = new long[axes - 1];
        Arrays.setAll(shape, axis -> message.unsigned(width));
        long elementSize = message.unsigned(width);
        if (shape.length != dataset.rank() || elementSize != dataset.datatype().size()) {
            throw Damage.of("its chunks do not match its shape or type");
        }
        return new ChunkGrid(dataset, shape, file.limits());
    }

    private DataLayout chunks(ChunkGrid grid, long address, Supplier<ChunkIndex> index, boolean edgesAreRaw) {
        FilterPipeline filters = FilterPipeline.of(header, grid.chunkBytes());
        ChunkIndex empty = place -> null;
        return new ChunkedLayout(
                file,
                grid,
                address == Structure.UNDEFINED ? () -> empty : Suppliers.memoize(index::get),
                filters,
                edgesAreRaw,
                fillValue());
    }

    private byte[] fillValue() {
        byte[] value = header.find(ObjectHeader.FILL_VALUE)
                .map(DataLayoutMessage::statedFillValue)
                .or(() -> header.find(ObjectHeader.OLD_FILL_VALUE).map(old -> old.bytes(old.u32())))
                .orElse(new byte[0]);
        if (value.length != 0 && value.length != dataset.datatype().size()) {
            throw Damage.of("its fill value does not match its type");
        }
        return value;
    }

    private static byte[] statedFillValue(Structure fill) {
        boolean isDefined = fill.u8() < 3 ? fill.skip(2).u8() != 0 : (fill.u8() & HAS_FILL_VALUE) != 0;
        return fill.bytes(isDefined ? Math.max(0, (int) fill.u32()) : 0);
    }
}
