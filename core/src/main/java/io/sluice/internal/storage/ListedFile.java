package io.sluice.internal.storage;

import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.NotInlined;
import java.io.IOException;

/** A local file that must stay as it was listed. Each read is followed by a look, so no byte of another version is used. */
record ListedFile(RandomAccess file, Check check) implements RandomAccess {
    /** Fails if the file is no longer the one that was listed. */
    interface Check {
        void run() throws IOException;
    }

    @Override
    public long size() throws IOException {
        return file.size();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) throws IOException {
        NotInlined.run(() -> file.read(position, target, offset, length));
        NotInlined.run(check::run);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
