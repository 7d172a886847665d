package io.sluice.internal.expr;

import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.expr.Expr;
import io.sluice.internal.data.Gather;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tests whether values are among others. As in SQL, a miss is null if one of the others is. */
final class Membership {
    /** Up to here, comparing with each is quicker than looking values up. */
    private static final int MOST_COMPARED = 8;

    private Membership() {}

    static Column test(Column values, List<Expr> candidates, Block block) {
        int size = values.size();
        Set<String> lookedUp = new HashSet<>();
        List<Column> compared = new ArrayList<>();
        for (Expr candidate : candidates) {
            if (!(candidate instanceof Literal literal)) {
                compared.add(candidate.evaluate(block));
                continue;
            }
            Column one = literal.meeting(values.type());
            boolean isPlain = one.type().equals(values.type())
                    && !one.isNull(0)
                    && !one.type().kind().isFloat();
            if (isPlain && candidates.size() > MOST_COMPARED) {
                lookedUp.add(one.text(0));
            } else {
                compared.add(Gather.repeat(one, size));
            }
        }
        Column found = new BooleanColumn(
                values.validity(), Bits.of(size, row -> !lookedUp.isEmpty() && lookedUp.contains(values.text(row))));
        for (Column candidate : compared) {
            found = Conditions.combine(Op.OR, found, Comparisons.apply(Op.EQ, values, candidate));
        }
        return found;
    }
}
