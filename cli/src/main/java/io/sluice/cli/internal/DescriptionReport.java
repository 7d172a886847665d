package io.sluice.cli.internal;

import io.sluice.spi.Description;
import io.sluice.spi.Description.Children;
import io.sluice.spi.Description.Count;
import io.sluice.spi.Description.Pairs;
import io.sluice.spi.Description.Real;
import io.sluice.spi.Description.Size;
import io.sluice.spi.Description.Text;
import io.sluice.spi.Description.Texts;
import io.sluice.spi.Description.Value;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.Amounts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A reader's description, for people and for programs. */
final class DescriptionReport {
    private static final int LONGEST_VALUE = 100;

    private record Line(Description node, int depth) {}

    private DescriptionReport() {}

    static String toJson(Description node) {
        return Json.object(node.properties().entrySet().stream()
                .flatMap(property -> Stream.of(property.getKey(), toJson(property.getValue())))
                .toArray());
    }

    private static String toJson(Value value) {
        if (value instanceof Children children) {
            return Json.array(children.nodes(), DescriptionReport::toJson);
        }
        if (value instanceof Pairs pairs) {
            return Json.texts(pairs.pairs());
        }
        if (value instanceof Texts texts) {
            return Json.array(texts.texts(), Json::text);
        }
        if (value instanceof Real real) {
            return Double.isFinite(real.number()) ? Double.toString(real.number()) : "null";
        }
        if (value instanceof Count count) {
            return Long.toString(count.count());
        }
        return value instanceof Size size ? Long.toString(size.bytes()) : Json.text(((Text) value).text());
    }

    static String toText(Description root) {
        StringBuilder text = new StringBuilder(Messages.printable(root.title())).append('\n');
        root.properties().forEach((name, value) -> {
            if (value instanceof Children children && !children.nodes().isEmpty()) {
                text.append('\n').append(tableOf(root, name));
            } else if (value instanceof Pairs pairs && !pairs.pairs().isEmpty()) {
                Table table = new Table(LONGEST_VALUE);
                table.addHeader(List.of(name.replaceFirst("s$", "").replace('_', ' '), "value"));
                new TreeMap<>(pairs.pairs()).forEach((key, pair) -> table.add(List.of(key, pair)));
                text.append('\n').append(table);
            }
        });
        return text.toString();
    }

    private static Table tableOf(Description root, String name) {
        List<Line> lines = new ArrayList<>();
        addLines(root, name, 0, lines);
        Map<String, Value> columns = new LinkedHashMap<>();
        lines.forEach(line -> line.node().properties().forEach(columns::putIfAbsent));
        columns.values().removeIf(value -> value instanceof Children || value instanceof Pairs);
        List<String> names = List.copyOf(columns.keySet());

        Table table = new Table(Integer.MAX_VALUE);
        // A size shows its own unit.
        table.addHeader(names.stream()
                .map(column -> column.replaceFirst("_bytes$", "")
                        .replaceFirst("_hz$", " (Hz)")
                        .replace('_', ' '))
                .toList());
        IntStream.range(0, names.size())
                .filter(column -> isNumber(columns.get(names.get(column))))
                .forEach(table::alignRight);
        for (Line line : lines) {
            table.add(IntStream.range(0, names.size())
                    .mapToObj(column -> "  ".repeat(column == 0 ? line.depth() : 0)
                            + toText(line.node().properties().get(names.get(column))))
                    .toList());
        }
        return table;
    }

    private static void addLines(Description parent, String name, int depth, List<Line> lines) {
        for (Description child : parent.children(name)) {
            lines.add(new Line(child, depth));
            addLines(child, name, depth + 1, lines);
        }
    }

    private static boolean isNumber(@Nullable Value value) {
        return value instanceof Count || value instanceof Size || value instanceof Real;
    }

    private static String toText(@Nullable Value value) {
        if (value instanceof Texts texts) {
            return String.join(", ", texts.texts());
        }
        if (value instanceof Real real) {
            return Double.isFinite(real.number())
                    ? new BigDecimal(real.number(), new MathContext(6))
                            .stripTrailingZeros()
                            .toPlainString()
                    : Double.toString(real.number());
        }
        if (value instanceof Count count) {
            return Amounts.count(count.count());
        }
        if (value instanceof Size size) {
            return Amounts.bytes(size.bytes());
        }
        return value instanceof Text text ? text.text() : "";
    }
}
