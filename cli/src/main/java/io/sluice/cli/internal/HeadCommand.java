package io.sluice.cli.internal;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Shows the first rows as a table.")
final class HeadCommand extends ReadingAction {
    private static final int WIDEST_CELL = 40;

    @Option(names = "-n", paramLabel = "N", description = "How many rows; 10 by default.")
    private int rows = 10;

    @Override
    public void run(Terminal terminal) {
        Pipeline pipeline = pipeline(terminal, rows);
        List<Block> blocks = new ArrayList<>();
        try (Cursor<Block> cursor = pipeline.blocks()) {
            cursor.forEachRemaining(blocks::add);
        }
        Schema schema = blocks.isEmpty() ? pipeline.schema() : blocks.get(0).schema();
        Table table = new Table(WIDEST_CELL);
        table.addHeader(schema.names());
        table.addHeader(
                schema.fields().stream().map(field -> field.type().toString()).toList());
        IntStream.range(0, schema.size())
                .filter(index -> schema.field(index).type().kind().isNumber())
                .forEach(table::alignRight);
        for (Block block : blocks) {
            IntStream.range(0, block.rowCount())
                    .forEach(row -> table.add(block.columns().stream()
                            .map(column -> column.isNull(row) ? "∅" : column.text(row))
                            .toList()));
        }
        terminal.print(table.render(Table.lineWidth()));
    }
}
