package io.sluice.internal.expr;

import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.internal.data.Times;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The parts of dates and timestamps. */
final class Calendars {
    private Calendars() {}

    static Column apply(Op op, Column column) {
        Type result = op == Op.TO_DATE ? Type.DATE : Type.INT64;
        Kind kind = column.type().kind();
        if (kind == Kind.NULL) {
            return Column.nulls(result, column.size());
        }
        if (kind != Kind.DATE && kind != Kind.TIMESTAMP && !(kind == Kind.TIME && op == Op.HOUR)) {
            throw op.refuse(column);
        }
        FixedColumn counts = (FixedColumn) column;
        ZoneId zone = Times.zoneOf(column.type());
        ColumnBuilder out = ColumnBuilder.of(result);
        for (int row = 0; row < column.size(); row++) {
            if (column.isNull(row)) {
                out.addNull();
            } else if (kind == Kind.DATE) {
                out.addLong(part(op, LocalDate.ofEpochDay(counts.getLong(row)).atStartOfDay()));
            } else {
                Instant instant = Times.dateTime(
                                counts.getLong(row), column.type().unit())
                        .toInstant(ZoneOffset.UTC);
                out.addLong(part(op, LocalDateTime.ofInstant(instant, zone)));
            }
        }
        return out.build();
    }

    private static long part(Op op, LocalDateTime value) {
        return switch (op) {
            case YEAR -> value.getYear();
            case MONTH -> value.getMonthValue();
            case DAY -> value.getDayOfMonth();
            case HOUR -> value.getHour();
            default -> value.toLocalDate().toEpochDay();
        };
    }
}
