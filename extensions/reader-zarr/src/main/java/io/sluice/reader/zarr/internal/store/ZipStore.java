package io.sluice.reader.zarr.internal.store;

import io.sluice.DataException;
import io.sluice.StorageException;
import io.sluice.reader.zarr.internal.codec.Faults;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.codec.Codec;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.ZipEntry;

/** A store with a member of a zip archive for each key. Members are read by ranges. */
final class ZipStore implements Store {
    private static final long serialVersionUID = 1;
    private static final int HEADER_SIGNATURE = 0x04034b50;
    private static final int HEADER_BYTES = 30;
    private static final int NAME_LENGTH_AT = 26;
    private static final int EXTRA_LENGTH_AT = 28;

    private final Location file;
    private final Limits limits;
    private final SortedMap<String, ZipDirectory.Member> members;
    private final String root;

    ZipStore(Location file, Limits limits) {
        this.file = file;
        this.limits = limits;
        try (RandomAccess open = file.open()) {
            members = ZipDirectory.read(open);
        } catch (IOException e) {
            throw new StorageException(file.toString(), e);
        } catch (DataException e) {
            throw e.at(file.toString());
        }
        root = rootAmong(members.keySet()).orElse("");
    }

    static boolean isIn(RandomAccess file) throws IOException {
        return file.size() > HEADER_BYTES
                && LittleEndian.getInt(file.read(0, Integer.BYTES), 0) == HEADER_SIGNATURE
                && rootAmong(ZipDirectory.read(file).keySet()).isPresent();
    }

    /** The prefix of the store's keys: none, or the one folder that was zipped. */
    private static Optional<String> rootAmong(Set<String> names) {
        List<String> tops = names.stream()
                .map(name -> name.substring(0, name.indexOf('/') + 1))
                .distinct()
                .toList();
        String prefix = tops.size() == 1 ? tops.get(0) : "";
        boolean isStore = Stores.ROOT_KEYS.stream().anyMatch(key -> names.contains(prefix + key));
        return isStore ? Optional.of(prefix) : Optional.empty();
    }

    @Override
    public Location location() {
        return file;
    }

    @Override
    public String fingerprint(List<String> arrayPaths) {
        return file.fingerprint();
    }

    @Override
    public boolean canList() {
        return true;
    }

    @Override
    public Collection<String> folders(String prefix) {
        String start = root + prefix;
        Set<String> names = new TreeSet<>();
        for (String name : members.subMap(start, start + Character.MAX_VALUE).keySet()) {
            int slash = name.indexOf('/', start.length());
            if (slash >= 0) {
                names.add(name.substring(start.length(), slash));
            }
        }
        return names;
    }

    @Override
    public Optional<Value> find(String key) {
        return Optional.ofNullable(members.get(root + key)).map(member -> open(root + key, member));
    }

    private Value open(String name, ZipDirectory.Member member) {
        if (member.isEncrypted() || (member.method() != ZipEntry.STORED && member.method() != ZipEntry.DEFLATED)) {
            String how = member.isEncrypted() ? "encrypted" : "compressed by zip method " + member.method();
            throw new DataException("it is " + how + ", which is not supported; unpack the archive");
        }
        long start = dataStart(name, member);
        if (member.method() == ZipEntry.STORED) {
            return new Stored(member, start);
        }
        byte[] deflated = readRange(start, limits.checkCell(member.storedSize(), "a zip member"));
        byte[] bytes = inflate(deflated, limits.checkCell(member.size(), "a zip member"));
        verify(member, bytes);
        return new Inflated(bytes);
    }

    private static byte[] inflate(byte[] deflated, int size) {
        try {
            return Codec.DEFLATE.decompress(deflated, size);
        } catch (DataFormatException e) {
            throw Faults.undecodable("deflate", e);
        }
    }

    private long dataStart(String name, ZipDirectory.Member member) {
        byte[] header = readRange(member.header(), HEADER_BYTES);
        if (LittleEndian.getInt(header, 0) != HEADER_SIGNATURE) {
            throw Faults.corrupt("the zip member " + Messages.quote(name) + " is not at byte " + member.header());
        }
        return member.header()
                + HEADER_BYTES
                + Short.toUnsignedInt(LittleEndian.getShort(header, NAME_LENGTH_AT))
                + Short.toUnsignedInt(LittleEndian.getShort(header, EXTRA_LENGTH_AT));
    }

    private byte[] readRange(long position, int length) {
        if (position < 0 || position > file.entry().size() - length) {
            throw Faults.corrupt("a zip member at byte " + position + " passes the end of the archive");
        }
        return file.read(position, length);
    }

    private static void verify(ZipDirectory.Member member, byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes);
        if (crc.getValue() != member.crc()) {
            throw Faults.corrupt("the zip member at byte " + member.header() + " fails its CRC-32");
        }
    }

    private final class Stored implements Value {
        private final ZipDirectory.Member member;
        private final long start;

        Stored(ZipDirectory.Member member, long start) {
            this.member = member;
            this.start = start;
        }

        @Override
        public long size() {
            return member.size();
        }

        @Override
        public byte[] read(long position, int length) {
            byte[] bytes = readRange(start + position, length);
            if (length == size()) {
                verify(member, bytes);
            }
            return bytes;
        }
    }

    private static final class Inflated implements Value {
        private final byte[] bytes;

        Inflated(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public byte[] read(long position, int length) {
            return Arrays.copyOfRange(bytes, (int) position, (int) position + length);
        }

        @Override
        public int heldBytes() {
            return bytes.length;
        }
    }
}
