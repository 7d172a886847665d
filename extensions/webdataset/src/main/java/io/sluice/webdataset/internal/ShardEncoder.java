package io.sluice.webdataset.internal;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Schema;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.Messages;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Writes one shard, and refuses rows that would not read back as rows of their own. */
final class ShardEncoder implements FileEncoder {
    /** Those that are encoded at once. Each takes a KiB, however small its value is. */
    private static final int MOST_MEMBERS = 8 << 10;

    private final Schema schema;
    private final OutputStream out;
    private final FileEncoder rows;
    private final int keyColumn;
    private final SeenKeys seen = new SeenKeys();
    private @Nullable String lastKey;

    ShardEncoder(Schema schema, OutputStream out, Workers workers) {
        this.schema = schema;
        this.out = out;
        rows = FileEncoder.ofRows(out, workers, TarBytes::ofRows);
        keyColumn = schema.require(Names.KEY);
    }

    @Override
    public void write(Block block) throws IOException {
        if (lastKey == null && !showsSchema(block.slice(0, 1))) {
            out.write(TarBytes.ofComment(StoredColumns.commentOf(schema)));
        }
        for (int row = 0; row < block.rowCount(); row++) {
            check(block, row);
        }
        int step = Math.max(1, MOST_MEMBERS / schema.size());
        for (int from = 0; from < block.rowCount(); from += step) {
            rows.write(block.slice(from, Math.min(block.rowCount(), from + step)));
        }
    }

    /** Whether the names of one row's members tell all the columns, with their order and types. */
    private boolean showsSchema(Block row) {
        return keyColumn == 0
                && row.columns().stream().noneMatch(column -> column.isNull(0))
                && schema.fields().stream().allMatch(field -> field.type().equals(Names.typeOf(field.name())));
    }

    private void check(Block block, int row) {
        String key = block.column(keyColumn).text(row);
        long members = 0;
        for (int index = 0; index < schema.size(); index++) {
            Column column = block.column(index);
            members |= index == keyColumn || column.isNull(row) ? 0 : 1L << index;
        }

        if (key.equals(lastKey)) {
            throw refusal(key, "has the key of the row before it, so they would be one sample; make the keys unique");
        }
        if (seen.addIsScattered(key, members)) {
            throw refusal(
                    key, "has the key of an earlier row, and could be taken for the rest of it; make the keys unique");
        }
        lastKey = key;
    }

    private static DataException refusal(String key, String problem) {
        return new DataException("the row " + Messages.quote(key) + " " + problem);
    }

    @Override
    public void finish() throws IOException {
        out.write(new byte[2 * TarMembers.BLOCK]);
    }
}
