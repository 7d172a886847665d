package io.sluice.reader.hdf5.internal.file;

import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * The members of a group in the oldest format: a version 1 B-tree over nodes of entries, with the names in a heap.
 * jhdf's reader of these mixes up the sizes of addresses and lengths, which a file sets separately.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsec_fmt3_infra_symboltable">Symbol Table Nodes</a>
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsec_fmt3_infra_localheap">Local Heaps</a>
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_infra_btrees_v1">Version 1 B-trees</a>
 */
final class SymbolTable {
    private static final int PREFIX_BYTES = 8;
    private static final int KIND_AND_CACHE_BYTES = 24;
    private static final int SOFT_ENTRY = 2;

    private final FileBytes file;
    private final Structure names;
    private final BiConsumer<String, Link> members;
    private final Set<Long> visited = new HashSet<>();

    private SymbolTable(FileBytes file, long heapAddress, BiConsumer<String, Link> members) {
        this.file = file;
        this.members = members;
        Structure heap = file.at(heapAddress, PREFIX_BYTES + 2L * file.lengthBytes() + file.addressBytes());
        long size = heap.expect("HEAP").skip(4).length();
        names = file.at(heap.skip(file.lengthBytes()).address(), size);
    }

    static void forEachMember(FileBytes file, Structure message, BiConsumer<String, Link> members) {
        long treeAddress = message.address();
        new SymbolTable(file, message.address(), members).walk(treeAddress);
    }

    /** The address of the header that a lone entry, such as the root's, points to. */
    static long targetOfEntry(FileBytes file, long address) {
        return file.at(address + file.lengthBytes(), file.addressBytes()).address();
    }

    private void walk(long address) {
        Structure prefix = prefixAt(address, "TREE").skip(1);
        int level = prefix.u8();
        long childBytes = (long) file.lengthBytes() + file.addressBytes();
        Structure children = file.at(address + PREFIX_BYTES + 2L * file.addressBytes(), prefix.u16() * childBytes);
        while (children.remaining() > 0) {
            long child = children.skip(file.lengthBytes()).address();
            if (level > 0) {
                walk(child);
            } else {
                addEntries(child);
            }
        }
    }

    private void addEntries(long address) {
        int count = prefixAt(address, "SNOD").skip(2).u16();
        long entryBytes = (long) file.lengthBytes() + file.addressBytes() + KIND_AND_CACHE_BYTES;
        Structure entries = file.at(address + PREFIX_BYTES, count * entryBytes);
        for (int i = 0; i < count; i++) {
            Structure entry = entries.take(entryBytes);
            String name = nameAt(entry.length());
            long header = entry.address();
            boolean isSoft = entry.u32() == SOFT_ENTRY;
            members.accept(name, isSoft ? new Link.Soft(nameAt(entry.skip(4).u32())) : new Link.Hard(header));
        }
    }

    private Structure prefixAt(long address, String signature) {
        if (!visited.add(address)) {
            throw Damage.of("the index of its members runs in a circle");
        }
        return file.at(address, PREFIX_BYTES).expect(signature);
    }

    private String nameAt(long offset) {
        return names.fresh().skip(offset).terminatedName(1);
    }
}
