package io.sluice.reader.mcap.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.ImmutableIntArray;
import io.sluice.DataException;
import io.sluice.reader.mcap.internal.sqlite.Damage;
import io.sluice.reader.mcap.internal.sqlite.Database;
import io.sluice.reader.mcap.internal.sqlite.Leaves;
import io.sluice.reader.mcap.internal.sqlite.Overlay;
import io.sluice.reader.mcap.internal.sqlite.Page;
import io.sluice.reader.mcap.internal.sqlite.Row;
import io.sluice.reader.mcap.internal.sqlite.Table;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the spans of rosbag2's SQLite storage, as runs of rows in its table of messages. Every version of its schema
 * has the columns that are read, and from version 4 on there are definitions.
 */
final class SqliteIndexer implements FileIndex.Indexer {
    private final RandomAccess file;
    private final Database database;
    private final boolean allowsTruncated;
    private final Map<Integer, Channel> channels;
    private final SqliteMessages.Columns columns;
    private final Leaves leaves;
    private final Span.Builder span = new Span.Builder();

    /** The first sign that something is lost. */
    private Optional<String> loss;

    private long lastId = Long.MIN_VALUE;
    private long bytes;
    private @Nullable Page leaf;
    private int cell;
    private int lastPage;
    private boolean lacksPage;
    private boolean isSalvaging;

    private SqliteIndexer(RandomAccess file, Database database, boolean allowsTruncated, Optional<String> loss)
            throws IOException {
        this.file = file;
        this.database = database;
        this.allowsTruncated = allowsTruncated;
        this.loss = loss;
        Map<String, Table> tables = database.tables(file);
        Table messages = tableIn(tables, "messages");
        columns = new SqliteMessages.Columns(
                messages.indexOf("topic_id"), messages.indexOf("timestamp"), messages.indexOf("data"));
        channels = channelsIn(tables, database, file);
        leaves = new Leaves(database, file, messages);
    }

    static FileIndex.Indexer of(RandomAccess file, Limits limits, boolean allowsTruncated) throws IOException {
        Database database = Database.of(file, limits);
        Optional<String> loss = file instanceof Overlay overlay ? overlay.loss() : Optional.empty();
        if (loss.isEmpty() && !database.isWhole()) {
            loss = Optional.of("it ends at byte " + file.size() + ", which is not where its header says");
        }
        if (loss.isPresent() && !allowsTruncated) {
            throw FileIndex.cut(loss.get());
        }
        try {
            return new SqliteIndexer(file, database, allowsTruncated, loss);
        } catch (Damage e) {
            throw new DataException("its list of topics is lost: " + e.getMessage() + "; copy the file again", e);
        }
    }

    private static Table tableIn(Map<String, Table> tables, String name) {
        Table table = tables.get(name);
        if (table == null) {
            throw new DataException(
                    "it has no table " + Messages.quote(name) + ", so it is not a bag of ROS 2, or lacks"
                            + " the -wal file that was beside it; export other databases as CSV or Parquet");
        }
        return table;
    }

    private static Map<Integer, Channel> channelsIn(Map<String, Table> tables, Database database, RandomAccess file)
            throws IOException {
        Map<String, Channel.Definition> definitions = new HashMap<>();
        Table stored = tables.get("message_definitions");
        if (stored != null) {
            for (Row row : database.rowsOf(stored, file)) {
                String type = row.text(stored.indexOf("topic_type"));
                String text = new String(row.bytes(stored.indexOf("encoded_message_definition")), ISO_8859_1);
                definitions.putIfAbsent(type, new Channel.Definition(type, row.text(stored.indexOf("encoding")), text));
            }
        }
        Map<Integer, Channel> channels = new TreeMap<>();
        Table topics = tableIn(tables, "topics");
        for (Row row : database.rowsOf(topics, file)) {
            long id = row.key(topics.indexOf("id"));
            if (id != (int) id || channels.containsKey((int) id)) {
                throw new Damage("a topic has the id " + id);
            }
            String type = row.text(topics.indexOf("type"));
            channels.put(
                    (int) id,
                    new Channel(
                            (int) id,
                            row.text(topics.indexOf("name")),
                            row.text(topics.indexOf("serialization_format")),
                            definitions.getOrDefault(type, new Channel.Definition(type, "", ""))));
        }
        return channels;
    }

    @Override
    public @Nullable Span next() throws IOException {
        ImmutableIntArray.Builder cells = ImmutableIntArray.builder();
        long bytesBefore = bytes;
        while (bytes - bytesBefore < Span.Builder.RUN_BYTES) {
            if (leaf == null || cell >= leaf.cellCount()) {
                leaf = nextLeaf();
                cell = 0;
            }
            Page page = leaf;
            if (page == null) {
                break;
            }
            int first = cell;
            boolean isWhole = true;
            // A leaf may start several long messages, each of which ends a span.
            while (isWhole && cell < page.cellCount() && bytes - bytesBefore < Span.Builder.RUN_BYTES) {
                isWhole = note(page, cell++);
            }
            int end = isWhole ? cell : cell - 1;
            if (end > first) {
                cells.add(page.number()).add(first).add(end);
                lastPage = Math.max(lastPage, page.number());
            }
        }
        if (span.isEmpty()) {
            return null;
        }
        ImmutableIntArray runs = cells.build().trimmed();
        return span.build(
                database.offsetOf(runs.get(0)), bytes - bytesBefore, new SqliteMessages(database, columns, runs));
    }

    private @Nullable Page nextLeaf() throws IOException {
        while (!isSalvaging) {
            try {
                Page next = leaves.next();
                if (next != null || !lacksPage) {
                    return next;
                }
                isSalvaging = true;
            } catch (Damage e) {
                lose(e, leaves.position());
                lacksPage = true;
            }
        }
        return nextOrphan();
    }

    /** The last leaves that are whole may hang from a page that is lost. Their rows' form and ids tell them. */
    private @Nullable Page nextOrphan() throws IOException {
        while (lastPage < database.pageCount()) {
            try {
                Page page = database.page(file, ++lastPage);
                if (page.isLeaf()) {
                    return page;
                }
            } catch (Damage ofAnotherKind) {
                // It belongs to an index, or to a long value.
            }
        }
        return null;
    }

    private void lose(Damage damage, long position) {
        if (!allowsTruncated) {
            throw SqliteMessages.corrupt(damage).at("byte " + position);
        }
        loss = loss.or(() -> Optional.of("byte " + position + ": " + damage.getMessage()));
    }

    /** Returns whether the cell is a whole message. */
    private boolean note(Page page, int index) throws IOException {
        try {
            note(page.row(index));
            return true;
        } catch (Damage e) {
            lose(e, database.offsetOf(page.number()));
            return false;
        }
    }

    private void note(Row row) throws IOException {
        long topic = row.integer(columns.topic());
        long time = row.integer(columns.time());
        if (topic != (int) topic || !channels.containsKey((int) topic)) {
            throw new Damage("a message is on the topic " + topic + ", which is not defined");
        }
        // Rows that shared their pages could stand for far more bytes than the file has.
        if (row.id() <= lastId
                || !row.hasBytes(columns.data())
                || bytes + row.size() > database.offsetOf(database.pageCount() + 1L)) {
            throw new Damage("the message " + row.id() + " on "
                    + Messages.quote(requireNonNull(channels.get((int) topic)).topic())
                    + " is out of place, or has no data");
        }
        if (allowsTruncated) {
            row.checkWhole();
        }
        lastId = row.id();
        bytes += row.size();
        span.add((int) topic, time);
    }

    @Override
    public boolean scans() {
        return true;
    }

    @Override
    public FileIndex indexOf(List<Span> spans) {
        List<String> warnings =
                loss.map(sign -> sign + "; read the " + span.total() + " messages that are whole").stream()
                        .toList();
        return new FileIndex(Container.SQLITE, channels, spans, Optional.of(span.counts()), List.of(), warnings);
    }
}
