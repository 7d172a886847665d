package io.sluice.internal.datasets.sink;

import io.sluice.Cursor;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.storage.Compression;
import io.sluice.internal.storage.LocalCopies;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.ByteSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Decodes a staged file with its format's reader, and compares each column with what was written. */
final class RoundTrip {
    private RoundTrip() {}

    static void check(FileFactory factory, EncodedFile file, Schema schema, RowDigest written) throws IOException {
        Optional<Compression> compression = factory.plan().compression();
        if (compression.isEmpty() || factory.plan().isFolder()) {
            compare(factory, factory.staging().stagedLocation(file.name()), schema, written);
            return;
        }
        // Readers decompress by the suffix, which an output that is one file gets only when it is published.
        Path copy = Files.createTempFile("sluice-", compression.get().suffix());
        try (RandomAccess staged = factory.staging().open(file.name())) {
            LocalCopies.copy(staged, copy);
            compare(factory, copy.toString(), schema, written);
        } finally {
            Files.delete(copy);
        }
    }

    private static void compare(FileFactory factory, String location, Schema schema, RowDigest written) {
        List<Setting> settings = new ArrayList<>(List.of(
                ReadOptions.MAX_CELL_BYTES.is(ByteSink.MAX_SIZE - 1024L),
                ReadOptions.MAX_RECORD_BYTES.is(ByteSink.MAX_SIZE - 1024L),
                ReadOptions.MAX_COLUMNS.is((long) ByteSink.MAX_SIZE),
                ReadOptions.MAX_DEPTH.is(4096L)));
        if (!factory.format().storesSchema()) {
            settings.add(ReadOptions.DTYPES.is(schema.fields()));
        }
        settings.addAll(factory.format().readerSettings());
        RowDigest found = new RowDigest(schema, Workers.inline());
        try (Cursor<Block> blocks =
                factory.request().read(factory.plan().writer().readerName(), location, settings)) {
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
