package io.sluice.internal.data;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.internal.data.JavaType.Component;
import io.sluice.internal.data.JavaType.Form;
import io.sluice.internal.data.Slot.Position;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes one class of record or bean from the rows of one list of fields. {@link Records} says what that gives, and what
 * fails. After the first rows, a method handle does the same without looking up a name or boxing a number.
 */
public final class Binder {
    /** Making the handle takes as long as binding many rows without it. */
    private static final int ROWS_BEFORE_HANDLE = 100;

    /** A handle has 255 slots for its arguments, and a long or a double takes two. */
    private static final int MOST_PARAMETERS = 120;

    private final JavaType type;
    private final List<Field> fields;
    private final Map<String, Integer> indexByName = new HashMap<>();

    // Threads may race for these two, which at worst makes the handle late or twice.
    private int rows;
    private @Nullable MethodHandle handle;

    Binder(JavaType type, List<Field> fields) {
        this.type = type;
        this.fields = fields;
        for (int i = 0; i < fields.size(); i++) {
            indexByName.put(fields.get(i).name(), i);
        }
    }

    /** The binder of a block's rows. */
    public static Binder of(Class<?> type, Block block) {
        return JavaType.ofRows(type).binderOf(block.schema().fields());
    }

    /** Binds a row of any implementation. */
    public static <T> T bind(Row row, Class<T> type) {
        if (row instanceof BlockRow stored) {
            return type.cast(of(type, stored.block()).bind(stored.block(), stored.index()));
        }
        List<Column> columns = row.schema().fields().stream()
                .map(field -> Column.of(field.type(), Collections.singletonList(row.get(field.name()))))
                .toList();
        return bind(new Block(row.schema(), 1, columns).row(0), type);
    }

    public Object bind(Block block, int row) {
        try {
            return bind(block.columns(), row);
        } catch (DataException e) {
            throw block.source().isEmpty() ? e : e.at(block.source());
        }
    }

    Object bind(List<Column> columns, int row) {
        MethodHandle made = handle;
        if (made == null) {
            return bindByName(columns, row);
        }
        try {
            return (Object) made.invokeExact(new Position(columns, row));
        } catch (Throwable failure) {
            Throwables.throwIfInstanceOf(failure, VirtualMachineError.class);
            // That fails too, and says where.
            return bindByName(columns, row);
        }
    }

    private Object bindByName(List<Column> columns, int row) {
        Object bound = Records.toRecord(
                name -> {
                    Integer index = indexByName.get(name);
                    return index == null ? null : new Cell(fields.get(index), columns.get(index), row);
                },
                () -> fields.stream().map(Field::name).toList(),
                type);
        if (rows < ROWS_BEFORE_HANDLE && ++rows >= ROWS_BEFORE_HANDLE) {
            handle = makeHandle();
        }
        return bound;
    }

    /** Null where a component's column differs from row to row, or a record is too wide. */
    private @Nullable MethodHandle makeHandle() {
        List<Component> components = type.components();
        if ((type.raw().isRecord() && components.size() > MOST_PARAMETERS)
                || fields.stream().anyMatch(field -> field.metadata().containsKey(RecordDtypes.EITHER_SPELLING))) {
            return null;
        }
        MethodHandle constructor = Members.handleOf(type.constructor());
        MethodHandle whole = type.raw().isRecord() ? ofRecord(constructor) : ofBean(constructor);
        return whole.asType(methodType(Object.class, Position.class));
    }

    private MethodHandle ofRecord(MethodHandle constructor) {
        MethodHandle[] values = new MethodHandle[type.components().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = valueOf(type.components().get(i), constructor.type().parameterType(i));
        }
        return MethodHandles.permuteArguments(
                MethodHandles.filterArguments(constructor, 0, values),
                methodType(type.raw(), Position.class),
                new int[values.length]);
    }

    private MethodHandle ofBean(MethodHandle constructor) {
        List<MethodHandle> steps = new ArrayList<>();
        for (Component property : type.components()) {
            MethodHandle setter = Members.handleOf(requireNonNull(property.setter()));
            steps.add(MethodHandles.filterArguments(
                            setter, 1, valueOf(property, setter.type().parameterType(1)))
                    .asType(methodType(void.class, type.raw(), Position.class)));
        }
        MethodHandle result = MethodHandles.dropArguments(MethodHandles.identity(type.raw()), 1, Position.class);
        return MethodHandles.foldArguments(MethodHandles.foldArguments(result, inTurn(steps)), constructor);
    }

    /** As a balanced tree, since the JIT inlines only to some depth. */
    private static MethodHandle inTurn(List<MethodHandle> steps) {
        int half = steps.size() / 2;
        return half == 0
                ? steps.get(0)
                : MethodHandles.foldArguments(
                        inTurn(steps.subList(half, steps.size())), inTurn(steps.subList(0, half)));
    }

    private MethodHandle valueOf(Component component, Class<?> parameter) {
        Integer index = indexByName.getOrDefault(component.name(), indexByName.get(component.snakeCase()));
        JavaType target = component.type();
        if (index == null && target.form() != Form.OPTIONAL) {
            throw new IllegalStateException("rows were bound without " + component.name());
        }
        MethodHandle value = index == null
                ? MethodHandles.dropArguments(
                        MethodHandles.constant(Object.class, Containers.optional(target.raw(), null)),
                        0,
                        Position.class)
                : Slot.handleOf(index, fields.get(index), target);
        return value.asType(methodType(parameter, Position.class));
    }
}
