package io.sluice.webdataset.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadContext;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.Utf8;
import io.sluice.support.text.Conventions;
import io.sluice.support.text.StatedText;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns samples into blocks. */
final class SampleStream implements BlockStream {
    static final int BLOCK_BYTES = 4 << 20;

    /** Where each sample has suffixes of its own, most cells are nulls, which take room too. */
    private static final int MOST_CELLS = 1 << 18;

    /** Gives samples, and then null. */
    interface Feed {
        @Nullable
        Sample next() throws IOException;
    }

    private final ShardIndex index;
    private final Schema schema;
    private final Feed feed;
    private final Closeable resource;

    SampleStream(ShardIndex index, Schema schema, Feed feed, Closeable resource) {
        this.index = index;
        this.schema = schema;
        this.feed = feed;
        this.resource = resource;
    }

    @Override
    public @Nullable Block next(ReadContext context) throws IOException {
        if (index.warning() != null) {
            context.warn(index.warning());
        }
        int mostRows = Math.min(context.rowsWanted(), 1 + MOST_CELLS / (1 + schema.size()));
        // A null of a fixed width takes as much room as a value.
        long leastBytes = schema.fields().stream()
                .mapToLong(field -> field.type().byteWidth())
                .sum();
        List<Sample> samples = new ArrayList<>();
        for (long bytes = 0; bytes < BLOCK_BYTES && samples.size() < mostRows; ) {
            Sample sample = feed.next();
            if (sample == null) {
                break;
            }
            samples.add(sample);
            bytes += Math.max(leastBytes, sample.loadedBytes());
        }
        List<Column> columns =
                schema.fields().stream().map(field -> columnOf(field, samples)).toList();
        return samples.isEmpty() ? null : new Block(schema, samples.size(), columns);
    }

    private static Column columnOf(Field field, List<Sample> samples) {
        try {
            return decode(gather(field.name(), samples), field.type());
        } catch (CastException e) {
            throw new DataException(
                            e.problem() + "; state another type for " + Messages.quote(field.name())
                                    + " in dtypes, such as string or binary",
                            e)
                    .at("member " + samples.get(e.row()).nameOf(field.name()));
        } catch (OptionException e) {
            throw new DataException(
                    "the members of " + Messages.quote(field.name()) + " cannot be read as " + field.type(), e);
        }
    }

    private static FlatBytesColumn gather(String column, List<Sample> samples) {
        int rows = samples.size();
        byte[][] contents = new byte[rows][];
        long total = 0;
        boolean hasNulls = false;
        for (int row = 0; row < rows; row++) {
            Sample.Member member = samples.get(row).members.get(column);
            byte[] content = column.equals(Names.KEY)
                    ? samples.get(row).key.getBytes(UTF_8)
                    : member == null ? null : member.content();
            if (content == null) {
                hasNulls = true;
            } else {
                contents[row] = content;
                total += content.length;
            }
        }
        ByteSink data = new ByteSink((int) Math.min(total, ByteSink.MAX_SIZE));
        int[] offsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            if (contents[row] != null) {
                data.put(contents[row]);
            }
            offsets[row + 1] = data.size();
        }
        Bits validity = hasNulls ? Bits.of(rows, row -> contents[row] != null) : null;
        return new FlatBytesColumn(Type.BINARY, rows, validity, offsets, data.array());
    }

    private static Column decode(FlatBytesColumn bytes, Type type) {
        if (bytes.nullCount() == bytes.size()) {
            return Column.nulls(type, bytes.size());
        }
        if (type.kind() == Kind.BINARY || type.kind() == Kind.FIXED_BINARY) {
            return bytes.cast(type);
        }
        int[] offsets = new int[bytes.size() + 1];
        for (int row = 0; row < bytes.size(); row++) {
            offsets[row + 1] = bytes.end(row);
            if (Utf8.firstInvalid(bytes.data(), offsets[row], offsets[row + 1]) >= 0) {
                throw new CastException(row, "it is not UTF-8 text");
            }
        }
        FlatBytesColumn text = new FlatBytesColumn(Type.STRING, bytes.size(), bytes.validity(), offsets, bytes.data());
        Column values = StatedText.parse(text, type, Conventions.JSON);
        for (int row = 0; row < bytes.size(); row++) {
            if (values.isNull(row) && !bytes.isNull(row)) {
                throw new CastException(row, "it is blank, which is no value of " + type);
            }
        }
        return values;
    }

    /** The members as they were read, and their copy in columns. */
    @Override
    public long memoryBytes() {
        return 2 * (BLOCK_BYTES + Math.min(index.largestSample(), Integer.MAX_VALUE));
    }

    @Override
    public void close() throws IOException {
        resource.close();
    }
}
