package io.sluice.internal.datasets.sink;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.BooleanColumn;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.Workers;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** A checksum of each column's values that does not depend on how they are cut into blocks or encoded. */
final class RowDigest {
    /** Less than this is not worth sharing among threads. */
    private static final int SHARED_ROWS = 1024;

    private final List<Node> columns;
    private final Workers workers;

    RowDigest(Schema schema, Workers workers) {
        columns = schema.fields().stream().map(field -> new Node(field.type())).toList();
        this.workers = workers;
    }

    void add(Block block) {
        add(block.columns(), block.rowCount());
    }

    void add(List<Column> values, int rows) {
        IntConsumer addColumn = index -> columns.get(index).add(values.get(index), 0, rows);
        if (rows < SHARED_ROWS) {
            IntStream.range(0, columns.size()).forEach(addColumn);
        } else {
            workers.forEach(columns.size(), addColumn);
        }
    }

    OptionalInt firstDifference(RowDigest other) {
        return IntStream.range(0, columns.size())
                .filter(index -> !hashOf(columns.subList(index, index + 1))
                        .equals(hashOf(other.columns.subList(index, index + 1))))
                .findFirst();
    }

    @Override
    public String toString() {
        return hashOf(columns);
    }

    private static String hashOf(List<Node> nodes) {
        Hasher hasher = Hashing.murmur3_128().newHasher();
        nodes.forEach(node -> node.putInto(hasher));
        return hasher.hash().toString();
    }

    /** One level of a column. Nulls, lengths and values are summed apart, so that each can be added in bulk. */
    private static final class Node {
        private final List<Node> children;
        private final Runs presence = new Runs();
        private final Runs lengths = new Runs();
        private final CRC32C values = new CRC32C();

        Node(Type type) {
            children =
                    type.fields().stream().map(field -> new Node(field.type())).toList();
        }

        void add(Column column, int from, int to) {
            Bits validity = column.validity();
            int start = from;
            while (start < to) {
                int end = validity == null ? to : validity.runEnd(start, to);
                boolean isPresent = !column.isNull(start);
                presence.add(isPresent ? 1 : 0, end - start);
                if (isPresent) {
                    addPresent(column, start, end);
                }
                start = end;
            }
        }

        private void addPresent(Column column, int from, int to) {
            if (column instanceof FixedColumn fixed) {
                values.update(fixed.data(), fixed.start(from), fixed.start(to) - fixed.start(from));
            } else if (column instanceof BytesColumn bytes) {
                for (int row = from; row < to; row++) {
                    int length = bytes.end(row) - bytes.start(row);
                    lengths.add(length, 1);
                    values.update(bytes.data(), bytes.start(row), length);
                }
            } else if (column instanceof BooleanColumn flags) {
                for (int row = from; row < to; row++) {
                    lengths.add(flags.getBoolean(row) ? 1 : 0, 1);
                }
            } else if (column instanceof ListColumn lists) {
                addLists(lists, from, to);
            } else if (column instanceof StructColumn structs) {
                for (int field = 0; field < children.size(); field++) {
                    children.get(field).add(structs.children().get(field), from, to);
                }
            }
        }

        private void addLists(ListColumn lists, int from, int to) {
            if (lists.type().kind() == Kind.FIXED_LIST) {
                lengths.add(lists.type().length(), to - from);
            } else {
                for (int row = from; row < to; row++) {
                    lengths.add(lists.end(row) - lists.start(row), 1);
                }
            }
            children.get(0).add(lists.elements(), lists.start(from), lists.start(to));
        }

        void putInto(Hasher hasher) {
            hasher.putLong(presence.sum()).putLong(lengths.sum()).putLong(values.getValue());
            children.forEach(child -> child.putInto(hasher));
        }
    }

    /** A hash of a sequence of numbers, taken a run of equal ones at a time. */
    private static final class Runs {
        private static final long MIXER = 0x9E3779B97F4A7C15L;

        private long ended;
        private int value = -1;
        private long count;

        void add(int next, int times) {
            if (next != value) {
                ended = sum();
                value = next;
                count = 0;
            }
            count += times;
        }

        long sum() {
            return Long.rotateLeft((Long.rotateLeft((ended ^ value) * MIXER, 29) ^ count) * MIXER, 29);
        }
    }
}
