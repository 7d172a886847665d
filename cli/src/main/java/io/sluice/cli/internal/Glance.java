package io.sluice.cli.internal;

import static java.util.stream.Collectors.joining;

import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.Amounts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** A cell of {@code head}. Pictures, long bytes and large arrays are told by their shapes, and the rest is spelled. */
final class Glance {
    private static final int MOST_SPELLED_BYTES = 24;
    private static final int MOST_SPELLED_ELEMENTS = 16;

    private Glance() {}

    static String of(Column column, int row) {
        return column.isNull(row) ? "∅" : shapeOf(column, row).orElseGet(() -> column.text(row));
    }

    private static Optional<String> shapeOf(Column column, int row) {
        if (column.isNull(row)) {
            return Optional.empty();
        }
        if (column instanceof ListColumn lists) {
            return column.type().kind().isList() ? ofList(lists, row) : ofMap(lists, row);
        }
        if (column instanceof StructColumn structs) {
            return ofStruct(structs, row);
        }
        return column.type().kind() != Kind.STRING
                        && column.get(row) instanceof byte[] bytes
                        && bytes.length > MOST_SPELLED_BYTES
                ? Optional.of(
                        "<" + pictureOf(bytes).map(picture -> picture + ", ").orElse("") + Amounts.bytes(bytes.length)
                                + ">")
                : Optional.empty();
    }

    /** Only the members that have a value, so that a picture's or a video's few fit the cell. */
    private static Optional<String> ofStruct(StructColumn structs, int row) {
        List<Column> members = structs.children();
        if (members.stream().allMatch(member -> shapeOf(member, row).isEmpty())) {
            return Optional.empty();
        }
        List<Field> fields = structs.type().fields();
        return Optional.of(IntStream.range(0, members.size())
                .filter(index -> !members.get(index).isNull(row))
                .mapToObj(index -> fields.get(index).name() + ": " + of(members.get(index), row))
                .collect(joining(", ", "{", "}")));
    }

    private static Optional<String> ofList(ListColumn outer, int row) {
        List<String> axes = new ArrayList<>();
        Column level = outer.slice(row, row + 1);
        while (level instanceof ListColumn lists && level.type().kind().isList() && level.size() > 0) {
            axes.add(lengthsOf(lists));
            level = lists.elements().slice(lists.start(0), lists.start(lists.size()));
        }
        Optional<String> element = firstShapeIn(level);
        String shape = String.join("×", axes);
        if (element.isPresent()) {
            return Optional.of(shape + " × " + element.get());
        }
        Type type = level.type();
        return type.kind() != Kind.STRING && level.size() > MOST_SPELLED_ELEMENTS
                ? Optional.of("<" + shape + " "
                        + (type.kind().isNested() ? type.kind().name().toLowerCase(Locale.ROOT) : type) + ">")
                : Optional.empty();
    }

    private static Optional<String> ofMap(ListColumn maps, int row) {
        StructColumn entries = (StructColumn) maps.elements().slice(maps.start(row), maps.end(row));
        Column keys = entries.children().get(0);
        Column values = entries.children().get(1);
        return firstShapeIn(values)
                .map(shape -> IntStream.range(0, Math.min(values.size(), MOST_SPELLED_ELEMENTS))
                        .mapToObj(index -> of(keys, index) + ": " + of(values, index))
                        .collect(joining(", ", "{", "}")));
    }

    /** Later elements would not fit the cell. */
    private static Optional<String> firstShapeIn(Column elements) {
        return IntStream.range(0, Math.min(elements.size(), MOST_SPELLED_ELEMENTS))
                .mapToObj(index -> shapeOf(elements, index))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static String lengthsOf(ListColumn lists) {
        IntSummaryStatistics lengths = IntStream.range(0, lists.size())
                .map(row -> lists.end(row) - lists.start(row))
                .summaryStatistics();
        return lengths.getMin() + (lengths.getMin() == lengths.getMax() ? "" : ".." + lengths.getMax());
    }

    /** From its header alone. */
    private static Optional<String> pictureOf(byte[] bytes) {
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                return Optional.empty();
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(in);
                return Optional.of(
                        reader.getFormatName().toUpperCase(Locale.ROOT).replaceFirst("^TIF$", "TIFF") + " "
                                + reader.getWidth(0) + "×" + reader.getHeight(0));
            } finally {
                reader.dispose();
            }
        } catch (IOException | RuntimeException notAPicture) {
            return Optional.empty();
        }
    }
}
