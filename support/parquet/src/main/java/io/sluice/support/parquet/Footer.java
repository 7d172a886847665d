package io.sluice.support.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.bytes.Signatures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.format.FileMetaData;
import shaded.sluice.parquet.format.KeyValue;
import shaded.sluice.parquet.format.RowGroup;
import shaded.sluice.parquet.format.Util;

/**
 * The metadata at the end of a Parquet file.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/README.md#metadata">Metadata</a>
 */
public final class Footer {
    public static final List<String> EXTENSIONS = List.of(".parquet", ".pq", ".parq");

    private static final String MAGIC = "PAR1";
    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL_BYTES = 8;
    private static final int SMALLEST_FILE = 12;

    /** Most small files' footers come with this one read. */
    private static final int FIRST_LOOK = 8 << 10;

    private static final int ROW_COUNT = CompactReader.field(3, CompactReader.I64);
    private static final int ROW_GROUPS = CompactReader.field(4, CompactReader.LIST);
    private static final int ENCRYPTION_ALGORITHM = CompactReader.field(8, CompactReader.STRUCT);

    private final byte[] bytes;
    private final long dataEnd;
    private final List<StoredGroup> groups = new ArrayList<>();
    private final byte[] outlineBytes;
    private @Nullable FileMetaData outline;
    private @Nullable FileMetaData metadata;

    /** Null unless keys opened it. */
    private final FileDecryptor.@Nullable Unlocked unlocked;

    /** Where a signature would start. */
    private final int length;

    private boolean isSigned;

    Footer(byte[] bytes, long dataEnd, FileDecryptor.@Nullable Unlocked unlocked) throws IOException {
        this.unlocked = unlocked;
        this.bytes = bytes;
        this.dataEnd = dataEnd;
        ByteSink kept = new ByteSink(0);
        CompactBytes in = new CompactBytes(bytes, 0);
        int keptTo = 0;
        long declaredRows = 0;
        for (int field = in.nextField(0); field != 0; field = in.nextField(field)) {
            if (field != ROW_COUNT && field != ROW_GROUPS) {
                isSigned |= field == ENCRYPTION_ALGORITHM;
                in.skip(field);
                continue;
            }
            // The outline has a count of zero and an empty list in their places.
            kept.put(bytes, keptTo, in.position - keptTo);
            kept.put(field == ROW_COUNT ? 0 : CompactReader.STRUCT);
            if (field == ROW_COUNT) {
                declaredRows = in.number();
            } else {
                for (long left = in.structCount(); left > 0; left--) {
                    groups.add(new StoredGroup(bytes, in));
                }
            }
            keptTo = in.position;
        }
        kept.put(bytes, keptTo, in.position - keptTo);
        length = in.position;
        outlineBytes = kept.toArray();
        if (declaredRows > rowCount()) {
            throw corrupt("its footer counts " + declaredRows + " rows, but its row groups hold " + rowCount());
        }
    }

    public static boolean startsWithMagic(byte[] head) {
        String start = new String(head, 0, Math.min(4, head.length), ISO_8859_1);
        return start.equals(MAGIC) || start.equals(ENCRYPTED_MAGIC);
    }

    public static Footer read(RandomAccess file, Limits limits) throws IOException {
        return read(file, limits, DecryptionProperties.NONE);
    }

    /** Without keys, a plaintext footer is read as it is, and its encrypted chunks stay closed. */
    public static Footer read(RandomAccess file, Limits limits, DecryptionProperties given) throws IOException {
        long size = file.size();
        byte[] tail = size < SMALLEST_FILE
                ? new byte[TAIL_BYTES]
                : file.read(Math.max(0, size - FIRST_LOOK), (int) Math.min(size, FIRST_LOOK));
        int footerEnd = tail.length - TAIL_BYTES;
        String magic = new String(tail, footerEnd + Integer.BYTES, MAGIC.length(), ISO_8859_1);
        boolean isEncrypted = magic.equals(ENCRYPTED_MAGIC);
        if (isEncrypted && given.keys().isEmpty()) {
            throw new DataException("the file is encrypted; give its key in decryptionKeys (-r decryptionKeys=FILE)");
        }
        if (!isEncrypted && !magic.equals(MAGIC)) {
            throw notParquet(file.read(0, (int) Math.min(size, 64)));
        }
        long length = Integer.toUnsignedLong(LittleEndian.getInt(tail, footerEnd));
        if (length > size - SMALLEST_FILE) {
            throw corrupt("its footer claims " + length + " bytes of a file of " + size);
        }
        long start = size - TAIL_BYTES - length;
        int checked = limits.checkCell(length, "the footer");
        byte[] bytes = checked <= footerEnd
                ? Arrays.copyOfRange(tail, footerEnd - checked, footerEnd)
                : file.read(start, checked);
        return isEncrypted
                ? FileDecryptor.ofEncrypted(bytes, start, given)
                : new Footer(bytes, start, null).verified(given);
    }

    private Footer verified(DecryptionProperties given) throws IOException {
        if (isSigned && !given.keys().isEmpty()) {
            return FileDecryptor.ofSigned(bytes, length, dataEnd, given);
        }
        if (!given.allowsPlaintext()) {
            throw new DataException("it is not encrypted, so decryptionKeys cannot tell whether it is the file that was"
                    + " written; read it with allowUnencrypted=true, or without keys");
        }
        return this;
    }

    static FileMetaData parse(byte[] bytes) {
        // The size bounds every list and string inside, before any is allocated.
        return parse(() -> Util.readFileMetaData(new ByteArrayInputStream(bytes), Math.max(1, bytes.length)));
    }

    /** A call of Thrift's generated code. */
    interface Parser<T> {
        T parse() throws IOException;
    }

    static <T> T parse(Parser<T> parser) {
        try {
            return parser.parse();
        } catch (IOException | RuntimeException e) {
            throw new DataException("its footer cannot be parsed; the file is corrupt, so fetch or write it again", e);
        }
    }

    static byte[] serialize(FileMetaData metadata) throws IOException {
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(metadata, footer);
        return footer.toByteArray();
    }

    /** The end of a file with this metadata: the footer, its length and the magic. */
    public static byte[] encode(FileMetaData metadata) throws IOException {
        return tailOf(serialize(metadata), magic());
    }

    /** The end of this file with another value for one of its keys, encrypted or signed as it was. */
    public byte[] encodeWith(String key, String value) throws IOException {
        FileMetaData stored = parse(unlocked == null ? bytes : unlocked.stored().array());
        stored.getKey_value_metadata().stream()
                .filter(pair -> pair.getKey().equals(key))
                .forEach(pair -> pair.setValue(value));
        return unlocked == null ? encode(stored) : FileEncryptor.seal(stored, unlocked.footer(), unlocked.crypto());
    }

    static byte[] tailOf(byte[] footer, byte[] magic) {
        ByteSink tail = new ByteSink(footer.length + TAIL_BYTES);
        tail.put(footer);
        tail.putInt(footer.length);
        tail.put(magic);
        return tail.toArray();
    }

    static byte[] encryptedMagic() {
        return ENCRYPTED_MAGIC.getBytes(ISO_8859_1);
    }

    /** The first bytes of a file. */
    public static byte[] magic() {
        return MAGIC.getBytes(ISO_8859_1);
    }

    private static DataException notParquet(byte[] head) {
        if (startsWithMagic(head)) {
            return new DataException(
                    "it starts like Parquet but has no footer; the file is cut or still being written, so fetch or write it again");
        }
        String what = head.length == 0
                ? "it is empty"
                : Signatures.describe(head)
                        .map(kind -> "it looks like " + kind)
                        .orElse("it neither starts nor ends with PAR1; name its format with --format");
        return new DataException("not a Parquet file: " + what);
    }

    public static DataException corrupt(String finding) {
        return new DataException(finding + "; the file is corrupt, so fetch or write it again");
    }

    /** Null for a chunk that is not encrypted, or whose key is not at hand. */
    public @Nullable ModuleCipher cipherOf(int rowGroup, int column) {
        return unlocked == null ? null : unlocked.chunks().get(rowGroup, column);
    }

    public long dataEnd() {
        return dataEnd;
    }

    /** All of it, which is slow to parse. */
    public synchronized FileMetaData metadata() {
        if (metadata == null) {
            metadata = parse(bytes);
        }
        return metadata;
    }

    public List<RowGroup> rowGroups() {
        return metadata().getRow_groups();
    }

    /** All but its rows and row groups. */
    public synchronized FileMetaData outline() {
        if (outline == null) {
            outline = parse(outlineBytes);
        }
        return outline;
    }

    /** Equal for two files whose outlines are. */
    public ByteBuffer outlineKey() {
        return ByteBuffer.wrap(outlineBytes);
    }

    public List<StoredGroup> groups() {
        return groups;
    }

    /** The sum over the row groups, since some writers leave the file's own count at zero. */
    public long rowCount() {
        long rows = 0;
        for (StoredGroup group : groups) {
            rows += group.rows();
            if (group.rows() < 0 || rows < 0) {
                throw corrupt("a row group claims " + group.rows() + " rows");
            }
        }
        return rows;
    }

    public Map<String, String> keyValues() {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (KeyValue pair : requireNonNullElse(outline().getKey_value_metadata(), List.<KeyValue>of())) {
            pairs.put(pair.getKey(), requireNonNullElse(pair.getValue(), ""));
        }
        return pairs;
    }
}
