package io.sluice.cli.internal;

import static java.util.Objects.requireNonNullElse;

import io.sluice.Cursor;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

final class HeadCommand extends ReadingAction {
    private static final int WIDEST_CELL = 40;

    private final Flag rows = Flag.of("-n", "N", "How many rows; 10 by default.");

    @Override
    List<Flag> ownFlags() {
        return List.of(rows);
    }

    @Override
    public String description() {
        return "Shows the first rows as a table.";
    }

    @Override
    public void run(Terminal terminal) {
        String count = requireNonNullElse(rows.value(), "10");
        if (!count.matches("[0-9]{1,9}")) {
            throw new OptionException("-n takes a number of rows");
        }
        Pipeline pipeline = pipeline(terminal, Integer.parseInt(count));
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
                            .map(column -> Glance.of(column, row))
                            .toList()));
        }
        terminal.print(table.render(Table.lineWidth()));
    }
}
