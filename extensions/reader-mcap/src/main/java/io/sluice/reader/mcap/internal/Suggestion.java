package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import io.sluice.DataException;
import io.sluice.Option;
import io.sluice.data.Column;
import io.sluice.reader.mcap.McapOptions;
import io.sluice.reader.mcap.internal.Overview.Topic;
import io.sluice.reader.mcap.internal.codec.Codec;
import io.sluice.reader.mcap.internal.codec.ProtobufCodec;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.file.Splits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The options that make a recording a table of frames. It decodes one message of each camera and protobuf topic. */
final class Suggestion {
    /** A picture that comes more seldom than this, in Hz, is a map or a snapshot. */
    private static final double SLOWEST_CLOCK = 1;

    private static final Pattern HOUSEKEEPING =
            Pattern.compile("(.*/)?(rosout(_agg)?|clock|tf(_static)?|diagnostics(_agg)?|parameter_events)");

    private final Overview overview;
    private final List<Topic> cameras = new ArrayList<>();
    private final List<Topic> streams = new ArrayList<>();
    private final List<Topic> others = new ArrayList<>();
    private final Map<String, String> notes = new HashMap<>();
    private boolean hasUnreadable;
    private boolean hasUnknownFields;

    Suggestion(Overview overview, Splits files, McapSettings settings) {
        this.overview = overview;
        Set<String> indexed = Leaf.topicsIn(overview.indexed());
        for (Topic topic : overview.topics()) {
            try {
                if (indexed.contains(topic.name())) {
                    add(topic, files, settings);
                } else {
                    others.add(topic);
                }
            } catch (DataException e) {
                notes.put(topic.name(), "cannot be read");
                hasUnreadable = true;
            }
        }
    }

    private void add(Topic topic, Splits files, McapSettings settings) {
        Set<String> own = Set.of(topic.name());
        List<Message> first = topic.isNamedAsCamera() || topic.encoding().equals("protobuf")
                ? ImmutableList.copyOf(Iterators.limit(overview.indexed().messages(files, own, false), 1))
                : List.of();
        List<String> warnings = new ArrayList<>();
        Codec codec =
                requireNonNull(Codecs.of(overview.indexed(), own, settings, unused -> first.iterator(), warnings::add)
                        .get(topic.name()));
        if (codec.equals(Codec.BYTES)) {
            notes.put(topic.name(), warnings.toString().contains("msgPath") ? "needs msgPath" : "stays bytes");
        }
        Optional<Codec> skipping = !first.isEmpty() && codec instanceof ProtobufCodec protobuf
                ? protobuf.skippingUnknownFieldsOf(first.get(0))
                : Optional.empty();
        Optional<byte[]> frame = first.isEmpty() || !topic.isNamedAsCamera() || notes.containsKey(topic.name())
                ? Optional.empty()
                : frameIn(first, skipping.orElse(codec));
        if (skipping.isPresent()) {
            notes.put(topic.name(), "has fields that its schema lacks");
            hasUnknownFields = true;
        }
        (frame.isPresent() ? cameras : others).add(topic);
        frame.filter(Images::isPacket).ifPresent(unused -> streams.add(topic));
    }

    private static Optional<byte[]> frameIn(List<Message> first, Codec codec) {
        Column image = codec.decode(first, List.of(List.of()), unused -> {});
        try {
            Images.check(new Leaf(first.get(0).channel().topic(), List.of(), codec.type()));
            return Optional.of(Images.frameOf(image, 0));
        } catch (DataException notPicture) {
            return Optional.empty();
        }
    }

    /** Why a topic's messages will not become columns, or not all of each. */
    Optional<String> noteOn(Topic topic) {
        return Optional.ofNullable(notes.get(topic.name()));
    }

    /** A camera, or else the joints, or else the busiest topic, and one of ROS's own only at need. */
    Optional<Topic> clock() {
        // Only a table without a clock keeps two streams whole, whatever their codec.
        if (streams.size() > 1) {
            return Optional.empty();
        }
        Predicate<Topic> isSteady = topic -> overview.rateOf(topic).orElse(0.0) >= SLOWEST_CLOCK;
        return Stream.of(
                        streams.stream(),
                        cameras.stream().filter(isSteady),
                        others.stream()
                                .filter(isSteady)
                                .filter(topic -> topic.type().endsWith("JointState")),
                        others.stream()
                                .filter(topic -> topic.messages() > 1
                                        && !HOUSEKEEPING.matcher(topic.name()).matches()),
                        Stream.concat(cameras.stream(), others.stream()).filter(topic -> topic.messages() > 0))
                .flatMap(kind -> kind.max(Comparator.comparingLong(Topic::messages)).stream())
                .findFirst();
    }

    List<String> options() {
        List<String> options = new ArrayList<>();
        options.add(McapOptions.TABLE.name() + "=true");
        clock().ifPresent(clock -> options.add(McapOptions.SYNC_PRIMARY.name() + "=" + clock.name()));
        if (!cameras.isEmpty()) {
            options.add(listOf(
                    McapOptions.VIDEOS,
                    cameras.stream()
                            .map(camera -> nameOf(camera) + "=" + camera.name())
                            .toList()));
        }
        if (hasUnknownFields) {
            options.add(McapOptions.SKIP_UNKNOWN_FIELDS.name() + "=true");
        }
        if (hasUnreadable) {
            options.add(listOf(
                    McapOptions.FIELDS,
                    others.isEmpty()
                            ? List.of("none")
                            : others.stream().map(Topic::name).toList()));
        }
        return options;
    }

    static String listOf(Option<List<String>> option, List<String> items) {
        return option.name() + "="
                + items.stream()
                        .map(item -> item.contains(",") || item.contains("\"")
                                ? '"' + item.replace("\"", "\"\"") + '"'
                                : item)
                        .collect(joining(","));
    }

    /** {@code /wrist/image_raw/compressed} is {@code wrist}, unless another column would be called that too. */
    private String nameOf(Topic camera) {
        String name = shortNameOf(camera);
        boolean isOwn = !name.isEmpty()
                && !List.of("timestamp", "frame_index", "episode_index", "fps").contains(name)
                && overview.topics().stream()
                        .noneMatch(other -> !other.equals(camera)
                                && (other.name().equals(name)
                                        || (cameras.contains(other)
                                                && shortNameOf(other).equals(name))));
        return isOwn ? name : camera.name().replace('=', '_');
    }

    private static String shortNameOf(Topic camera) {
        String name = camera.name().replaceFirst("(?<=.)(/image(_raw)?)?(/compressed)?$", "");
        return CharMatcher.is('_').trimFrom(name.replaceAll("\\W+", "_"));
    }
}
