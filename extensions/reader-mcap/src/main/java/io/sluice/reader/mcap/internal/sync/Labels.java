package io.sluice.reader.mcap.internal.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.Utf8;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The fields that say whose a message's numbers are: names of joints, and coordinate frames. */
public final class Labels {
    private static final Pattern NAMES = Pattern.compile("(\\w+_)?names?|joint(Names?|s)");
    private static final Set<String> SUBJECTS = Set.of("child_frame_id", "childFrameId", "joint_name");
    private static final Set<String> FRAMES = Set.of("frame_id", "frameId", "parent_frame_id", "parentFrameId");
    private static final Set<String> KEYS = Set.of("name", "id", "ns");
    private static final List<String> OWN_NAMES =
            List.of("child_frame_id", "childFrameId", "joint_name", "name", "key", "id", "frame_id", "frameId");

    private Labels() {}

    private static boolean isText(Type type) {
        return type.kind() == Kind.STRING || type.kind() == Kind.BINARY;
    }

    private static List<Field> membersOf(Type type) {
        return type.kind() == Kind.STRUCT ? type.fields() : List.of();
    }

    /** The list that names the elements of a struct's other lists, as {@code JointState.name} does. */
    static Optional<String> namesIn(Type struct) {
        return membersOf(struct).stream()
                .filter(field -> field.type().kind().isList()
                        && isText(field.type().element().type())
                        && NAMES.matcher(field.name()).matches())
                .map(Field::name)
                .findFirst();
    }

    /** The field by which an element of a list is picked, such as a transform's {@code child_frame_id}. */
    static Optional<String> nameIn(Type element) {
        return OWN_NAMES.stream()
                .filter(name -> Nested.indexOf(element, name) >= 0)
                .filter(name -> isKey(Nested.at(element, List.of(name))))
                .findFirst();
    }

    private static boolean isKey(Type type) {
        return isText(type) || type.kind().isInteger();
    }

    /** The paths to what a whole struct is about, and to the frame that it is given in. */
    static List<List<String>> framesIn(Type struct) {
        List<List<String>> paths = new ArrayList<>();
        for (Field field : membersOf(struct)) {
            if (isText(field.type()) && (SUBJECTS.contains(field.name()) || FRAMES.contains(field.name()))) {
                paths.add(List.of(field.name()));
            } else if (field.name().equals("header")) {
                framesIn(field.type()).forEach(path -> paths.add(Nested.join(List.of("header"), path)));
            }
        }
        return paths;
    }

    /** The paths that tell the elements of a list apart, as with {@code TFMessage} and {@code MarkerArray}. */
    static List<List<String>> keysIn(Type element) {
        List<List<String>> paths = new ArrayList<>(framesIn(element));
        membersOf(element).stream()
                .filter(field -> KEYS.contains(field.name()) && isKey(field.type()))
                .forEach(field -> paths.add(List.of(field.name())));
        return paths;
    }

    /** The path to the label without which the values at a path could be of any joint or frame. */
    public static Optional<List<String>> labelOf(Type message, List<String> path) {
        Type type = Nested.at(message, path);
        for (int depth = path.size() - 1; depth >= 0; depth--) {
            List<String> outer = path.subList(0, depth);
            Type struct = Nested.at(message, outer);
            Optional<String> label = namesIn(struct)
                    .filter(unused -> ParallelArrays.mayHold(type))
                    .or(() -> membersOf(struct).stream()
                            .filter(field -> isText(field.type())
                                    && SUBJECTS.contains(field.name())
                                    && Nested.holds(type, Kind::isFloat))
                            .map(Field::name)
                            .findFirst());
            if (label.isPresent()) {
                return Optional.of(Nested.join(outer, List.of(label.get())));
            }
        }
        return Optional.empty();
    }

    /** One row of a label: its list's elements, its one value, or nothing for a null. */
    public static List<String> textsOf(Column label, int row) {
        if (label.isNull(row)) {
            return List.of();
        }
        return label instanceof ListColumn lists
                ? IntStream.range(lists.start(row), lists.end(row))
                        .mapToObj(element -> textOf(lists.elements(), element))
                        .toList()
                : List.of(textOf(label, row));
    }

    /** A name reads the same when another, which is not UTF-8, has made its column binary. */
    private static String textOf(Column texts, int row) {
        return texts instanceof BytesColumn bytes
                        && !bytes.isNull(row)
                        && Utf8.firstInvalid(bytes.data(), bytes.start(row), bytes.end(row)) < 0
                ? new String(bytes.data(), bytes.start(row), bytes.end(row) - bytes.start(row), UTF_8)
                : texts.text(row);
    }

    /** For each row, a text that is equal for rows whose values at these paths are. */
    static List<String> keysOf(Column structs, List<List<String>> paths) {
        List<Column> parts =
                paths.stream().map(path -> Nested.at(structs, path)).toList();
        List<String> keys = new ArrayList<>(structs.size());
        for (int row = 0; row < structs.size(); row++) {
            StringBuilder key = new StringBuilder();
            for (Column part : parts) {
                key.append(part.isNull(row) ? "" : textOf(part, row)).append('\0');
            }
            keys.add(key.toString());
        }
        return keys;
    }

    /** For each wanted label, its place among those found, or -1. Labels that repeat match only in equal lists. */
    static int[] match(List<String> wanted, List<String> found) {
        if (wanted.equals(found)) {
            return IntStream.range(0, wanted.size()).toArray();
        }
        Map<String, Integer> unique = placesOf(wanted);
        Map<String, Integer> places = placesOf(found);
        return wanted.stream()
                .mapToInt(label -> unique.getOrDefault(label, -1) < 0 ? -1 : places.getOrDefault(label, -1))
                .toArray();
    }

    private static Map<String, Integer> placesOf(List<String> labels) {
        Map<String, Integer> places = new HashMap<>();
        for (int i = 0; i < labels.size(); i++) {
            places.merge(labels.get(i), i, (first, again) -> -1);
        }
        return places;
    }

    /**
     * For each message, the next that is about any of the same things, which skips those of other publishers. If there
     * is none, it is simply the next. The last has -1.
     */
    public static int[] successors(Column messages) {
        List<List<String>> subjects = subjectsOf(messages);
        Map<String, Integer> later = new HashMap<>();
        int[] next = new int[messages.size()];
        for (int row = next.length - 1; row >= 0; row--) {
            int nearest = next.length;
            for (String subject : subjects.get(row)) {
                Integer found = later.put(subject, row);
                nearest = found == null || found == row ? nearest : Math.min(nearest, found);
            }
            next[row] = nearest < next.length ? nearest : row + 1 < next.length ? row + 1 : -1;
        }
        return next;
    }

    /** For each message, at least one text. Two that share one are about the same thing. */
    public static List<List<String>> subjectsOf(Column messages) {
        List<List<String>> frames = new ArrayList<>();
        List<List<String>> subjects = new ArrayList<>();
        IntStream.range(0, messages.size()).forEach(row -> subjects.add(new ArrayList<>()));
        gather(messages, List.of(), frames, subjects);
        List<String> keys = keysOf(messages, frames);
        for (int row = 0; row < subjects.size(); row++) {
            if (subjects.get(row).isEmpty()) {
                subjects.get(row).add("");
            }
            subjects.get(row).replaceAll(keys.get(row)::concat);
        }
        return subjects;
    }

    private static void gather(
            Column column, List<String> path, List<List<String>> frames, List<List<String>> subjects) {
        if (column instanceof StructColumn structs) {
            framesIn(column.type()).forEach(frame -> frames.add(Nested.join(path, frame)));
            namesIn(column.type()).map(name -> Nested.at(column, List.of(name))).ifPresent(names -> {
                for (int row = 0; row < names.size(); row++) {
                    subjects.get(row).addAll(textsOf(names, row));
                }
            });
            for (int i = 0; i < structs.children().size(); i++) {
                String name = column.type().fields().get(i).name();
                gather(structs.flatten(i), Nested.join(path, List.of(name)), frames, subjects);
            }
        } else if (column instanceof ListColumn lists
                && !keysIn(lists.elements().type()).isEmpty()) {
            List<String> keys = keysOf(lists.elements(), keysIn(lists.elements().type()));
            for (int row = 0; row < lists.size(); row++) {
                subjects.get(row).addAll(keys.subList(lists.start(row), lists.end(row)));
            }
        }
    }
}
