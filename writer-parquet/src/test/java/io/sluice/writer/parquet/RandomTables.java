package io.sluice.writer.parquet;

import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded tables of every type. Columns range from constant to all distinct, and from no null to nearly all. */
final class RandomTables {
    static final List<String> SCALARS = List.of(
            "null",
            "boolean",
            "int8",
            "int16",
            "int32",
            "int64",
            "uint8",
            "uint16",
            "uint32",
            "uint64",
            "float16",
            "float32",
            "float64",
            "decimal(9, 2)",
            "decimal(18, 0)",
            "decimal(38, 10)",
            "decimal(60, 5)",
            "string",
            "binary",
            "binary(4)",
            "binary(5)",
            "uuid",
            "date",
            "time[s]",
            "time[ms]",
            "time[ns]",
            "timestamp[s]",
            "timestamp[us, Asia/Tokyo]",
            "timestamp[ns]",
            "duration[s]");

    private final Random random;

    RandomTables(int seed) {
        random = new Random(seed);
    }

    Block block(List<Type> types, int rows) {
        List<Field> fields = IntStream.range(0, types.size())
                .mapToObj(index -> Field.of("c" + index, types.get(index)))
                .toList();
        return new Block(
                Schema.of(fields),
                rows,
                types.stream().map(type -> column(type, rows, true)).toList());
    }

    Type nestedType(int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(4)) {
            case 0 -> Type.list(nestedType(depth - 1));
            case 1 -> Type.fixedList(nestedType(depth - 1), 2);
            case 2 -> Type.map(Type.STRING, nestedType(depth - 1));
            case 3 ->
                Type.struct(Field.of("a", nestedType(depth - 1)), Field.of("b", nestedType(random.nextInt(depth))));
            default -> Type.parse(SCALARS.get(random.nextInt(SCALARS.size())));
        };
    }

    private Column column(Type type, int size, boolean nullable) {
        int nullsInHundred = nullable ? List.of(0, 0, 1, 40, 99).get(random.nextInt(5)) : 0;
        Bits validity = nullsInHundred == 0 ? null : Bits.of(size, row -> random.nextInt(100) >= nullsInHundred);
        return switch (type.kind()) {
            case NULL -> Column.nulls(type, size);
            case STRUCT ->
                new StructColumn(
                        type,
                        size,
                        validity,
                        type.fields().stream()
                                .map(field -> column(field.type(), size, field.nullable()))
                                .toList());
            case FIXED_LIST ->
                ListColumn.ofFixed(type, size, validity, column(type.element().type(), 2 * size, true));
            case LIST, MAP -> {
                int[] offsets = new int[size + 1];
                Arrays.setAll(offsets, row -> row == 0 ? 0 : offsets[row - 1] + random.nextInt(4));
                yield ListColumn.of(
                        type,
                        size,
                        validity,
                        offsets,
                        column(
                                type.element().type(),
                                offsets[size],
                                type.element().nullable()));
            }
            default -> scalars(type, size).withValidity(validity);
        };
    }

    private Column scalars(Type type, int size) {
        int distinct = List.of(1, 3, 300, 1 + size).get(random.nextInt(4));
        ColumnBuilder pool = ColumnBuilder.of(type);
        for (int i = 0; i < distinct; i++) {
            addValue(pool, type);
        }
        int runLength = random.nextBoolean() ? 1 : 45;
        return pool.build()
                .take(IntStream.range(0, size)
                        .map(row -> Math.floorMod(row / runLength * 7919, distinct))
                        .toArray());
    }

    private void addValue(ColumnBuilder out, Type type) {
        byte[] bytes = new byte[type.byteWidth() > 0 ? type.byteWidth() : random.nextInt(40)];
        random.nextBytes(bytes);
        switch (type.kind()) {
            case BOOLEAN -> out.add(random.nextBoolean());
            case STRING ->
                out.add("é😀".repeat(random.nextInt(2)) + HexFormat.of().formatHex(bytes));
            case DECIMAL ->
                out.add(new BigDecimal(new BigInteger(3 * type.precision(), random), type.scale())
                        .multiply(BigDecimal.valueOf(random.nextBoolean() ? 1 : -1)));
            case TIME -> out.addLong(random.nextLong(86_400 * type.unit().perSecond()));
            case TIMESTAMP, DATE -> out.addLong(random.nextInt() / 1000);
            default -> out.addBytes(bytes, 0, bytes.length);
        }
    }
}
