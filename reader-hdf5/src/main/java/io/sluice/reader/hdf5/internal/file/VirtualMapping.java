package io.sluice.reader.hdf5.internal.file;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One entry of a virtual dataset: where some of its elements come from.
 *
 * @param fileName {@code .} for the virtual dataset's own file
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsec_fmt3_infra_globalheapvds">Global Heap Block for Virtual Datasets</a>
 */
record VirtualMapping(String fileName, String datasetName, StoredSelection source, StoredSelection target) {
    static final String SAME_FILE = ".";

    private static final int SHARES_FILE_NAME = 0x01;
    private static final int SHARES_DATASET_NAME = 0x02;
    private static final int IS_IN_SAME_FILE = 0x04;
    private static final Pattern ESCAPE = Pattern.compile("%[b%]");

    static List<VirtualMapping> parseAll(FileBytes file, long heapAddress, int index) {
        if (heapAddress == Structure.UNDEFINED) {
            return List.of();
        }
        Structure stored = new GlobalHeap(file, heapAddress).object(index);
        byte[] bytes = stored.bytes(stored.remaining() - Structure.CHECKSUM_BYTES);
        FileBytes.verify(bytes, (int) stored.u32(), heapAddress);
        Structure block = file.wrap(bytes);
        int version = block.u8();
        if (version > 1) {
            throw Damage.unsupported("version " + version + " of virtual datasets");
        }
        List<VirtualMapping> mappings = new ArrayList<>();
        for (long left = block.length(); left > 0; left--) {
            int flags = version == 0 ? 0 : block.u8();
            String fileName = (flags & IS_IN_SAME_FILE) != 0
                    ? SAME_FILE
                    : (flags & SHARES_FILE_NAME) != 0
                            ? mappings.get((int) block.length()).fileName()
                            : block.terminatedName(1);
            String datasetName = (flags & SHARES_DATASET_NAME) != 0
                    ? mappings.get((int) block.length()).datasetName()
                    : block.terminatedName(1);
            mappings.add(new VirtualMapping(
                    fileName, datasetName, StoredSelection.parse(block), StoredSelection.parse(block)));
        }
        return mappings;
    }

    /** Whether it stands for a series of sources, with {@code %b} for their numbers. */
    boolean isNumbered() {
        return !spell(0).equals(spell(1));
    }

    /** The names of the file and the dataset, for one source of a series. */
    List<String> spell(long number) {
        return Stream.of(fileName, datasetName)
                .map(name ->
                        ESCAPE.matcher(name).replaceAll(escape -> escape.group().equals("%b") ? "" + number : "%"))
                .toList();
    }
}
