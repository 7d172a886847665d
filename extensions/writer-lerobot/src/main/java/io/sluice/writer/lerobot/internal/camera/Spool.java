package io.sluice.writer.lerobot.internal.camera;

import static java.util.Objects.requireNonNull;

import io.sluice.support.bytes.TemporaryFiles;
import io.sluice.video.ffmpeg.Packet;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the packets of one episode until they go into a file: the first on the heap, the rest in a temporary file. */
final class Spool implements Closeable {
    private static final int HEAP_BYTES = 4 << 20;

    /**
     * A packet without its bytes.
     *
     * @param place where they are in the file, or the complement of their index on the heap
     */
    record Entry(long place, int size, long time, Packet.Role role) {
        Entry at(long newTime) {
            return new Entry(place, size, newTime, role);
        }
    }

    private final List<byte[]> held = new ArrayList<>();
    private long heldBytes;
    private @Nullable FileChannel file;
    private long fileBytes;

    Entry add(Packet packet) {
        byte[] bytes = packet.bytes();
        if (heldBytes + bytes.length <= HEAP_BYTES) {
            held.add(bytes);
            heldBytes += bytes.length;
            return new Entry(~(held.size() - 1L), bytes.length, packet.time(), packet.role());
        }
        try {
            if (file == null) {
                file = TemporaryFiles.open();
            }
            Entry entry = new Entry(fileBytes, bytes.length, packet.time(), packet.role());
            for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
                fileBytes += file.write(rest, fileBytes);
            }
            return entry;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Packet get(Entry entry) throws IOException {
        if (entry.place() < 0) {
            return new Packet(held.get((int) ~entry.place()), entry.time(), entry.role());
        }
        ByteBuffer bytes = ByteBuffer.allocate(entry.size());
        while (bytes.hasRemaining()) {
            if (requireNonNull(file).read(bytes, entry.place() + bytes.position()) < 0) {
                throw new EOFException("a temporary file was cut");
            }
        }
        return new Packet(bytes.array(), entry.time(), entry.role());
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
