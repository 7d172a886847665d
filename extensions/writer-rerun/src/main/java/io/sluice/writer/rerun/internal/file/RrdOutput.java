package io.sluice.writer.rerun.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.sluice.spi.DraftOutput;
import io.sluice.support.bytes.ByteSink;
import io.sluice.writer.rerun.internal.chunk.EncodedChunk;
import io.sluice.writer.rerun.internal.chunk.Tuids;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import net.jpountz.xxhash.XXHashFactory;
import org.jspecify.annotations.Nullable;

/** Writes the frames of a recording, its blueprint, and the footer. */
public final class RrdOutput {
    /** The version that is written is 0.33.0. */
    private static final byte[] VERSION_AND_OPTIONS = {0, 33, 0, 0, 1, Rrd.PROTOBUF, 0, 0};

    private static final int OTHER_SOURCE = 6;
    private static final int FOOTER_SEED = 7_850_921;

    /** A viewer merges recordings of one id, and no clock or chance may go into the bytes. So it is a digest of this much data. */
    private static final long DIGESTED_BYTES = 16 << 20;

    private final DraftOutput out;
    private final String applicationId;
    private final List<EncodedChunk> held = new ArrayList<>();
    private final Hasher digest = Hashing.murmur3_128().newHasher();
    private @Nullable String recordingId;
    private @Nullable Manifest recording;
    private long heldBytes;

    public RrdOutput(DraftOutput out, String applicationId, @Nullable String recordingId) {
        this.out = out;
        this.applicationId = applicationId;
        this.recordingId = recordingId;
    }

    public void append(EncodedChunk chunk) throws IOException {
        if (recording != null) {
            write(recording, chunk);
            return;
        }
        held.add(chunk);
        digest.putBytes(chunk.payload());
        heldBytes += chunk.payload().length;
        if (heldBytes >= DIGESTED_BYTES) {
            var unused = start();
        }
    }

    private Manifest start() throws IOException {
        if (recordingId == null) {
            recordingId = digest.hash().toString();
        }
        out.write(Rrd.MAGIC.getBytes(UTF_8));
        out.write(VERSION_AND_OPTIONS);
        Manifest store = announce(Rrd.RECORDING, recordingId);
        recording = store;
        for (EncodedChunk chunk : held) {
            write(store, chunk);
        }
        held.clear();
        return store;
    }

    private Manifest announce(int kind, String id) throws IOException {
        Proto storeId = Proto.EMPTY.with(1, kind).with(2, id).with(3, Proto.EMPTY.with(1, applicationId));
        Proto source = Proto.EMPTY.with(1, OTHER_SOURCE).with(2, Proto.EMPTY.with(1, Rrd.SOURCE));
        Proto info = Proto.EMPTY.with(2, storeId).with(5, source);
        write(Rrd.SET_STORE_INFO, Proto.EMPTY.with(1, tuid(Tuids.TIME, 0)).with(2, info));
        return new Manifest(storeId);
    }

    private static Proto tuid(long time, long number) {
        return Proto.EMPTY.withFixed(1, time).withFixed(2, number);
    }

    private void write(Manifest store, EncodedChunk chunk) throws IOException {
        long start = out.position() + Rrd.MESSAGE_HEADER_BYTES;
        write(
                Rrd.ARROW_MSG,
                Proto.EMPTY
                        .with(1, store.storeId)
                        .with(2, Rrd.LZ4)
                        .with(3, chunk.uncompressedSize())
                        .with(4, Rrd.ARROW_IPC)
                        .with(5, chunk.payload())
                        .with(
                                6,
                                tuid(
                                        chunk.summary().id().checksum(),
                                        chunk.summary().id().number()))
                        .with(7, chunk.summary().isStatic() ? 1 : 0));
        store.add(chunk, start, out.position() - start);
    }

    private void write(int kind, Proto message) throws IOException {
        ByteSink header = new ByteSink(Rrd.MESSAGE_HEADER_BYTES);
        header.putLong(kind);
        header.putLong(message.fields().getSerializedSize());
        out.write(header.toArray());
        message.fields().writeTo(out);
    }

    /** Ends the file with the chunks of a blueprint, if there are any, and the footer. */
    public void finish(List<EncodedChunk> blueprint) throws IOException {
        List<Manifest> stores = new ArrayList<>(List.of(recording == null ? start() : recording));
        if (!blueprint.isEmpty()) {
            // The views of several files of one recording must not mix.
            long own = blueprint.stream()
                    .mapToLong(chunk -> chunk.summary().id().checksum())
                    .sum();
            Manifest store = announce(Rrd.BLUEPRINT, recordingId + "-blueprint-" + Long.toHexString(own));
            stores.add(store);
            for (EncodedChunk chunk : blueprint) {
                write(store, chunk);
            }
            write(
                    Rrd.BLUEPRINT_ACTIVATION,
                    Proto.EMPTY.with(1, store.storeId).with(2, 1).with(3, 1));
        }
        // Rerun scans a file whose end has no footer.
        if (!stores.stream().allMatch(Manifest::isUsable)) {
            write(Rrd.END, Proto.EMPTY);
            return;
        }
        Proto footer = Proto.EMPTY;
        for (Manifest store : stores) {
            footer = store.isEmpty() ? footer : footer.with(1, store.toMessage());
        }
        write(Rrd.END, footer);
        byte[] bytes = footer.toBytes();
        ByteSink end = new ByteSink(Rrd.STREAM_FOOTER_BYTES);
        end.putLong(out.position() - bytes.length);
        end.putLong(bytes.length);
        end.putInt(XXHashFactory.safeInstance().hash32().hash(bytes, 0, bytes.length, FOOTER_SEED));
        end.putAscii(Rrd.FOOTER_MAGIC);
        end.putInt(1);
        out.write(end.toArray());
    }
}
