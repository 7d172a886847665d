package io.sluice.spark.internal;

import com.google.common.base.Utf8;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.expr.Expr;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.And;
import org.apache.spark.sql.connector.expressions.filter.Not;
import org.apache.spark.sql.connector.expressions.filter.Or;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.unsafe.types.UTF8String;

/** Translates Spark's filters, where both engines mean the same by them. */
final class Conditions {
    private Conditions() {}

    /** A condition that is true wherever Spark's is. */
    static Optional<Expr> covering(Predicate predicate, Function<String, Optional<Field>> columns) {
        if (predicate instanceof And both) {
            return Stream.of(both.left(), both.right())
                    .flatMap(side -> covering(side, columns).stream())
                    .reduce(Expr::and);
        }
        if (predicate instanceof Or either) {
            return covering(either.left(), columns)
                    .flatMap(left -> covering(either.right(), columns).map(left::or));
        }
        if (predicate instanceof Not not) {
            return not.child().name().equals("=") ? onColumn("<>", not.child().children(), columns) : Optional.empty();
        }
        return onColumn(predicate.name(), predicate.children(), columns);
    }

    private static Optional<Expr> onColumn(
            String operator, Expression[] operands, Function<String, Optional<Field>> columns) {
        if (operands.length == 0
                || !(operands[0] instanceof NamedReference reference)
                || reference.fieldNames().length != 1) {
            return Optional.empty();
        }
        return columns.apply(reference.fieldNames()[0]).flatMap(field -> onField(operator, field, operands));
    }

    private static Optional<Expr> onField(String operator, Field field, Expression[] operands) {
        List<Object> values = Stream.of(operands)
                .skip(1)
                .flatMap(operand -> valueOf(operand, field.type()).stream())
                .toList();
        if (values.size() != operands.length - 1) {
            return Optional.empty();
        }
        Expr column = Expr.col(field.name());
        // To Spark, NaN is greater than every number.
        boolean mayBeNan = field.type().kind().isFloat();
        return Optional.ofNullable(
                switch (operator) {
                    case "IS_NULL" -> column.isNull();
                    case "IS_NOT_NULL" -> column.isNotNull();
                    case "=" -> column.eq(values.get(0));
                    case "<>" -> column.ne(values.get(0));
                    case "<" -> column.lt(values.get(0));
                    case "<=" -> column.le(values.get(0));
                    case ">" -> mayBeNan ? column.le(values.get(0)).not() : column.gt(values.get(0));
                    case ">=" -> mayBeNan ? column.lt(values.get(0)).not() : column.ge(values.get(0));
                    case "IN" -> values.isEmpty() || mayBeNan ? null : column.isIn(values);
                    case "STARTS_WITH" -> column.startsWith((String) values.get(0));
                    default -> null;
                });
    }

    /** A literal in the column's own terms. */
    private static Optional<Object> valueOf(Expression operand, Type type) {
        if (!(operand instanceof Literal<?> literal) || !SparkTypes.isShownAs(type, literal.dataType())) {
            return Optional.empty();
        }
        Object value = literal.value();
        if (value instanceof Number number && type.kind().isFloat()) {
            // Sluice would round Spark's float to a float16 before it compares.
            return Double.isNaN(number.doubleValue()) || type.kind() == Kind.FLOAT16
                    ? Optional.empty()
                    : Optional.of(number.doubleValue());
        }
        if (value instanceof Number number && type.kind() == Kind.TIMESTAMP && type.unit() != Unit.NANOS) {
            Instant instant = Instant.EPOCH.plus(number.longValue(), ChronoUnit.MICROS);
            return Optional.of(type.zone().isPresent() ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        }
        if (value instanceof Number number && (type.kind().isInteger() || type.kind() == Kind.DATE)) {
            return Optional.of(
                    type.kind() == Kind.DATE ? LocalDate.ofEpochDay(number.longValue()) : (Object) number.longValue());
        }
        if (value instanceof UTF8String text && type.kind() == Kind.STRING && Utf8.isWellFormed(text.getBytes())) {
            return Optional.of(text.toString());
        }
        return Optional.ofNullable(value).filter(Boolean.class::isInstance);
    }
}
