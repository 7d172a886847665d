package io.sluice.writer.csv.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.BytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.Messages;
import io.sluice.spi.Staging;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/** Refuses formulas. It sees the rows before they are dealt to shards and partitions, so it knows their numbers. */
final class FormulaCheck implements DatasetLayout {
    private final Schema schema;
    private long rowsBefore;

    FormulaCheck(Schema schema, boolean hasHeader) {
        this.schema = schema;
        for (int index = 0; hasHeader && index < schema.size(); index++) {
            String name = schema.field(index).name();
            byte[] bytes = name.getBytes(UTF_8);
            if (Formulas.isFormula(bytes, 0, bytes.length)) {
                throw refusal(name).at("the header, column " + (index + 1));
            }
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Block arrange(Block block, Staging staging) {
        check(block, row -> "row " + (rowsBefore + row + 1) + ", ");
        rowsBefore += block.rowCount();
        return block;
    }

    @Override
    public Optional<Consumer<Block>> rowCheck() {
        return schema.fields().stream().anyMatch(field -> field.type().kind() == Kind.STRING)
                ? Optional.of(block ->
                        check(block, row -> block.rowCount() == 1 ? "" : "row " + (row + 1) + " of the block, "))
                : Optional.empty();
    }

    private void check(Block block, IntFunction<String> placeOfRow) {
        int row = block.rowCount();
        int column = -1;
        for (int index = 0; index < schema.size(); index++) {
            if (block.column(index) instanceof BytesColumn text && text.type().kind() == Kind.STRING) {
                int first = firstFormula(text, row);
                column = first < row ? index : column;
                row = first;
            }
        }
        if (column >= 0) {
            throw refusal(block.column(column).text(row))
                    .at(placeOfRow.apply(row) + "column "
                            + Messages.quote(schema.field(column).name()));
        }
    }

    private static int firstFormula(BytesColumn text, int rows) {
        byte[] data = text.data();
        int row = 0;
        while (row < rows && (text.isNull(row) || !Formulas.isFormula(data, text.start(row), text.end(row)))) {
            row++;
        }
        return row;
    }

    private static DataException refusal(String text) {
        return new DataException("a spreadsheet would run " + Messages.quote(text) + " as a formula; choose with"
                + " --formulas keep|guard: keep writes it as it is, for a program, and guard puts ' before it");
    }
}
