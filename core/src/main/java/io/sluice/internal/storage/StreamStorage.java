package io.sluice.internal.storage;

import io.sluice.OptionException;
import io.sluice.spi.Draft;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** A caller's stream as the place of one file. Bytes go straight to it, so nothing is ever unpublished, and none is read back. */
public final class StreamStorage implements Storage, Staging, Draft {
    private static final int TRANSFER_BYTES = 64 << 10;

    private final OutputStream out;
    private boolean isTaken;

    public StreamStorage(OutputStream out) {
        this.out = out;
    }

    public static OptionException holdsOneFile() {
        return new OptionException(
                "a stream takes one file, which is not read back, so it goes with no folder, sidecar,"
                        + " rejects or validateRoundTrip; leave those out, or write to a file");
    }

    @Override
    public String name() {
        return "stream";
    }

    @Override
    public Optional<Entry> stat(String location) {
        return Optional.empty();
    }

    @Override
    public List<Entry> list(String folder) {
        return List.of();
    }

    @Override
    public RandomAccess open(String name) {
        throw holdsOneFile();
    }

    @Override
    public Staging stage(String location, Terms terms) {
        return this;
    }

    @Override
    public String location() {
        return "-";
    }

    @Override
    public Optional<byte[]> peek(String companion, int length) {
        return Optional.empty();
    }

    @Override
    public Draft create(String name) {
        if (isTaken || !name.equals(OUTPUT)) {
            throw holdsOneFile();
        }
        isTaken = true;
        return this;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        // Some servers' streams copy each write whole.
        for (int done = 0; done < length; done += TRANSFER_BYTES) {
            out.write(bytes, offset + done, Math.min(TRANSFER_BYTES, length - done));
        }
    }

    @Override
    public void seal() throws IOException {
        out.flush();
    }

    @Override
    public String stagedLocation(String name) {
        throw holdsOneFile();
    }

    @Override
    public void discard(String name) {
        throw holdsOneFile();
    }

    @Override
    public void publish(List<String> companions, String note) throws IOException {
        seal();
    }

    @Override
    public void publishOnly(String companion) {
        throw holdsOneFile();
    }

    /** The stream is the caller's to close. */
    @Override
    public void close() {}
}
