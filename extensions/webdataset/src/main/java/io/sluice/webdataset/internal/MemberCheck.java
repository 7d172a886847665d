package io.sluice.webdataset.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.spi.Messages;
import java.util.BitSet;
import java.util.regex.Pattern;

/** Refuses the rows whose members would not read back, whatever rows are around them. */
final class MemberCheck {
    private static final Pattern INTEGER = Pattern.compile("\\s*+[-+]?[0-9]++\\s*+");

    private MemberCheck() {}

    /** The rows need not have their keys yet. */
    static void check(Block block) {
        BitSet filled = new BitSet();
        for (Field field : block.schema().fields()) {
            Column column = block.column(field.name());
            boolean needsIntegers =
                    Names.promisesInteger(field.name()) && !field.type().kind().isInteger();
            for (int row = 0; row < block.rowCount() && !field.name().equals(Names.KEY); row++) {
                if (!column.isNull(row)) {
                    filled.set(row);
                    if (needsIntegers) {
                        checkInteger(block, row, field.name());
                    }
                }
            }
        }
        if (filled.nextClearBit(0) < block.rowCount()) {
            throw new DataException(nameOf(block, filled.nextClearBit(0))
                    + " has only nulls, so it would have no member; filter it out");
        }
    }

    private static void checkInteger(Block block, int row, String column) {
        String text =
                UTF_8.decode(TarBytes.contentOf(block.column(column), row)).toString();
        if (!INTEGER.matcher(text).matches()) {
            throw new DataException("other readers parse the column " + Messages.quote(column) + " as integers, but "
                    + nameOf(block, row) + " has " + Messages.quote(text) + "; rename it, as to "
                    + Messages.quote(column + ".txt"));
        }
    }

    private static String nameOf(Block block, int row) {
        return block.schema().indexOf(Names.KEY) < 0
                ? "a row"
                : "the row " + Messages.quote(block.column(Names.KEY).text(row));
    }
}
