package io.sluice.support.parquet;

import io.sluice.DataException;
import java.io.IOException;
import java.util.Arrays;
import shaded.sluice.parquet.format.CompressionCodec;
import shaded.sluice.parquet.format.Type;

/**
 * What it takes to read a column chunk's pages. Its statistics are in {@link Footer#rowGroups()}.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/src/main/thrift/parquet.thrift">ColumnChunk in parquet.thrift</a>
 */
public final class StoredChunk {
    private static final long UNSET = Long.MIN_VALUE;

    // Ids in ColumnMetaData.
    private static final int TYPE = 1;
    private static final int CODEC = 4;
    private static final int VALUES = 5;
    private static final int PLAIN_BYTES = 6;
    private static final int STORED_BYTES = 7;
    private static final int DATA_OFFSET = 9;
    private static final int DICTIONARY_OFFSET = 11;
    private static final int[] REQUIRED = {TYPE, CODEC, VALUES, PLAIN_BYTES, STORED_BYTES, DATA_OFFSET};

    // Fields of ColumnChunk.
    private static final int FILE_PATH = CompactReader.field(1, CompactReader.BINARY);
    private static final int METADATA = CompactReader.field(3, CompactReader.STRUCT);
    private static final int CRYPTO_METADATA = CompactReader.field(8, CompactReader.STRUCT);

    private final long[] numbers = new long[DICTIONARY_OFFSET + 1];
    private boolean hasMetadata;
    private boolean isEncrypted;
    private String filePath = "";

    StoredChunk(CompactBytes in) throws IOException {
        for (int field = in.nextField(0); field != 0; field = in.nextField(field)) {
            if (field == METADATA) {
                readMetadata(in);
            } else if (field == FILE_PATH) {
                filePath = in.text();
            } else {
                isEncrypted |= field == CRYPTO_METADATA;
                in.skip(field);
            }
        }
    }

    private void readMetadata(CompactBytes in) throws IOException {
        Arrays.fill(numbers, UNSET);
        for (int field = in.nextField(0); field != 0; field = in.nextField(field)) {
            int id = CompactReader.idOf(field);
            int type = CompactReader.typeOf(field);
            if (id >= 0 && id < numbers.length && (type == CompactReader.I32 || type == CompactReader.I64)) {
                numbers[id] = in.number();
            } else {
                in.skip(field);
            }
        }
        for (int id : REQUIRED) {
            if (numbers[id] == UNSET) {
                throw in.unreadable();
            }
        }
        hasMetadata = true;
    }

    /** Without it, nothing is known of the pages. */
    public boolean hasMetadata() {
        return hasMetadata;
    }

    public boolean isEncrypted() {
        return isEncrypted;
    }

    /** The other file that it is in, or empty. */
    public String filePath() {
        return filePath;
    }

    public boolean holds(Type type) {
        return hasMetadata && numbers[TYPE] == type.getValue();
    }

    public CompressionCodec codec() {
        CompressionCodec codec = CompressionCodec.findByValue((int) numbers[CODEC]);
        if (codec == null) {
            throw new DataException(
                    "codec number " + numbers[CODEC] + " is not supported; write the file again with zstd or Snappy");
        }
        return codec;
    }

    /** Its values, nulls included. */
    public long entries() {
        return numbers[VALUES];
    }

    public long plainBytes() {
        return numbers[PLAIN_BYTES];
    }

    public long storedBytes() {
        return numbers[STORED_BYTES];
    }

    /** Whether its metadata says so. Some writers' does not, but none of those encrypts. */
    public boolean startsWithDictionary() {
        return start() != numbers[DATA_OFFSET];
    }

    /** Where its first page is. Some writers put 0, or nothing, for the offset of a dictionary. */
    public long start() {
        long dictionary = numbers[DICTIONARY_OFFSET];
        long data = numbers[DATA_OFFSET];
        return dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    }
}
