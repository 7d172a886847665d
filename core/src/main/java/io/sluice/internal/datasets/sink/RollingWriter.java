package io.sluice.internal.datasets.sink;

import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.EncodedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills one file after another, in order. A single file is a shard that is never full. */
final class RollingWriter implements TaskWriter {
    private final FileFactory factory;
    private final Schema schema;
    private final @Nullable Journal journal;
    private final List<EncodedFile> files = new ArrayList<>();
    private @Nullable OpenFile open;

    RollingWriter(FileFactory factory) throws IOException {
        this.factory = factory;
        schema = factory.schema();
        journal = factory.keepsJournal() ? new Journal(factory) : null;
        if (journal != null) {
            files.addAll(journal.resume());
        }
        // The first file is started now, so that its classes load while the first rows are read.
        open = files.isEmpty() ? start() : null;
    }

    private OpenFile start() throws IOException {
        return new OpenFile(factory, schema, factory.nameOf("", files.size()));
    }

    @Override
    public void write(Block block) throws IOException {
        int done = journal == null ? 0 : journal.skip(block);
        while (done < block.rowCount()) {
            OpenFile file = open == null ? start() : open;
            done += file.write(block.slice(done, block.rowCount()));
            open = file.isFull() ? null : file;
            if (file.isFull()) {
                EncodedFile finished = file.finish();
                files.add(finished);
                if (journal != null) {
                    journal.record(finished, file.rowDigest());
                }
            }
        }
    }

    @Override
    public List<EncodedFile> finish() throws IOException {
        if (journal != null) {
            journal.checkNothingLeftToSkip();
        }
        if (open != null) {
            files.add(open.finish());
        }
        return files;
    }
}
