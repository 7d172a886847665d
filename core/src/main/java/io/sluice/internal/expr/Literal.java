package io.sluice.internal.expr;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.expr.Expr;
import io.sluice.internal.data.FloatSpelling;
import io.sluice.internal.data.Gather;
import io.sluice.internal.data.JavaTypes;
import io.sluice.internal.data.TextValues;
import io.sluice.internal.data.Times;
import io.sluice.spi.Messages;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A constant. */
public record Literal(@Nullable Object value) implements Expr {
    @Override
    public Column evaluate(Block block) {
        return Gather.repeat(as(JavaTypes.of(value)), block.rowCount());
    }

    private Column as(Type type) {
        return Column.of(type, Collections.singletonList(value));
    }

    /** One row, in the type of the column that it meets if that can hold it, and otherwise in its own. */
    Column meeting(Type peer) {
        if (value instanceof String text && (peer.kind().isTemporal() || peer.kind() == Kind.UUID)) {
            return parsed(text, peer);
        }
        try {
            Column fitted = as(peer);
            return isDistorted(fitted) ? beside(peer) : fitted;
        } catch (DataException doesNotFit) {
            return beside(peer);
        }
    }

    /** A fraction may round to a narrower float, but not to zero, and a whole number may not round at all. */
    private boolean isDistorted(Column fitted) {
        if (!(value instanceof Double given) || !(fitted.get(0) instanceof Float stored)) {
            return false;
        }
        double wanted = given;
        boolean isWhole = wanted == Math.rint(wanted) && Math.abs(wanted) < 0x1p53;
        return stored.doubleValue() != wanted && (stored == 0 || isWhole);
    }

    /** One row in its own type, but that a fraction beside a decimal means the digits it is written with. */
    Column beside(Type peer) {
        if (peer.kind() == Kind.DECIMAL && value instanceof Double fraction && Double.isFinite(fraction)) {
            return new Literal(new BigDecimal(FloatSpelling.of(fraction))).beside(Type.NULL);
        }
        return as(JavaTypes.of(value));
    }

    private Column parsed(String text, Type peer) {
        List<Type> types = switch (peer.kind()) {
            case DATE, TIMESTAMP ->
                List.of(peer, Type.timestamp(Unit.MICROS, "UTC"), Type.timestamp(Unit.NANOS, "UTC"));
            case TIME -> List.of(peer, Type.time(Unit.NANOS));
            case DURATION -> List.of(peer, Type.duration(Unit.NANOS));
            default -> List.of(peer);
        };
        for (Type type : types) {
            try {
                Column parsed = as(Type.STRING).cast(type);
                if (Times.isOffUtc(peer) && TextValues.parseDateTime(text.strip()) instanceof LocalDateTime) {
                    throw new OptionException(Messages.quote(text) + " could be a time in "
                            + peer.zone().orElseThrow()
                            + " or in UTC; end it in Z or an offset, as in '2026-01-01T00:00+09:00', or use to_date");
                }
                return parsed;
            } catch (DataException e) {
                // A finer type may hold it.
            }
        }
        throw new OptionException(
                Messages.quote(text) + " is not a value of " + peer + "; write it in ISO 8601, as cat prints it");
    }

    @Override
    public Set<String> columns() {
        return Set.of();
    }

    @Override
    public String toString() {
        return value instanceof String text ? Messages.quote(text) : String.valueOf(value);
    }
}
