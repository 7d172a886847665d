package io.sluice.reader.mcap.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.LittleEndian;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the spans of a ROS 1 bag: from the index at its end or, if it was not closed, by walking its records.
 *
 * <p>See <a href="https://wiki.ros.org/Bags/Format/2.0">ROS, Bag format 2.0</a>.
 */
final class Ros1Indexer implements FileIndex.Indexer {
    private static final String MAGIC = "#ROSBAG V2.0\n";

    /** A record's header, and where its data lies, which may be past the end of the file. */
    private record Header(Ros1Record fields, long dataStart, long dataEnd) {}

    private final RandomAccess file;
    private final long size;
    private final Limits limits;
    private final Map<Integer, Channel> channels = new TreeMap<>();
    private final Span.Builder span = new Span.Builder();
    private long position = MAGIC.length();

    private Ros1Indexer(RandomAccess file, Limits limits) throws IOException {
        this.file = file;
        this.limits = limits;
        size = file.size();
    }

    static FileIndex.Indexer of(RandomAccess file, Limits limits, boolean allowsTruncated) throws IOException {
        String magic = new String(file.read(0, (int) Math.min(file.size(), MAGIC.length())), ISO_8859_1);
        if (!MAGIC.startsWith(magic)) {
            throw new DataException("it starts with " + Messages.quote(magic.strip())
                    + ", and only version 2.0 is read; rewrite it with 'rosbag fix'");
        }
        Ros1Indexer scanner = new Ros1Indexer(file, limits);
        Optional<FileIndex.Indexer> indexed;
        try {
            indexed = scanner.readIndex();
        } catch (DataException e) {
            throw e.at("byte " + scanner.position);
        }
        if (indexed.isEmpty() && !allowsTruncated) {
            throw FileIndex.cut("it ends at byte " + file.size() + " without its index");
        }
        return indexed.orElseGet(() -> scanner);
    }

    /** Nothing if the file ends before the index does. Then the position is that of the first chunk. */
    private Optional<FileIndex.Indexer> readIndex() throws IOException {
        Header header = header();
        if (header == null) {
            return Optional.empty();
        }
        Ros1Record bag = header.fields();
        if (bag.op() != Ros1Record.BAG_HEADER) {
            throw Ros1Record.corrupt("the first record is not the bag's header");
        }
        if (!bag.text("encryptor").isEmpty() && !bag.text("encryptor").endsWith("NoEncryptor")) {
            throw new DataException("it is encrypted; decrypt it with 'rosbag decrypt'");
        }
        long indexStart = bag.int64("index_pos");
        long recordCount =
                Integer.toUnsignedLong(bag.int32("conn_count")) + Integer.toUnsignedLong(bag.int32("chunk_count"));
        Ros1Index index = new Ros1Index(header.dataEnd(), indexStart);
        boolean isWhole = indexStart >= header.dataEnd() && indexStart <= size;
        position = indexStart;
        for (long i = 0; isWhole && i < recordCount; i++) {
            Header next = header();
            isWhole = next != null && next.dataEnd() <= size;
            if (next != null && isWhole) {
                index.add(whole(next));
                position = next.dataEnd();
            }
        }
        if (isWhole) {
            index.finish(position < size && header() != null);
            return Optional.of(index);
        }
        position = Math.min(size, header.dataEnd());
        return Optional.empty();
    }

    /** That of the record at the position. Null if the file ends first, or in the zeros that a crash can leave. */
    private @Nullable Header header() throws IOException {
        long room = size - position - 2 * Integer.BYTES;
        long length = room < 0 ? 0 : Integer.toUnsignedLong(LittleEndian.getInt(file.read(position, Integer.BYTES), 0));
        if (length == 0 || length > room) {
            return null;
        }
        byte[] bytes = file.read(position + Integer.BYTES, limits.checkCell(length + Integer.BYTES, "a record"));
        long dataStart = position + Integer.BYTES + bytes.length;
        return new Header(
                Ros1Record.ofFields(Arrays.copyOf(bytes, (int) length)),
                dataStart,
                dataStart + Integer.toUnsignedLong(LittleEndian.getInt(bytes, (int) length)));
    }

    private Ros1Record whole(Header header) throws IOException {
        return Ros1Record.firstIn(file.read(position, limits.checkCell(header.dataEnd() - position, "a record")));
    }

    @Override
    public @Nullable Span next() throws IOException {
        try {
            long from = position;
            for (Header header = header(); header != null; header = header()) {
                int op = header.fields().op();
                // The chunk that was being written states no size yet.
                boolean isCut =
                        header.dataEnd() > size || (op == Ros1Record.CHUNK && header.dataEnd() == header.dataStart());
                if (op == Ros1Record.CHUNK && !span.isEmpty()) {
                    break;
                }
                if (isCut
                        && op == Ros1Record.CHUNK
                        && header.fields().text("compression").equals("none")) {
                    position = header.dataStart();
                } else if (isCut) {
                    break;
                } else {
                    step(op, header);
                }
                from = span.isEmpty() ? position : from;
                if (!span.isEmpty() && (op == Ros1Record.CHUNK || position - from >= Span.Builder.RUN_BYTES)) {
                    break;
                }
            }
            return span.isEmpty() ? null : span.build(from, position - from, Ros1Indexer::readRecords);
        } catch (DataException e) {
            throw e.at("byte " + position);
        }
    }

    private void step(int op, Header header) throws IOException {
        switch (op) {
            case Ros1Record.CHUNK -> whole(header).forEachInChunk(limits, this::note);
            case Ros1Record.CONNECTION -> note(whole(header));
            case Ros1Record.MESSAGE -> note(header.fields());
            case Ros1Record.INDEX_DATA, Ros1Record.CHUNK_INFO -> {}
            default -> throw Ros1Record.corrupt("a record has the unknown op " + op);
        }
        position = header.dataEnd();
    }

    private void note(Ros1Record record) {
        if (record.op() == Ros1Record.CONNECTION) {
            channels.putIfAbsent(record.int32("conn"), record.toChannel());
        } else if (record.op() == Ros1Record.MESSAGE && channels.containsKey(record.int32("conn"))) {
            span.add(record.int32("conn"), record.time("time"));
        } else {
            throw Ros1Record.corrupt("a record is neither a connection nor a message on one");
        }
    }

    private static void readRecords(RandomAccess file, Span span, Span.Sink sink) throws IOException {
        Ros1Record.forEachIn(span.bytesIn(file, sink.limits()), record -> {
            if (record.op() == Ros1Record.CHUNK) {
                record.forEachInChunk(sink.limits(), inner -> inner.offerTo(sink));
            } else {
                record.offerTo(sink);
            }
        });
    }

    @Override
    public boolean scans() {
        return true;
    }

    @Override
    public FileIndex indexOf(List<Span> spans) {
        String warning = "it ends without its index; read the " + span.total() + " messages in its first " + position
                + " of " + size + " bytes";
        return new FileIndex(Container.ROS1, channels, spans, Optional.of(span.counts()), List.of(), List.of(warning));
    }
}
