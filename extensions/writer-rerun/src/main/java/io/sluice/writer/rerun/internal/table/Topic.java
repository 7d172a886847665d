package io.sluice.writer.rerun.internal.table;

import com.google.common.collect.Lists;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.Kind;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Shows messages, and stores them as they are too. Their types are known by their fields, so that those of ROS 1, ROS 2
 * and Foxglove are one, in any encoding, and after they were stored in a table.
 */
final class Topic implements Display {
    private static final Set<String> NOT_PLOTTED = Set.of("header", "stamp", "timestamp", "layout", "_present");
    private static final Pattern CODEC = Pattern.compile("(?i)26[45]|hevc|av1|jpe?g|png");
    private static final int MOST_LINES = 32;
    private static final int MOST_INTEGER_LINES = 4;

    private final EntityPath entity;
    private final Displays displays;
    private final Log log;
    private final Pictures pictures;
    private final Joints joints;
    private final Transforms transforms;
    private final Map<String, Plot> plots = new HashMap<>();

    Topic(EntityPath entity, Displays displays) {
        this.entity = entity;
        this.displays = displays;
        log = displays.log;
        pictures = new Pictures(entity, log);
        joints = new Joints(entity, displays);
        transforms = new Transforms(entity, displays);
    }

    static boolean isKnown(Type type) {
        Message message = new Message(Column.nulls(type, 0));
        return isImage(message)
                || Joints.takes(message)
                || Transforms.takes(message)
                || Transforms.poseIn(message).isPresent()
                || PointClouds.takes(message);
    }

    private static boolean isImage(Message message) {
        return message.hasText("data")
                && (message.hasText("format")
                        || (message.hasText("encoding") && message.hasNumbers("width", "height")));
    }

    @Override
    public void show(Column values, Times times) {
        Message message = new Message(values);
        if (isImage(message)) {
            log.putPlain(entity, showImages(message, times), times);
            return;
        }
        if (Joints.takes(message)) {
            joints.show(message, times);
        } else if (Transforms.takes(message)) {
            transforms.show(message, times);
        } else if (PointClouds.takes(message)) {
            log.put(PointClouds.of(entity, message), times);
        } else if (TextLogs.takes(message)) {
            log.put(TextLogs.of(entity, message), times);
        } else {
            Transforms.poseIn(message).ifPresent(path -> transforms.showPose(message, path, times));
            plot(message, times);
        }
        log.putPlain(entity, values, times);
    }

    /** Returns the messages without the bytes that went into pictures unchanged. */
    private Column showImages(Message message, Times times) {
        BytesColumn data = (BytesColumn) message.get("data");
        if (data.type().kind() == Kind.STRING) {
            var unused = pictures.show(Pictures.fromBase64(data), times, /* mayBePackets= */ true);
            return message.column();
        }
        // Pixels may start as anything does, so only an encoding that names a codec makes them packets.
        if (message.hasText("encoding") && message.texts("encoding").stream().noneMatch(CODEC.asPredicate())) {
            return message.with("data", RawImages.showMessages(entity, message, times, log));
        }
        pictures.showDepths(data, message.texts("format"), times);
        return message.with("data", pictures.show(data, times, /* mayBePackets= */ true));
    }

    /**
     * One plot of its floats, or of all its numbers if they are few, and one for each list of floats. They are below the
     * topic, since the viewer would draw the message's own numbers over them.
     */
    private void plot(Message message, Times times) {
        List<Named> leaves = leavesOf(message.column(), "").toList();
        List<Named> numbers = leaves.stream()
                .filter(leaf -> Numbers.isPlotted(leaf.field().type()))
                .toList();
        List<Named> floats = numbers.stream()
                .filter(leaf -> leaf.field().type().kind().isFloat())
                .toList();
        List<Named> lines =
                numbers.size() <= MOST_INTEGER_LINES ? numbers : floats.subList(0, Math.min(floats.size(), MOST_LINES));
        if (!lines.isEmpty()) {
            Column values = Numbers.doubles(
                    times.size() * lines.size(),
                    i -> Numbers.at(lines.get(i % lines.size()).column(), i / lines.size()));
            plots.computeIfAbsent(
                            "",
                            unused -> new Plot(
                                    displays.claim(entity, "values"), log, Lists.transform(lines, Named::name)))
                    .show(Numbers.inRows(values, times.size()), times);
        }
        for (Named leaf : message.hasText("distortion_model") ? List.<Named>of() : leaves) {
            Type type = leaf.field().type();
            if (type.kind().isList()
                    && type.element().type().kind().isFloat()
                    && !leaf.name().endsWith("covariance")) {
                Display lists = plots.computeIfAbsent(
                        leaf.name(),
                        name -> new Plot(displays.claim(entity, name), log, displays.names.of(leaf.field())))::show;
                lists.showPresent(leaf.column(), times);
            }
        }
    }

    private static Stream<Named> leavesOf(Column struct, String prefix) {
        return Named.membersOf(struct).stream()
                .filter(member -> !NOT_PLOTTED.contains(member.name()))
                .flatMap(member -> member.column() instanceof StructColumn inner
                        ? leavesOf(inner, prefix + member.name() + ".")
                        : Stream.of(new Named(member.field().withName(prefix + member.name()), member.column())));
    }
}
