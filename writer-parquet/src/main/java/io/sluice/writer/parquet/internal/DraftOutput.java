package io.sluice.writer.parquet.internal;

import io.sluice.spi.Draft;
import io.sluice.support.bytes.ByteSink;
import java.io.IOException;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** A draft, as parquet-java wants a file. Small writes are gathered. */
final class DraftOutput extends PositionOutputStream implements OutputFile {
    private static final int BUFFER = 64 << 10;

    private final Draft draft;
    private final ByteSink waiting = new ByteSink(BUFFER);
    private long position;

    DraftOutput(Draft draft) {
        this.draft = draft;
    }

    @Override
    public PositionOutputStream create(long blockSizeHint) {
        return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) {
        return this;
    }

    @Override
    public boolean supportsBlockSize() {
        return false;
    }

    @Override
    public long defaultBlockSize() {
        return 0;
    }

    @Override
    public long getPos() {
        return position;
    }

    @Override
    public void write(int oneByte) {
        waiting.put(oneByte);
        position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (length > BUFFER - waiting.size()) {
            flush();
        }
        if (length > BUFFER) {
            draft.write(bytes, offset, length);
        } else {
            waiting.put(bytes, offset, length);
        }
        position += length;
    }

    @Override
    public void flush() throws IOException {
        draft.write(waiting.array(), 0, waiting.size());
        waiting.resize(0);
    }

    @Override
    public void close() throws IOException {
        if (waiting.size() > 0) {
            flush();
        }
    }
}
