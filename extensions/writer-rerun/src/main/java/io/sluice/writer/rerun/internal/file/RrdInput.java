package io.sluice.writer.rerun.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.AbstractIterator;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.StorageException;
import io.sluice.data.Chunk;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.Projection;
import io.sluice.spi.RandomAccess;
import io.sluice.support.arrow.IpcStreams;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.writer.rerun.RerunOptions;
import io.sluice.writer.rerun.internal.chunk.ChunkDecoder;
import io.sluice.writer.rerun.internal.chunk.Lz4;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the chunks of one recording in a file, in the order in which they are stored. Blueprints hold no data, and are passed over. */
public final class RrdInput extends AbstractIterator<Chunk> implements AutoCloseable {
    private static final int OLDEST_MINOR = 23;
    private static final int NEWEST_MINOR = 36;

    private final Location location;
    private final RandomAccess file;
    private final Limits limits;
    private final Consumer<String> warnings;
    private final boolean allowsTruncated;
    private final @Nullable String wanted;
    private final Set<String> recordings = new LinkedHashSet<>();
    private long size = -1;
    private long position;
    private long messageStart;

    /** Whether a header has come, and no end since. Files may lie end to end. */
    private boolean isInStream;

    private boolean isOurs;

    public RrdInput(Location location, Settings settings, Consumer<String> warnings) {
        this.location = location;
        this.warnings = warnings;
        limits = new Limits(
                0,
                settings.get(ReadOptions.MAX_CELL_BYTES).intValue(),
                settings.get(ReadOptions.MAX_DEPTH).intValue(),
                settings.get(ReadOptions.MAX_COLUMNS).intValue());
        allowsTruncated = settings.get(RerunOptions.ALLOW_TRUNCATED);
        wanted = settings.find(RerunOptions.RECORDING).orElse(null);
        file = location.open();
    }

    @Override
    protected @Nullable Chunk computeNext() {
        try {
            if (size < 0) {
                size = file.size();
                readHeader();
            }
            while (position < size) {
                Optional<Chunk> chunk = readFrame();
                if (chunk.isPresent()) {
                    return chunk.get();
                }
            }
            messageStart = 0;
            checkEnd();
            return endOfData();
        } catch (IOException e) {
            throw new StorageException(location.toString(), e);
        } catch (DataException e) {
            throw e.at(location + (messageStart == 0 ? "" : ": byte " + messageStart));
        }
    }

    private String peek(int length) throws IOException {
        return new String(file.read(position, (int) Math.min(length, size - position)), ISO_8859_1);
    }

    private void readHeader() throws IOException {
        String header = peek(Rrd.HEADER_BYTES);
        if (header.length() < Rrd.HEADER_BYTES || !header.startsWith("RRF")) {
            throw new DataException(
                    position > 0
                            ? "what follows the end of a recording is not another; the file is cut or corrupt"
                            : "it does not start as a Rerun recording does; it is empty, cut or of another format");
        }
        int major = header.charAt(4);
        int minor = header.charAt(5);
        String version = major + "." + minor + "." + (int) header.charAt(6);
        if (major > 0 || minor < OLDEST_MINOR || minor > NEWEST_MINOR) {
            throw new DataException("it is from Rerun " + version + ", and only 0." + OLDEST_MINOR + " to 0."
                    + NEWEST_MINOR + " are read; "
                    + (major == 0 && minor < OLDEST_MINOR
                            ? "record it again with a newer Rerun"
                            : "try a newer Sluice"));
        }
        if (!header.startsWith(Rrd.MAGIC) || header.charAt(9) != Rrd.PROTOBUF) {
            throw new DataException("it is from Rerun " + version + " with the framing "
                    + Messages.quote(header.substring(0, 4)) + " and serializer " + (int) header.charAt(9)
                    + ", and only RRF2 with serializer 2 is read");
        }
        position += Rrd.HEADER_BYTES;
        isInStream = true;
        isOurs = false;
    }

    private Optional<Chunk> readFrame() throws IOException {
        messageStart = position;
        if (isInStream && peek(Rrd.MAGIC.length()).equals(Rrd.MAGIC)) {
            checkStreamEnded();
        }
        if (!isInStream) {
            readHeader();
            return Optional.empty();
        }
        long room = size - position - Rrd.MESSAGE_HEADER_BYTES;
        byte[] header = room < 0 ? new byte[Rrd.MESSAGE_HEADER_BYTES] : file.read(position, Rrd.MESSAGE_HEADER_BYTES);
        long kind = LittleEndian.getLong(header, 0);
        long length = LittleEndian.getLong(header, Long.BYTES);
        if (kind < Rrd.END || kind > Rrd.BLUEPRINT_ACTIVATION || length < 0) {
            throw new DataException(
                    "a message has the kind " + kind + " and the length " + length + "; the file is corrupt");
        }
        if (length > room) {
            cut("it ends inside a message");
            return Optional.empty();
        }
        long start = position + Rrd.MESSAGE_HEADER_BYTES;
        position = start + length;
        if (kind == Rrd.END) {
            passFooter(length > 0);
        } else if (kind != Rrd.BLUEPRINT_ACTIVATION) {
            Proto message = Proto.parse(file.read(start, limits.checkCell(length, "a message")));
            if (kind == Rrd.SET_STORE_INFO) {
                isOurs = message.message(2).message(5).message(2).text(1).equals(Rrd.SOURCE);
            } else if (takes(message.message(1))) {
                return ChunkDecoder.decode(IpcStreams.decode(payloadOf(message), Projection.ALL, limits));
            }
        }
        return Optional.empty();
    }

    /** Before Rerun had footers, the end was an empty message with nothing after it. */
    private void passFooter(boolean isRequired) throws IOException {
        isInStream = false;
        String footer = peek(Rrd.STREAM_FOOTER_BYTES);
        if (footer.length() == Rrd.STREAM_FOOTER_BYTES
                && footer.startsWith(Rrd.FOOTER_MAGIC, 2 * Long.BYTES + Integer.BYTES)) {
            position += Rrd.STREAM_FOOTER_BYTES;
        } else if (isRequired && footer.length() < Rrd.STREAM_FOOTER_BYTES) {
            cut("it ends inside its footer");
        }
    }

    private boolean takes(Proto storeId) {
        if (storeId.number(1) == Rrd.BLUEPRINT) {
            return false;
        }
        recordings.add(storeId.text(2));
        if (wanted == null && recordings.size() > 1) {
            throw new DataException("it holds several recordings, whose rows would be mixed, such as "
                    + recordings.stream().map(Messages::quote).collect(joining(" and "))
                    + "; choose one with -r recording=ID");
        }
        return wanted == null || wanted.equals(storeId.text(2));
    }

    private byte[] payloadOf(Proto message) {
        long compression = message.number(2);
        if (message.number(4) != Rrd.ARROW_IPC || compression < 0 || compression > Rrd.LZ4) {
            throw new DataException("a chunk has the encoding " + message.number(4) + " and the compression "
                    + compression + ", and only Arrow IPC, plain or with LZ4, is read");
        }
        return compression <= Rrd.UNCOMPRESSED
                ? message.bytes(5)
                : Lz4.decompress(message.bytes(5), limits.checkCell(message.number(3), "a chunk"));
    }

    private void cut(String finding) {
        if (!allowsTruncated) {
            throw new DataException(finding + ", so it is cut; to read its whole chunks, set allowTruncated");
        }
        warnings.accept(location + ": " + finding + "; its whole chunks were read");
        position = size;
        isInStream = false;
    }

    /** Rerun may be told to write no end, so only in a file of ours does its lack prove a cut. */
    private void checkStreamEnded() {
        if (isInStream && isOurs && !allowsTruncated) {
            cut("it lacks its end");
        } else if (isInStream) {
            warnings.accept(location
                    + " has no mark of its end, so its writer may not have finished; all that it holds was read");
        }
        isInStream = false;
    }

    private void checkEnd() {
        checkStreamEnded();
        if (wanted != null && !recordings.contains(wanted)) {
            throw OptionException.unknown("recording", wanted, recordings);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw new StorageException(location.toString(), e);
        }
    }
}
