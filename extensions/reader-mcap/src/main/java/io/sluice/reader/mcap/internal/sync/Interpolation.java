package io.sluice.reader.mcap.internal.sync;

import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Blends pairs of messages. Whatever cannot be blended keeps the value of the earlier one. */
public final class Interpolation {
    private static final Pattern STAMP_OR_ID = Pattern.compile(
            "(?i:time|(.*_)?(stamp|timestamp|id|seq)s?(_(s|sec|ms|us|ns))?)|.*[a-z](Id|Stamp|Timestamp)s?");

    /** A position and a quaternion. */
    private static final int POSE_NUMBERS = 7;

    private static final double CLOSE = 1e-3;

    /** For each row, the weight of the later value, where 0 holds the earlier, and the record that the row is in. */
    private final double[] shares;

    private final int[] records;
    private final BitSet blended;
    private final OptionalInt wanted;

    private Interpolation(double[] shares, int[] records, BitSet blended, OptionalInt wanted) {
        this.shares = shares;
        this.records = records;
        this.blended = blended;
        this.wanted = wanted;
    }

    /**
     * Blends two columns of messages row by row, to the type of {@link #typeFor}.
     *
     * @param blended gets the rows in which anything was blended
     * @param wanted the one place in a list of numbers that will be kept, so that the others need not be finite
     */
    public static Column between(Column earlier, Column later, double[] shares, BitSet blended, OptionalInt wanted) {
        return new Interpolation(shares, IntStream.range(0, shares.length).toArray(), blended, wanted)
                .blend("", earlier, later);
    }

    private static boolean isHeld(String name, Type type) {
        return !Nested.holds(type, Kind::isFloat) || STAMP_OR_ID.matcher(name).matches();
    }

    /** What is blended becomes float64. */
    public static Type typeFor(Type message) {
        return typeFor("", message);
    }

    private static Type typeFor(String name, Type type) {
        if (isHeld(name, type)) {
            return type;
        }
        if (type.kind().isFloat()) {
            return Type.FLOAT64;
        }
        List<Field> fields = new ArrayList<>(type.fields());
        fields.replaceAll(field -> field.withType(typeFor(field.name(), field.type())));
        for (int[] places : Rotations.quaternionsIn(type)) {
            IntStream.of(places).forEach(i -> fields.set(i, fields.get(i).withType(Type.FLOAT64)));
        }
        return type.withFields(fields);
    }

    /** The paths that are needed to blend the values at one path, itself included. None if they are only held. */
    public static List<List<String>> contextOf(Type message, List<String> path) {
        List<List<String>> paths = new ArrayList<>(List.of(path));
        for (int depth = 0; depth < path.size(); depth++) {
            List<String> outer = path.subList(0, depth);
            Type struct = Nested.at(message, outer);
            if (STAMP_OR_ID.matcher(path.get(depth)).matches()) {
                return List.of();
            }
            Labels.framesIn(struct).forEach(frame -> paths.add(Nested.join(outer, frame)));
            Labels.namesIn(struct).ifPresent(names -> paths.add(Nested.join(outer, List.of(names))));
            int own = Nested.indexOf(struct, path.get(depth));
            Rotations.quaternionsIn(struct).stream()
                    .filter(places -> IntStream.of(places).anyMatch(place -> place == own))
                    .flatMapToInt(IntStream::of)
                    .forEach(place -> paths.add(Nested.join(
                            outer, List.of(struct.fields().get(place).name()))));
        }
        return paths.stream().anyMatch(each -> Nested.holds(Nested.at(message, each), Kind::isFloat))
                ? paths
                : List.of();
    }

    private Column blend(String name, Column earlier, Column later) {
        if (isHeld(name, earlier.type())) {
            return earlier;
        }
        if (earlier instanceof StructColumn structs) {
            return structs(structs, (StructColumn) later);
        }
        if (earlier instanceof ListColumn lists) {
            return lists.elements().type().kind().isFloat()
                    ? numberLists(name, lists, (ListColumn) later)
                    : lists(lists, (ListColumn) later);
        }
        boolean isAngle = Rotations.isAngle(name);
        ColumnBuilder out = ColumnBuilder.of(Type.FLOAT64);
        for (int row = 0; row < shares.length; row++) {
            double blend = linear(numberAt(earlier, row), numberAt(later, row), shares[row], isAngle);
            add(out, earlier, row, blend);
            if (Double.isFinite(blend)) {
                blended.set(records[row]);
            }
        }
        return out.build();
    }

    private static double numberAt(Column floats, int row) {
        return floats.isNull(row) ? Double.NaN : ((FixedColumn) floats).getDouble(row);
    }

    /** Not finite if there is no blend. */
    private static double linear(double from, double to, double share, boolean isAngle) {
        return share == 0 || (isAngle && Rotations.mayWrap(from, to)) ? Double.NaN : from + share * (to - from);
    }

    private static void add(ColumnBuilder out, Column earlier, int row, double blend) {
        if (earlier.isNull(row)) {
            out.addNull();
        } else {
            out.addDouble(Double.isFinite(blend) ? blend : numberAt(earlier, row));
        }
    }

    private Column structs(StructColumn earlier, StructColumn later) {
        Type type = earlier.type();
        Interpolation inner = new Interpolation(shares.clone(), records, blended, wanted);
        List<int @Nullable []> orders = inner.matchLabels(earlier, later);
        List<int[]> quaternions = Rotations.quaternionsIn(type);
        Column[] children = new Column[type.fields().size()];
        quaternions.forEach(places -> inner.quaternions(earlier, later, places, children));
        for (int i = 0; i < children.length; i++) {
            if (children[i] == null) {
                children[i] = inner.blend(
                        type.fields().get(i).name(),
                        earlier.flatten(i),
                        ParallelArrays.permute(later.flatten(i), orders));
            }
        }
        return Nested.struct(earlier, type.fields(), List.of(children));
    }

    /** Holds the rows whose frames or names differ, and returns the order of names in the others. */
    private List<int @Nullable []> matchLabels(StructColumn earlier, StructColumn later) {
        List<List<String>> frames = Labels.framesIn(earlier.type());
        if (!frames.isEmpty()) {
            List<String> from = Labels.keysOf(earlier, frames);
            List<String> to = Labels.keysOf(later, frames);
            Arrays.setAll(shares, row -> from.get(row).equals(to.get(row)) ? shares[row] : 0);
        }
        List<int @Nullable []> orders = new ArrayList<>();
        Labels.namesIn(earlier.type()).ifPresent(name -> {
            Column from = Nested.at(earlier, List.of(name));
            Column to = Nested.at(later, List.of(name));
            for (int row = 0; row < shares.length; row++) {
                int[] order = ParallelArrays.orderOf(Labels.textsOf(from, row), Labels.textsOf(to, row));
                shares[row] = order == null ? 0 : shares[row];
                orders.add(order);
            }
        });
        return orders;
    }

    private static List<Column> floatsOf(StructColumn structs, int[] places) {
        return IntStream.of(places)
                .mapToObj(place -> structs.flatten(place).cast(Type.FLOAT64))
                .toList();
    }

    private static double[] numbersAt(List<Column> parts, int row) {
        return parts.stream().mapToDouble(part -> numberAt(part, row)).toArray();
    }

    private void quaternions(StructColumn earlier, StructColumn later, int[] places, Column[] children) {
        List<Column> from = floatsOf(earlier, places);
        List<Column> to = floatsOf(later, places);
        List<ColumnBuilder> out =
                from.stream().map(unused -> ColumnBuilder.of(Type.FLOAT64)).toList();
        for (int row = 0; row < shares.length; row++) {
            double[] blend =
                    shares[row] == 0 ? null : Rotations.slerp(numbersAt(from, row), numbersAt(to, row), shares[row]);
            for (int i = 0; i < places.length; i++) {
                add(out.get(i), from.get(i), row, blend == null ? Double.NaN : blend[i]);
            }
            if (blend != null) {
                blended.set(records[row]);
            }
        }
        for (int i = 0; i < places.length; i++) {
            children[places[i]] = out.get(i).build();
        }
    }

    /** Elements with a name, id or frame are matched by it, and others by their places in lists of equal length. */
    private Column lists(ListColumn earlier, ListColumn later) {
        Column elements = Nested.elementsOf(earlier);
        List<List<String>> keys = Labels.keysIn(elements.type());
        List<String> from = Labels.keysOf(elements, keys);
        List<String> to = Labels.keysOf(later.elements(), keys);
        int[] partners = new int[elements.size()];
        Interpolation inner = new Interpolation(new double[partners.length], new int[partners.length], blended, wanted);
        for (int row = 0; row < shares.length; row++) {
            int start = earlier.start(row) - earlier.start(0);
            int[] places = Labels.match(
                    from.subList(start, start + Nested.lengthOf(earlier, row)),
                    to.subList(later.start(row), later.end(row)));
            for (int i = 0; i < places.length; i++) {
                partners[start + i] = places[i] < 0 || later.isNull(row) ? -1 : later.start(row) + places[i];
                inner.shares[start + i] = partners[start + i] < 0 ? 0 : shares[row];
                inner.records[start + i] = records[row];
            }
        }
        return Nested.withElements(
                earlier, inner.blend("", elements, later.elements().take(partners)));
    }

    /** A list is blended whole or not at all. */
    private Column numberLists(String name, ListColumn earlier, ListColumn later) {
        boolean mayRotate = Rotations.mayBeArray(name);
        boolean isAngle = Rotations.isAngle(name);
        ColumnBuilder out = ColumnBuilder.of(Type.FLOAT64);
        for (int row = 0; row < shares.length; row++) {
            double[] blend = later.isNull(row)
                    ? null
                    : numbers(numbersOf(earlier, row), numbersOf(later, row), shares[row], mayRotate, isAngle);
            for (int i = 0; i < Nested.lengthOf(earlier, row); i++) {
                add(out, earlier.elements(), earlier.start(row) + i, blend == null ? Double.NaN : blend[i]);
            }
            if (blend != null && blend.length > 0) {
                blended.set(records[row]);
            }
        }
        return Nested.withElements(earlier, out.build());
    }

    private static double[] numbersOf(ListColumn lists, int row) {
        double[] numbers = new double[Nested.lengthOf(lists, row)];
        Arrays.setAll(numbers, i -> numberAt(lists.elements(), lists.start(row) + i));
        return numbers;
    }

    private double @Nullable [] numbers(double[] from, double[] to, double share, boolean mayRotate, boolean isAngle) {
        if (from.length != to.length
                || (mayRotate && from.length == Rotations.MATRIX_CELLS && Rotations.isMatrix(from))) {
            return null;
        }
        double[] blend = new double[from.length];
        Arrays.setAll(blend, i -> linear(from[i], to[i], share, isAngle));
        boolean mayEndInRotation = mayRotate && (from.length == Rotations.COMPONENTS || from.length == POSE_NUMBERS);
        boolean isFinite = (wanted.isPresent() && blend.length > 0 && !mayEndInRotation)
                ? Double.isFinite(blend[Math.floorMod(wanted.getAsInt(), blend.length)])
                : Arrays.stream(blend).allMatch(Double::isFinite);
        if (!isFinite) {
            return null;
        }
        if (mayEndInRotation) {
            int start = from.length - Rotations.COMPONENTS;
            double[] first = Arrays.copyOfRange(from, start, from.length);
            double[] second = Arrays.copyOfRange(to, start, to.length);
            // A list named q may as well be of joints, so only a close fit counts.
            double[] rotation = Rotations.isUnit(first, CLOSE) && Rotations.isUnit(second, CLOSE)
                    ? Rotations.slerp(first, second, share)
                    : null;
            if (rotation != null) {
                System.arraycopy(rotation, 0, blend, start, rotation.length);
            }
        }
        return blend;
    }
}
