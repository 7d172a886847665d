package io.sluice.writer.rerun.internal.table;

import com.google.common.primitives.Ints;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.writer.rerun.internal.chunk.Cells;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Poses, and the transforms between named frames that {@code /tf} carries. */
final class Transforms {
    private static final int MOST_FRAMES = 1000;

    private final EntityPath entity;
    private final Displays displays;
    private final Map<String, EntityPath> byChild = new HashMap<>();

    Transforms(EntityPath entity, Displays displays) {
        this.entity = entity;
        this.displays = displays;
    }

    static boolean takes(Message message) {
        return transformIn(elementsOf(message)).isPresent();
    }

    private static Message elementsOf(Message message) {
        return message.find("transforms").orElse(null) instanceof ListColumn lists
                ? new Message(Cells.elementsOf(lists))
                : message;
    }

    private static Optional<String> transformIn(Message message) {
        return Stream.of("transform.", "")
                .filter(at ->
                        message.hasText("child_frame_id") && isRigid(message, at + "translation", at + "rotation"))
                .findFirst();
    }

    /** Where the pose is in a {@code Pose}, {@code PoseStamped}, {@code Odometry} and their like. */
    static Optional<String> poseIn(Message message) {
        return Stream.of("", "pose.", "pose.pose.")
                .filter(at -> isRigid(message, at + "position", at + "orientation"))
                .findFirst();
    }

    private static boolean isRigid(Message message, String vector, String quaternion) {
        return message.hasNumbers(pathsOf(vector, "xyz")) && message.hasNumbers(pathsOf(quaternion, "xyzw"));
    }

    private static String[] pathsOf(String vector, String axes) {
        return axes.chars().mapToObj(axis -> vector + "." + (char) axis).toArray(String[]::new);
    }

    private static ChunkBuilder rigid(EntityPath entity, Message message, String vector, String quaternion) {
        List<Column> parts =
                Stream.of(pathsOf(quaternion, "xyzw")).map(message::get).toList();
        Column rotations = Numbers.vectors(parts);
        // A publisher that has no orientation leaves it zero, which is no rotation.
        Bits isRotation = Bits.of(
                rotations.size(),
                row -> !rotations.isNull(row) && parts.stream().anyMatch(part -> Numbers.at(part, row) != 0));
        return new ChunkBuilder(entity)
                .single(
                        "Transform3D:translation",
                        Numbers.vectors(Stream.of(pathsOf(vector, "xyz"))
                                .map(message::get)
                                .toList()))
                .single("Transform3D:quaternion", rotations.withValidity(isRotation))
                .single("Transform3D:parent_frame", message.frames("header.frame_id", "parent_frame_id", "frame_id"));
    }

    void showPose(Message message, String at, Times times) {
        displays.log.put(rigid(entity, message, at + "position", at + "orientation"), times);
    }

    /** Each child frame is an entity. */
    void show(Message message, Times times) {
        Message all = elementsOf(message);
        String at = transformIn(all).orElseThrow();
        int[] messageOf = new int[all.column().size()];
        if (message.find("transforms").orElse(null) instanceof ListColumn lists) {
            for (int row = 0; row < lists.size(); row++) {
                Arrays.fill(
                        messageOf,
                        lists.start(row) - lists.start(0),
                        lists.end(row) - lists.start(0),
                        lists.isNull(row) ? -1 : row);
            }
        } else {
            Arrays.setAll(messageOf, row -> row);
        }
        Column children = all.frames("child_frame_id");
        Map<String, List<Integer>> rowsByChild = new LinkedHashMap<>();
        for (int row = 0; row < messageOf.length; row++) {
            if (!children.isNull(row) && messageOf[row] >= 0) {
                rowsByChild
                        .computeIfAbsent(children.text(row), unused -> new ArrayList<>())
                        .add(row);
            }
        }
        rowsByChild.forEach((child, list) -> {
            if (byChild.size() < MOST_FRAMES || byChild.containsKey(child)) {
                int[] rows = Ints.toArray(list);
                ChunkBuilder chunk = rigid(
                                byChild.computeIfAbsent(child, this::entityOf),
                                new Message(all.column().take(rows)),
                                at + "translation",
                                at + "rotation")
                        .single("Transform3D:child_frame", children.take(rows));
                displays.log.put(
                        chunk,
                        times.take(IntStream.of(rows).map(row -> messageOf[row]).toArray()));
            }
        });
    }

    private EntityPath entityOf(String child) {
        EntityPath own = displays.claim(entity, child);
        displays.log.putStatic(new ChunkBuilder(own).value("CoordinateFrame:frame", Type.STRING, child));
        return own;
    }
}
