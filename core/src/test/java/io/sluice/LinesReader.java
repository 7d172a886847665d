package io.sluice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FileFormat;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.ReadContext;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.RowFilter;
import io.sluice.spi.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A reader as a stranger would write it: each line is a number. It notes what is opened and closed. */
public final class LinesReader extends AbstractReader {
    static final Schema SCHEMA = Schema.of(Field.of("n", Type.INT64));
    static final Set<String> TOUCHED = ConcurrentHashMap.newKeySet();
    static final AtomicInteger OPEN_STREAMS = new AtomicInteger();
    static final AtomicInteger LARGEST_WINDOW = new AtomicInteger();
    static final AtomicLong LAST_HINT = new AtomicLong();

    static void forget() {
        TOUCHED.clear();
        OPEN_STREAMS.set(0);
        LARGEST_WINDOW.set(0);
    }

    /** Writes the numbers [from, to), and the folders on the way. */
    @CanIgnoreReturnValue
    static Path write(Path file, int from, int to) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(
                file, IntStream.range(from, to).mapToObj(Integer::toString).toList());
    }

    static List<Long> numbers(Iterable<Row> rows) {
        List<Long> numbers = new ArrayList<>();
        rows.forEach(row -> numbers.add(row.getLong("n")));
        return numbers;
    }

    public LinesReader() {
        super("lines", "", List.of(".lines"));
    }

    @Override
    public Source open(ReadRequest request) {
        LAST_HINT.set(request.rowHint().orElse(-1));
        return Source.ofFiles(request, new Format());
    }

    record Format() implements FileFormat {
        @Override
        public Schema schema(Input file) {
            TOUCHED.add(Path.of(file.location()).getFileName().toString());
            return SCHEMA;
        }

        @Override
        public BlockStream read(FilePart part, RowFilter filter) throws IOException {
            Schema schema = schema(part.file());
            Iterator<String> lines =
                    new String(part.file().head(1 << 24), UTF_8).lines().iterator();
            OPEN_STREAMS.incrementAndGet();
            return new BlockStream() {
                @Override
                public Block next(ReadContext context) {
                    LARGEST_WINDOW.accumulateAndGet(context.rowsWanted(), Math::max);
                    List<String> texts = new ArrayList<>();
                    while (lines.hasNext() && texts.size() < context.rowsWanted()) {
                        texts.add(lines.next());
                    }
                    return texts.isEmpty()
                            ? null
                            : Block.of(schema, Column.of(Type.STRING, texts).cast(Type.INT64));
                }

                @Override
                public void close() {
                    OPEN_STREAMS.decrementAndGet();
                }
            };
        }
    }
}
