package io.sluice.support.text;

import io.sluice.spi.Input;
import io.sluice.spi.RandomAccess;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A file in memory. */
final class BytesInput implements Input {
    private static final long serialVersionUID = 1;

    private final byte[] bytes;

    BytesInput(byte[] bytes) {
        this.bytes = bytes;
    }

    @Override
    public String location() {
        return name();
    }

    @Override
    public String name() {
        return "text";
    }

    @Override
    public long size() {
        return bytes.length;
    }

    @Override
    public boolean isSeekable() {
        return true;
    }

    @Override
    public InputStream open() {
        return new ByteArrayInputStream(bytes);
    }

    @Override
    public RandomAccess openRandom() throws IOException {
        return RandomAccess.copyOf(this);
    }
}
