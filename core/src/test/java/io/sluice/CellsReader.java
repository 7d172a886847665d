package io.sluice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.BadRow;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.InferringFormat;
import io.sluice.spi.Input;
import io.sluice.spi.ReadContext;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Reader;
import io.sluice.spi.Shape;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The least text format with inferred types: a header, and cells parted by commas that are int64 or else text. */
public final class CellsReader implements Reader {
    /** Core parses text by a record's components only for readers of this name. */
    @Override
    public String name() {
        return "csv";
    }

    @Override
    public List<String> extensions() {
        return List.of(".csv");
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        return new String(file.head(64), UTF_8).contains("\0") ? Recognition.NO : Recognition.MAYBE;
    }

    @Override
    public Typing typing() {
        return Typing.TEXT;
    }

    @Override
    public Source open(ReadRequest request) {
        List<String> stated = request.settings().find(ReadOptions.DTYPES).orElse(List.of()).stream()
                .map(Field::name)
                .toList();
        return Source.ofFiles(request, new Format(stated));
    }

    private record Types(Map<String, Type> byName) implements Shape {
        @Override
        public Shape merge(Shape later) {
            Map<String, Type> all = new LinkedHashMap<>(byName);
            ((Types) later)
                    .byName.forEach((name, type) -> all.merge(name, type, (a, b) -> a.equals(b) ? a : Type.STRING));
            return new Types(all);
        }

        @Override
        public Schema schema() {
            return Schema.of(byName.entrySet().stream()
                    .map(column -> Field.of(column.getKey(), column.getValue()))
                    .toList());
        }

        @Override
        public boolean readsLike(Shape other) {
            return schema().equals(other.schema());
        }
    }

    private record Line(int number, List<String> cells) {}

    private record Format(List<String> stated) implements InferringFormat {
        @Override
        public Shape emptyShape() {
            return new Types(Map.of());
        }

        /** Only the first row, so that tests can make the guess wrong. */
        @Override
        public Shape sample(Input file) throws IOException {
            List<Line> lines = linesOf(FilePart.whole(file));
            return lines.size() < 2 ? emptyShape() : shapeOf(lines.get(0), lines.get(1));
        }

        private Shape shapeOf(Line header, Line row) {
            Map<String, Type> types = new LinkedHashMap<>();
            for (String name : header.cells) {
                boolean isNumber = row.cells.get(types.size()).matches("\\d+") && !stated.contains(name);
                types.put(name, isNumber ? Type.INT64 : Type.STRING);
            }
            return new Types(types);
        }

        /** The header, and then the lines that start in a part. */
        private static List<Line> linesOf(FilePart part) throws IOException {
            List<Line> lines = new ArrayList<>();
            int start = 0;
            int number = 1;
            for (String line :
                    new String(part.file().head(1 << 20), UTF_8).lines().toList()) {
                if (number == 1
                        || (start >= part.start()
                                && (start < part.end() || !part.file().isSeekable()))) {
                    lines.add(new Line(number, Splitter.on(',').splitToList(line)));
                }
                start += line.length() + 1;
                number++;
            }
            return lines;
        }

        @Override
        public BlockStream survey(FilePart part) throws IOException {
            return read(part, emptyShape());
        }

        @Override
        public BlockStream read(FilePart part, Shape shape) throws IOException {
            List<Line> rest = linesOf(part);
            Line header = rest.isEmpty() ? null : rest.remove(0);
            return context -> rest.isEmpty() ? null : blockOf(header, rest.remove(0), shape, part.file(), context);
        }

        private Block blockOf(Line header, Line row, Shape shape, Input file, ReadContext context) {
            if (row.cells.size() != header.cells.size()) {
                context.reject(new BadRow(file.location(), row.number, "it is ragged", String.join(",", row.cells)));
                return new Block(Schema.of(), 0, List.of());
            }
            Shape own = shapeOf(header, row);
            context.observe(own);
            context.locate(1, index -> row.number);
            Schema types = shape.merge(own).schema();
            List<Column> columns = new ArrayList<>();
            for (String name : header.cells) {
                columns.add(Column.of(Type.STRING, List.of(row.cells.get(columns.size())))
                        .cast(types.field(name).type()));
            }
            return new Block(Schema.of(header.cells.stream().map(types::field).toList()), 1, columns);
        }

        @Override
        public boolean isSplittable(Input file) {
            return file.isSeekable();
        }
    }
}
