package io.sluice.reader.hdf5.internal.file;

import io.sluice.DataException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * An object's messages, unparsed, so that one which cannot be read harms only those who need it.
 *
 * @see <a href="https://support.hdfgroup.org/documentation/hdf5/latest/_f_m_t3.html#subsec_fmt3_dataobject_hdr">Data Object Headers</a>
 */
final class ObjectHeader {
    static final int DATASPACE = 0x01;
    static final int LINK_INFO = 0x02;
    static final int DATATYPE = 0x03;
    static final int OLD_FILL_VALUE = 0x04;
    static final int FILL_VALUE = 0x05;
    static final int LINK = 0x06;
    static final int EXTERNAL_FILES = 0x07;
    static final int DATA_LAYOUT = 0x08;
    static final int FILTER_PIPELINE = 0x0B;
    static final int ATTRIBUTE = 0x0C;
    static final int CONTINUATION = 0x10;
    static final int SYMBOL_TABLE = 0x11;
    static final int ATTRIBUTE_INFO = 0x15;

    static final int IS_SHARED = 0x02;

    private static final int V1_PREFIX = 16;
    private static final int V2_LONGEST_PREFIX = 34;
    private static final int HAS_CREATION_ORDER = 0x04;
    private static final int HAS_PHASE_CHANGE = 0x10;
    private static final int HAS_TIMES = 0x20;

    private record Message(int type, boolean isShared, Structure body) {}

    private final FileBytes file;
    private final List<Message> messages = new ArrayList<>();
    private final boolean isOld;
    private final int flags;

    ObjectHeader(FileBytes file, long address) {
        this.file = file;
        Structure prefix = file.upTo(address, V2_LONGEST_PREFIX);
        isOld = prefix.fresh().u8() == 1;
        if (isOld) {
            flags = 0;
            readMessages(file.at(address + V1_PREFIX, prefix.skip(8).u32()));
        } else {
            flags = prefix.expect("OHDR").skip(1).u8();
            prefix.skip((flags & HAS_TIMES) != 0 ? 16 : 0).skip((flags & HAS_PHASE_CHANGE) != 0 ? 4 : 0);
            long size = prefix.unsigned(1 << (flags & 3));
            readMessages(file.checked(address, prefix.position() + size).skip(prefix.position()));
        }
        readContinuations();
    }

    private void readContinuations() {
        Set<Long> seen = new HashSet<>();
        for (int i = 0; i < messages.size(); i++) {
            if (messages.get(i).type() == CONTINUATION) {
                Structure where = messages.get(i).body().fresh();
                long address = where.address();
                long length = where.length();
                if (!seen.add(address)) {
                    throw Damage.of("an object header continues in a circle");
                }
                readMessages(
                        isOld
                                ? file.at(address, length)
                                : file.checked(address, length - Structure.CHECKSUM_BYTES)
                                        .expect("OCHK"));
            }
        }
    }

    private void readMessages(Structure block) {
        int padding = isOld ? 3 : (flags & HAS_CREATION_ORDER) != 0 ? 2 : 0;
        int typeBytes = isOld ? 2 : 1;
        while (block.remaining() >= typeBytes + 3 + padding) {
            int type = (int) block.unsigned(typeBytes);
            int size = block.u16();
            boolean isShared = (block.u8() & IS_SHARED) != 0;
            // A copy, or each header would keep a page of the file alive.
            messages.add(
                    new Message(type, isShared, file.wrap(block.skip(padding).bytes(size))));
        }
    }

    boolean has(int type) {
        return messages.stream().anyMatch(message -> message.type() == type);
    }

    List<Structure> all(int type) {
        return messages.stream()
                .filter(message -> message.type() == type)
                .map(message -> message.isShared()
                        ? shared(file, message.body().fresh(), type)
                        : message.body().fresh())
                .toList();
    }

    Optional<Structure> find(int type) {
        return all(type).stream().findFirst();
    }

    Structure get(int type) {
        return find(type).orElseThrow(() -> Damage.of("its header lacks message " + type));
    }

    /** Follows a pointer to a message in another header, as to a named datatype. */
    static Structure shared(FileBytes file, Structure pointer, int type) {
        int version = pointer.u8();
        boolean isInTable = pointer.u8() == 1 && version == 3;
        if (isInTable) {
            throw sharedTable();
        }
        pointer.skip(version == 1 ? 6 + file.lengthBytes() : 0);
        return new ObjectHeader(file, pointer.address()).get(type);
    }

    static DataException sharedTable() {
        return Damage.unsupported("a table of shared messages");
    }
}
