package io.sluice.reader.hdf5.internal.file;

import io.sluice.spi.Messages;
import java.util.HashMap;
import java.util.Map;

/**
 * Lists a group, in whichever of three ways it is stored.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_dataobject_hdr_msg_link">Link Message</a>
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsubsec_fmt3_dataobject_hdr_msg_linkinfo">Link Info Message</a>
 */
final class Links {
    private static final int HAS_CREATION_ORDER = 0x04;
    private static final int HAS_KIND = 0x08;
    private static final int HAS_CHARSET = 0x10;
    private static final int EXTERNAL = 64;
    private static final int HASH_BYTES = 4;

    private Links() {}

    static Map<String, Link> of(FileBytes file, ObjectHeader group) {
        Map<String, Link> links = new HashMap<>();
        group.find(ObjectHeader.SYMBOL_TABLE)
                .ifPresent(table -> SymbolTable.forEachMember(file, table, (name, link) -> put(name, link, links)));
        group.find(ObjectHeader.LINK_INFO).ifPresent(info -> addIndexed(file, info, links));
        group.all(ObjectHeader.LINK).forEach(message -> add(message, links));
        return links;
    }

    private static void addIndexed(FileBytes file, Structure info, Map<String, Link> links) {
        boolean tracksOrder = (info.skip(1).u8() & 1) != 0;
        long heapAddress = info.skip(tracksOrder ? Long.BYTES : 0).address();
        if (heapAddress != Structure.UNDEFINED) {
            FractalHeap heap = new FractalHeap(file, heapAddress);
            new BTreeV2(file, info.address())
                    .records()
                    .forEach(entry -> add(heap.object(entry.skip(HASH_BYTES)), links));
        }
    }

    private static void add(Structure message, Map<String, Link> links) {
        int flags = message.skip(1).u8();
        int kind = (flags & HAS_KIND) != 0 ? message.u8() : 0;
        message.skip((flags & HAS_CREATION_ORDER) != 0 ? Long.BYTES : 0).skip((flags & HAS_CHARSET) != 0 ? 1 : 0);
        String name = message.name(message.unsigned(1 << (flags & 3)));
        Link link = switch (kind) {
            case 0 -> new Link.Hard(message.address());
            case 1 -> new Link.Soft(message.name(message.u16()));
            case EXTERNAL -> new Link.External(message.skip(3).terminatedName(1), message.terminatedName(1));
            default -> new Link.Custom();
        };
        put(name, link, links);
    }

    private static void put(String name, Link link, Map<String, Link> links) {
        if (name.isEmpty() || name.contains("/")) {
            throw Damage.of("a member is named " + Messages.quote(name));
        }
        if (links.put(name, link) != null) {
            throw Damage.of("two members are named " + Messages.quote(name));
        }
    }
}
