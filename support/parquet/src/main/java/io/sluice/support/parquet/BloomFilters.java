package io.sluice.support.parquet;

import com.google.common.primitives.Bytes;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.LeafTypes.Physical;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Optional;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import shaded.sluice.parquet.crypto.ModuleCipherFactory.ModuleType;
import shaded.sluice.parquet.format.BloomFilterAlgorithm;
import shaded.sluice.parquet.format.BloomFilterCompression;
import shaded.sluice.parquet.format.BloomFilterHash;
import shaded.sluice.parquet.format.BloomFilterHeader;
import shaded.sluice.parquet.format.SchemaElement;
import shaded.sluice.parquet.format.SplitBlockAlgorithm;
import shaded.sluice.parquet.format.Uncompressed;
import shaded.sluice.parquet.format.Util;
import shaded.sluice.parquet.format.XxHash;

/**
 * Split-block Bloom filters, by parquet-column. A value is hashed in its plain encoding, less any length.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/BloomFilter.md">Parquet Bloom Filter</a>
 */
public final class BloomFilters {
    private static final int BLOCK_BYTES = 32;

    /** Enough for over 20 million values. A larger filter is not worth the memory. */
    private static final int LARGEST_READ = 32 << 20;

    /** A header takes under 20 bytes, and 32 more if it is encrypted. */
    private static final int LARGEST_HEADER = 256;

    /** parquet-column's uses {@code sun.misc.Unsafe}, of which Java 24 warns. */
    private static final XXHash64 XXH64 = XXHashFactory.safeInstance().hash64();

    private BloomFilters() {}

    /** Whether equal values of a leaf are always stored as equal bytes, the zeros of floats aside. */
    public static boolean canHash(SchemaElement element, Type type) {
        return switch (Physical.of(element)) {
            case BOOLEAN, INT96 -> false;
            case BYTE_ARRAY -> type.kind() == Kind.STRING || type.kind() == Kind.BINARY;
            case FIXED_LEN_BYTE_ARRAY -> type.kind() != Kind.NULL && type.kind() != Kind.DURATION;
            case INT32, INT64, FLOAT, DOUBLE -> type.kind() != Kind.NULL;
        };
    }

    /** The hash of a value that is not null, as a leaf stores it. */
    public static long hashOf(SchemaElement element, Column column, int row) {
        return hash(plainOf(element, column, row));
    }

    /** False only if no value that is equal to this one was added. */
    public static boolean mayContain(BlockSplitBloomFilter filter, SchemaElement element, Column column, int row) {
        byte[] plain = plainOf(element, column, row);
        if (filter.findHash(hash(plain))) {
            return true;
        }
        if (!column.type().kind().isFloat() || ((FixedColumn) column).getDouble(row) != 0) {
            return false;
        }
        plain[plain.length - 1] ^= Byte.MIN_VALUE; // The other zero.
        return filter.findHash(hash(plain));
    }

    private static long hash(byte[] plain) {
        return XXH64.hash(plain, 0, plain.length, /* seed= */ 0);
    }

    private static byte[] plainOf(SchemaElement element, Column column, int row) {
        if (column instanceof BytesColumn bytes) {
            return Arrays.copyOfRange(bytes.data(), bytes.start(row), bytes.end(row));
        }
        FixedColumn values = (FixedColumn) column;
        Type type = values.type();
        int width = LeafTypes.widthOf(element);
        int start = values.start(row);
        if (type.kind() == Kind.DECIMAL) {
            byte sign = (byte) (values.data()[start + type.byteWidth() - 1] >> 7);
            byte[] plain = new byte[width];
            for (int i = 0; i < width; i++) {
                plain[i] = i < type.byteWidth() ? values.data()[start + i] : sign;
            }
            if (Physical.of(element) == Physical.FIXED_LEN_BYTE_ARRAY) {
                Bytes.reverse(plain);
            }
            return plain;
        }
        boolean isInSeconds =
                (type.kind() == Kind.TIME || type.kind() == Kind.TIMESTAMP) && type.unit() == Unit.SECONDS;
        if (type.byteWidth() == width && !isInSeconds) {
            return Arrays.copyOfRange(values.data(), start, start + width);
        }
        byte[] plain = new byte[width];
        LittleEndian.put(plain, 0, width, values.getLong(row) * (isInSeconds ? 1000 : 1));
        return plain;
    }

    /** The bitset of some distinct hashes: the least power of two that keeps to a rate of false positives. */
    public static byte[] bitsetOf(long[] hashes, double falsePositiveRate) {
        BlockSplitBloomFilter filter = new BlockSplitBloomFilter(
                BlockSplitBloomFilter.optimalNumOfBits(hashes.length, falsePositiveRate) / Byte.SIZE);
        Arrays.stream(hashes).forEach(filter::insertHash);
        ByteArrayOutputStream bitset = new ByteArrayOutputStream(filter.getBitsetSize());
        try {
            filter.writeTo(bitset);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bitset.toByteArray();
    }

    /** A bitset after its header, as a file holds them. */
    public static byte[] encode(byte[] bitset, @Nullable ModuleCipher cipher) throws IOException {
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        Util.writeBloomFilterHeader(
                new BloomFilterHeader(
                        bitset.length,
                        BloomFilterAlgorithm.BLOCK(new SplitBlockAlgorithm()),
                        BloomFilterHash.XXHASH(new XxHash()),
                        BloomFilterCompression.UNCOMPRESSED(new Uncompressed())),
                header);
        return cipher == null
                ? Bytes.concat(header.toByteArray(), bitset)
                : Bytes.concat(
                        cipher.encrypt(ModuleType.BloomFilterHeader, header.toByteArray()),
                        cipher.encrypt(ModuleType.BloomFilterBitset, bitset));
    }

    /** The filter at an offset, unless it is unsound, too large or of an unknown kind. It is not thread-safe. */
    public static Optional<BlockSplitBloomFilter> read(
            RandomAccess file, long offset, long dataEnd, @Nullable ModuleCipher cipher) throws IOException {
        if (offset <= 0 || offset > dataEnd - BLOCK_BYTES) {
            return Optional.empty();
        }
        byte[] head = file.read(offset, (int) Math.min(LARGEST_HEADER, dataEnd - offset));
        int module = cipher == null ? 0 : Math.min(head.length, Integer.BYTES + LittleEndian.getInt(head, 0));
        ByteArrayInputStream in = new ByteArrayInputStream(
                cipher == null ? head : cipher.decrypt(ModuleType.BloomFilterHeader, 0, head, 0, module));
        int size = bitsetBytes(in);
        long start = offset + (cipher == null ? head.length - in.available() : module);
        int stored = cipher == null ? size : size + Integer.BYTES + ModuleCipher.SIGNATURE_BYTES;
        if (size <= 0 || size > LARGEST_READ || size % BLOCK_BYTES != 0 || start + stored > dataEnd) {
            return Optional.empty();
        }
        byte[] bitset = file.read(start, stored);
        return Optional.of(new BlockSplitBloomFilter(
                cipher == null ? bitset : cipher.decrypt(ModuleType.BloomFilterBitset, bitset)));
    }

    /** What a header says; 0 if it is not understood. */
    private static int bitsetBytes(InputStream in) {
        try {
            BloomFilterHeader header = Util.readBloomFilterHeader(in);
            boolean isKnown = header.getAlgorithm().isSetBLOCK()
                    && header.getHash().isSetXXHASH()
                    && header.getCompression().isSetUNCOMPRESSED();
            return isKnown ? header.getNumBytes() : 0;
        } catch (IOException | RuntimeException unsound) {
            return 0;
        }
    }
}
