package io.sluice.internal.datasets.sink;

import io.sluice.Cursor;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.Messages;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Decodes a staged file with its format's reader, and compares each column with what was written. */
final class RoundTrip {
    private RoundTrip() {}

    static void check(FileFactory factory, EncodedFile file, Schema schema, RowDigest written) {
        List<Setting> settings = new ArrayList<>(List.of(
                ReadOptions.MAX_CELL_BYTES.is(ByteSink.MAX_SIZE - 1024L),
                ReadOptions.MAX_RECORD_BYTES.is(1L << 30),
                ReadOptions.MAX_COLUMNS.is((long) ByteSink.MAX_SIZE),
                ReadOptions.MAX_DEPTH.is(4096L)));
        if (!factory.format().storesSchema()) {
            settings.add(ReadOptions.DTYPES.is(schema.fields()));
        }
        settings.addAll(factory.format().readerSettings());
        RowDigest found = new RowDigest(schema, Workers.inline());
        String location = factory.staging().stagedLocation(file.name());
        try (Cursor<Block> blocks =
                factory.request().read(factory.plan().writer().name(), location, settings)) {
            blocks.forEachRemaining(block ->
                    found.add(schema.names().stream().map(block::column).toList(), block.rowCount()));
        } catch (DataException | OptionException e) {
            throw new DataException(String.valueOf(e.getMessage()).replace(location + ": ", ""), e);
        }
        OptionalInt column = written.firstDifference(found);
        if (column.isPresent()) {
            throw new DataException(
                    "column " + Messages.quote(schema.field(column.getAsInt()).name())
                            + " reads back with other values than were written");
        }
    }
}
