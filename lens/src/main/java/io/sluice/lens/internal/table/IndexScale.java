package io.sluice.lens.internal.table;

import io.sluice.OptionException;
import io.sluice.data.CastException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.lens.internal.column.Times;
import io.sluice.spi.Messages;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * An index column, fitted to its type.
 *
 * @param factor what its numbers are multiplied by
 * @param rounds whether parts of a nanosecond may go. Without a unit, a fraction more likely means seconds
 */
record IndexScale(Timeline timeline, Field column, long factor, boolean rounds) {
    static IndexScale of(TableSpec.Index index, Schema table, Consumer<String> warnings) {
        Timeline timeline = index.timeline();
        Field column = table.field(timeline.name());
        Type type = column.type();
        boolean isNumber = type.kind().isNumber() || type.kind() == Kind.NULL;
        if (!isNumber && (!type.kind().isTemporal() || type.kind() == Kind.TIME)) {
            throw new OptionException("the index column " + Messages.quote(column.name()) + " is " + type
                    + "; give it a number, timestamp or duration type with dtypes");
        }
        Unit stated = index.inputUnit();
        if (stated == null || type.kind() == Kind.DATE) {
            boolean isRaw = timeline.type() == TimeType.SEQUENCE && type.kind() != Kind.DATE;
            if (stated != null) {
                warnings.accept("the index column " + Messages.quote(column.name())
                        + " holds dates, so its inputUnit is not used");
            }
            if (isRaw && !isNumber) {
                warnings.accept("the index column " + Messages.quote(column.name()) + " is " + type
                        + ", so its sequence counts " + type.unit().symbol() + " in every file");
            }
            return new IndexScale(timeline, column, isRaw ? 1 : Times.nanosIn(type), /* rounds= */ false);
        }
        if (!isNumber && type.unit() != stated) {
            warnings.accept("the index column " + Messages.quote(column.name()) + " is " + type
                    + ", but its counts of " + type.unit().symbol() + " are taken as " + stated.symbol()
                    + " in every file, as inputUnit says; leave inputUnit out to keep the times");
        }
        return new IndexScale(timeline, column, Times.nanosIn(stated), timeline.type() != TimeType.SEQUENCE);
    }

    Column times(Column values, IntFunction<String> places) {
        try {
            return Times.scale(values, factor, !rounds);
        } catch (CastException e) {
            throw e.at(places.apply(e.row()) + ", column " + Messages.quote(column.name()));
        }
    }
}
