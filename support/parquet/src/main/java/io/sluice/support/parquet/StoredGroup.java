package io.sluice.support.parquet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row group in a footer. Its chunks are parsed only if they are asked for.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/src/main/thrift/parquet.thrift">RowGroup in parquet.thrift</a>
 */
public final class StoredGroup {
    private static final int COLUMNS = CompactReader.field(1, CompactReader.LIST);
    private static final int ROWS = CompactReader.field(3, CompactReader.I64);

    private final byte[] footer;
    private int chunksAt = -1;
    private long rows = -1;
    private volatile @Nullable List<StoredChunk> chunks;

    StoredGroup(byte[] footer, CompactBytes in) throws IOException {
        this.footer = footer;
        for (int field = in.nextField(0); field != 0; field = in.nextField(field)) {
            if (field == ROWS) {
                rows = in.number();
            } else {
                chunksAt = field == COLUMNS ? in.position : chunksAt;
                in.skip(field);
            }
        }
        if (chunksAt < 0) {
            throw in.unreadable();
        }
    }

    public long rows() {
        return rows;
    }

    public List<StoredChunk> chunks() {
        List<StoredChunk> parsed = chunks;
        if (parsed == null) {
            parsed = parseChunks();
            chunks = parsed;
        }
        return parsed;
    }

    private List<StoredChunk> parseChunks() {
        CompactBytes in = new CompactBytes(footer, chunksAt);
        List<StoredChunk> parsed = new ArrayList<>();
        try {
            for (long left = in.structCount(); left > 0; left--) {
                parsed.add(new StoredChunk(in));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return parsed;
    }
}
