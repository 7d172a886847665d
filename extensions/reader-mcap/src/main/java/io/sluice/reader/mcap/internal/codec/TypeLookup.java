package io.sluice.reader.mcap.internal.codec;

import io.sluice.DataException;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Works out one message's layout. What its own definition lacks comes from {@code msgPath}, or else from a release of ROS. */
final class TypeLookup {
    final Limits limits;
    private final MessagePath path;
    private final String release;
    private int fieldCount;
    private boolean usedRelease;

    private TypeLookup(MessagePath path, String release, Limits limits) {
        this.path = path;
        this.release = release;
        this.limits = limits;
    }

    /** One layout, or several if the releases differ in a type that the definition lacks. */
    static List<Layout> layoutsOf(Channel.Definition definition, boolean isRos1, MessagePath path, Limits limits) {
        Set<Layout> layouts = new LinkedHashSet<>();
        for (String release : isRos1 ? List.of(StandardTypes.ROS1) : StandardTypes.ROS2) {
            TypeLookup lookup = new TypeLookup(path, release, limits);
            layouts.add(definition.data().isBlank() ? lookup.find(definition.name(), 0) : lookup.parse(definition, 0));
            if (!lookup.usedRelease) {
                break;
            }
        }
        return List.copyOf(layouts);
    }

    /** As {@code package/Name}. */
    static String plain(String name) {
        return name.replace("::", "/").replace("/msg/", "/");
    }

    boolean isRos1() {
        return release.equals(StandardTypes.ROS1);
    }

    /** A few types that each hold the next twice would otherwise never end. */
    void countField() {
        limits.checkColumns(++fieldCount);
    }

    private Layout parse(Channel.Definition definition, int depth) {
        return definition.encoding().equals("ros2idl")
                ? IdlDefinitions.layoutOf(definition, this, depth)
                : RosDefinitions.layoutOf(definition, this, depth);
    }

    Layout find(String type, int depth) {
        limits.checkDepth(depth);
        String name = plain(type);
        Optional<Channel.Definition> found = path.find(name, name, limits)
                .or(() -> standard(name))
                .or(() -> path.find(name.substring(name.lastIndexOf('/') + 1), name, limits));
        if (found.isEmpty() && depth == 0 && name.endsWith("Empty")) {
            return Layout.EMPTY;
        }
        return parse(
                found.orElseThrow(() -> new DataException("the recording does not define " + Messages.quote(name)
                        + "; set msgPath to a folder with its .msg or .idl file")),
                depth);
    }

    private Optional<Channel.Definition> standard(String name) {
        usedRelease |= StandardTypes.differsByRelease(name);
        return StandardTypes.find(name, release).map(text -> new Channel.Definition(name, "ros2msg", text));
    }
}
