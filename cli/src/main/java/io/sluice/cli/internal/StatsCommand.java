package io.sluice.cli.internal;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.StructColumn;
import io.sluice.support.bytes.Amounts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class StatsCommand extends ReadingAction {
    private static final int WIDEST_CELL = 30;
    private static final int NULLS = 2;

    @Override
    public String description() {
        return "Shows each column's nulls, NaNs, range, distinct values and histogram.";
    }

    @Override
    public void run(Terminal terminal) {
        Pipeline pipeline = pipeline(terminal);
        Map<List<String>, ColumnStats> statsByPath = new LinkedHashMap<>();
        long rows = 0;
        try (Cursor<Block> blocks = pipeline.blocks()) {
            while (blocks.hasNext()) {
                Block block = blocks.next();
                rows += block.rowCount();
                block.schema().names().forEach(name -> add(List.of(name), block.column(name), statsByPath));
            }
        }
        if (rows == 0) {
            pipeline.schema()
                    .fields()
                    .forEach(field -> add(List.of(field.name()), Column.nulls(field.type(), 0), statsByPath));
        }
        Table table = new Table(WIDEST_CELL);
        table.repeatFirstColumn();
        boolean hasNan = statsByPath.values().stream().anyMatch(stats -> stats.nans() > 0);
        List<String> header = List.of("column", "type", "nulls", "distinct", "min", "max", "histogram");
        table.addHeader(hasNan ? afterNulls(header, "NaN") : header);
        IntStream.rangeClosed(NULLS, NULLS + (hasNan ? 2 : 1)).forEach(table::alignRight);
        statsByPath.forEach((path, stats) -> {
            List<String> cells = stats.cells(String.join(".", path));
            table.add(hasNan ? afterNulls(cells, Amounts.count(stats.nans())) : cells);
        });
        terminal.print(table.render(Table.lineWidth()));
        terminal.println(Amounts.count(rows, "row"));
    }

    private static List<String> afterNulls(List<String> cells, String cell) {
        List<String> wider = new ArrayList<>(cells);
        wider.add(NULLS + 1, cell);
        return wider;
    }

    private static void add(List<String> path, Column column, Map<List<String>, ColumnStats> statsByPath) {
        if (column instanceof StructColumn struct && !struct.children().isEmpty()) {
            for (int i = 0; i < struct.children().size(); i++) {
                add(
                        Stream.concat(
                                        path.stream(),
                                        Stream.of(struct.type().fields().get(i).name()))
                                .toList(),
                        struct.flatten(i),
                        statsByPath);
            }
        } else {
            statsByPath
                    .computeIfAbsent(path, unused -> new ColumnStats(column.type()))
                    .add(column);
        }
    }
}
