package io.sluice.cli.internal;

import io.sluice.Cursor;
import io.sluice.data.Block;
import io.sluice.data.JsonLines;
import java.util.List;

final class CatCommand extends ReadingAction {
    /** Text takes more room than columns do, so a block is spelled in pieces of about this size. */
    private static final long PIECE_BYTES = 1 << 20;

    private final RowFlags rows = new RowFlags();

    @Override
    List<Flag> ownFlags() {
        return rows.flags();
    }

    @Override
    public String description() {
        return "Prints the rows as JSON Lines.";
    }

    @Override
    public void run(Terminal terminal) {
        try (Cursor<Block> blocks = rows.pipeline(this, terminal).blocks()) {
            blocks.forEachRemaining(block -> print(block, terminal));
        }
        terminal.clearBar();
    }

    static void print(Block block, Terminal terminal) {
        int step = (int) Math.max(1, block.rowCount() / (1 + block.byteSize() / PIECE_BYTES));
        for (int from = 0; from < block.rowCount(); from += step) {
            terminal.write(JsonLines.encode(block.slice(from, Math.min(block.rowCount(), from + step))));
        }
    }
}
