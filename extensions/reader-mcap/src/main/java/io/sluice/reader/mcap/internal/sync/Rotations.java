package io.sluice.reader.mcap.internal.sync;

import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds rotations by their fields' names, since JSON has no types to go by, and blends them. */
final class Rotations {
    static final int COMPONENTS = 4;
    static final int MATRIX_CELLS = 9;

    /** How far from 1 the length of a quaternion may be, as when it was typed with one digit. */
    private static final double SLACK = 0.1;

    private static final Pattern ARRAY =
            Pattern.compile("(?i)(.*_)?(q|r|rot)(_.*)?|.*(quat|orientation|rotation|attitude|pose).*");
    private static final Pattern ANGLE =
            Pattern.compile("(?i)(.*_)?(roll|pitch|yaw|theta|heading|rpy|euler)(_(rad|deg|angles?))?");

    private Rotations() {}

    /** The places of each four fields of a struct that make a quaternion: x, y, z and w after any prefix, or q0 to q3. */
    static List<int[]> quaternionsIn(Type struct) {
        List<Field> fields = struct.kind() == Kind.STRUCT ? struct.fields() : List.of();
        List<String> names = fields.stream()
                .map(field -> field.name().toLowerCase(Locale.ROOT))
                .toList();
        List<int[]> found = new ArrayList<>();
        for (String name : names) {
            String endings = name.endsWith("w") ? "xyzw" : name.matches("(.*_)?q0") ? "0123" : "";
            String prefix = name.substring(0, Math.max(0, name.length() - 1));
            int[] places = endings.chars()
                    .map(ending -> names.indexOf(prefix + (char) ending))
                    .filter(place ->
                            place >= 0 && fields.get(place).type().kind().isNumber())
                    .toArray();
            // Beside an h, w is a box's width; beside a q4, q0 is a joint.
            if (places.length == COMPONENTS
                    && !names.contains(prefix + "h")
                    && !names.contains(prefix + "4")
                    && IntStream.of(places)
                            .anyMatch(place -> fields.get(place).type().kind().isFloat())) {
                found.add(places);
            }
        }
        return found;
    }

    /** Whether a list of this name may be a rotation, or end in one. */
    static boolean mayBeArray(String name) {
        return ARRAY.matcher(name).matches();
    }

    static boolean isAngle(String name) {
        return ANGLE.matcher(name).matches();
    }

    /** Whether an angle may have wrapped around, in radians or in degrees. */
    static boolean mayWrap(double from, double to) {
        double step = Math.abs(to - from);
        return step > 180 || (step > Math.PI && Math.max(Math.abs(from), Math.abs(to)) <= 2 * Math.PI + SLACK);
    }

    private static double dot(double[] a, double[] b) {
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    }

    /** Whether nine numbers have the rows of unit length that a rotation matrix has. */
    static boolean isMatrix(double[] cells) {
        return IntStream.of(0, 3, 6)
                .allMatch(at -> Math.abs(Math.hypot(Math.hypot(cells[at], cells[at + 1]), cells[at + 2]) - 1) <= SLACK);
    }

    static boolean isUnit(double[] quaternion, double slack) {
        return Math.abs(Math.sqrt(dot(quaternion, quaternion)) - 1) <= slack;
    }

    /** Spherical linear interpolation along the shorter arc. Null unless both are rotations. */
    static double @Nullable [] slerp(double[] first, double[] second, double share) {
        if (!isUnit(first, SLACK) || !isUnit(second, SLACK)) {
            return null;
        }
        double[] from = normalized(first);
        double[] to = normalized(second);
        double cosine = dot(from, to);
        double angle = Math.acos(Math.min(1, Math.abs(cosine)));
        double ofFrom = angle < 1e-6 ? 1 - share : Math.sin((1 - share) * angle);
        // q and -q are one rotation.
        double ofTo = (angle < 1e-6 ? share : Math.sin(share * angle)) * (cosine < 0 ? -1 : 1);
        double[] blend = new double[COMPONENTS];
        Arrays.setAll(blend, i -> ofFrom * from[i] + ofTo * to[i]);
        return normalized(blend);
    }

    private static double[] normalized(double[] quaternion) {
        double length = Math.sqrt(dot(quaternion, quaternion));
        return Arrays.stream(quaternion).map(part -> part / length).toArray();
    }
}
