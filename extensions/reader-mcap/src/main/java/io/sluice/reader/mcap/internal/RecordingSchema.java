package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterators;
import com.google.common.primitives.Ints;
import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.episodes.PacketCodec;
import io.sluice.reader.mcap.McapOptions;
import io.sluice.reader.mcap.internal.bag.Bag;
import io.sluice.reader.mcap.internal.codec.Codec;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.reader.mcap.internal.file.Splits;
import io.sluice.reader.mcap.internal.sync.Interpolation;
import io.sluice.reader.mcap.internal.sync.Labels;
import io.sluice.reader.mcap.internal.sync.Nested;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's settings, fitted to one recording: the codec of each topic, and the columns of a row. */
final class RecordingSchema {
    final McapSettings settings;
    final Recording recording;
    final Map<String, Codec> codecs;
    final Map<String, Leaf> fields = new LinkedHashMap<>();
    final Map<String, Leaf> videos = new LinkedHashMap<>();
    final @Nullable Leaf clock;
    final List<String> warnings;

    /** Null if messages are aligned by their log times. */
    final @Nullable Stamps stamps;

    /** The videos of a table that are packets of a codec, not pictures. */
    final Set<Leaf> packetVideos = new HashSet<>();

    /** Those of them that follow another clock, and whose packets can lie end to end. */
    final Map<Leaf, PacketCodec> alignedStreams = new LinkedHashMap<>();

    /** For the fields that are selected without their names, those that every message must have. */
    final Map<Leaf, Names> names = new HashMap<>();

    /** Each topic's type as it is stored, and as it is in records. */
    private final Map<String, Type> types = new HashMap<>();

    private final Map<String, Type> alignedTypes = new HashMap<>();
    private final Map<Leaf, List<List<String>>> contexts = new HashMap<>();

    /** A field that names joints or a frame, and its first value in the recording. */
    record Names(Leaf label, List<String> first) {}

    RecordingSchema(Bag bag, Splits files, McapSettings settings) throws IOException {
        this.settings = settings;
        recording = Recording.read(
                files, settings.limits(), settings.allowsTruncated(), start -> holdsEnough(start, files, settings));
        bag.checkOrder(recording);
        warnings = new ArrayList<>(bag.warnings());
        warnings.addAll(recording.warnings());
        codecs = Codecs.of(recording, settings, topics -> messagesToInferFrom(files, topics), warnings::add);
        codecs.forEach((topic, codec) -> types.put(topic, codec.type()));
        Map<String, String> named = settings.fields();
        if (named == null) {
            settings.defaultTopics(Leaf.topicsIn(recording)).stream()
                    .flatMap(topic -> find(topic).leaves())
                    .filter(leaf -> !leaf.path().isEmpty() || leaf.type().kind() != Kind.NULL)
                    .forEach(this::addDefault);
        } else {
            named.forEach((name, source) -> fields.put(name, find(source)));
        }
        settings.videos().forEach((name, source) -> videos.put(name, find(source)));
        clock = settings.clockSource().map(this::find).orElse(null);
        videos.values().forEach(Pictures::check);
        stamps = settings.usesStamps() ? new Stamps(codecs, withClock()) : null;
        settings.limits().checkColumns(fields.size());
        settleTypes(new MessageProbe(codecs, topics -> messagesToInferFrom(files, topics)));
        findNames(new MessageProbe(codecs, topics -> recording.messages(files, topics, false)));
        SourceProbe probe = new SourceProbe(this, files);
        withClock().forEach(probe::checkPicks);
        if (settings.isTable()) {
            videos.values().stream().filter(probe::hasPackets).forEach(packetVideos::add);
            packetVideos.stream()
                    .filter(this::isAligned)
                    .forEach(video -> probe.codecOf(video).ifPresent(codec -> alignedStreams.put(video, codec)));
        }
    }

    private List<Leaf> withClock() {
        return Stream.concat(sources(), Stream.ofNullable(clock)).distinct().toList();
    }

    private void settleTypes(MessageProbe probe) {
        Set<String> json = recording.channels().stream()
                .filter(channel -> channel.encoding().equals("json"))
                .map(Channel::topic)
                .collect(toSet());
        types.putAll(probe.typesFor(fields.values().stream()
                .filter(leaf -> !json.contains(leaf.topic()))
                .filter(leaf -> Nested.holds(leaf.picks().typeIn(leaf.type()), Kind.STRING::equals))
                .toList()));
        boolean interpolates = settings.method() == McapOptions.SyncMethod.INTERPOLATE;
        types.forEach((topic, type) -> alignedTypes.put(topic, interpolates ? Interpolation.typeFor(type) : type));
        fields.values().stream()
                .filter(leaf -> interpolates && isAligned(leaf))
                .forEach(leaf -> contexts.put(leaf, Interpolation.contextOf(typeOf(leaf.topic()), leaf.path())));
    }

    private void findNames(MessageProbe probe) {
        Map<Leaf, Names> byLabel = new HashMap<>();
        for (Leaf leaf : fields.values()) {
            Type message = typeOf(leaf.topic());
            Labels.labelOf(message, leaf.path())
                    .filter(unused -> !leaf.isNamed())
                    .map(path -> new Leaf(leaf.topic(), path, Nested.at(message, path)))
                    .filter(label -> fields.values().stream().noneMatch(field -> field.contains(label)))
                    .ifPresent(label -> names.put(
                            leaf,
                            byLabel.computeIfAbsent(label, unused -> new Names(label, probe.firstNamesOf(label)))));
        }
    }

    /** Makes the fields without their names mean what they do in another recording. */
    void adoptNames(RecordingSchema first) {
        for (Names known : first.names.values()) {
            names.replaceAll((field, own) -> known.first().isEmpty()
                            || !own.label().name().equals(known.label().name())
                    ? own
                    : new Names(own.label(), known.first()));
        }
    }

    /** Whether the start of a file in time order has more episodes than are wanted, so that those are whole. */
    private static boolean holdsEnough(Recording start, Splits files, McapSettings settings) {
        try {
            return settings.assumesOrder()
                    && settings.isCapped()
                    && settings.splits()
                    && Iterators.size(new EpisodeSplitter(start, files, settings, Workers.inline(), unused -> {}))
                            > settings.rowCap();
        } catch (Leaf.UnknownSource notYet) {
            return false;
        }
    }

    private void addDefault(Leaf leaf) {
        if (fields.put(leaf.name(), leaf) != null) {
            throw RowSchema.clash(leaf.name());
        }
    }

    /** Under a row cap, only the rows read count. */
    private Iterator<Message> messagesToInferFrom(Splits files, Set<String> topics) {
        return settings.isCapped()
                ? Iterators.concat(episodes(files, unused -> {}))
                : recording.messages(files, topics, true);
    }

    Iterator<Iterator<Message>> episodes(Splits files, Consumer<String> listener) {
        return Iterators.limit(
                new EpisodeSplitter(recording, files, settings, Workers.inline(), listener),
                Ints.saturatedCast(settings.rowCap()));
    }

    private Leaf find(String source) {
        String topic = Leaf.topicOf(source, Leaf.topicsIn(recording));
        return SourceParser.parse(source, topic, typeOf(topic));
    }

    private Type typeOf(String topic) {
        return requireNonNull(types.get(topic));
    }

    /** A field's type in a record. */
    Type typeOf(Leaf field) {
        Type message = requireNonNull((isAligned(field) ? alignedTypes : types).get(field.topic()));
        return field.picks().typeIn(Nested.at(message, field.path()));
    }

    /** Whether a leaf's values are picked for the clock's times, rather than taken from the clock's own messages. */
    boolean isAligned(Leaf leaf) {
        if (clock == null) {
            return hasClock();
        }
        return !leaf.topic().equals(clock.topic())
                || (leaf.isNamed() && !leaf.picks().names().equals(clock.picks().names()));
    }

    /** Whether the records are at the times of a source or of a rate. */
    boolean hasClock() {
        return clock != null || settings.rate() != null;
    }

    /** The fields and videos. */
    Stream<Leaf> sources() {
        return Stream.concat(fields.values().stream(), videos.values().stream()).distinct();
    }

    /** Whether every message of its topic has a value for a source, so that none need be decoded to tell. */
    boolean isAlwaysPresent(Leaf leaf) {
        return !leaf.isNamed()
                && recording.channels().stream()
                        .filter(channel -> channel.topic().equals(leaf.topic()))
                        .allMatch(channel -> leaf.path().isEmpty()
                                ? !channel.encoding().equals("json")
                                : channel.definition().encoding().matches("ros[12]msg"));
    }

    /** Messages with their times, in the same order. */
    Iterator<Timed> timed(Iterator<Message> messages) {
        return stamps == null ? Iterators.transform(messages, Timed::logged) : stamps.of(messages);
    }

    /** As {@link #timed}, for a whole episode, whose stamps must be fit to sort by. */
    Iterator<Timed> checked(Iterator<Message> episode) {
        return stamps == null ? timed(episode) : new StampCheck(timed(episode));
    }

    /** Decoded messages, cut down to a source and what blending it needs. */
    Column cutTo(Leaf leaf, Column messages) {
        List<List<String>> context = contextOf(leaf);
        return Nested.prune(leaf.narrow(messages), context.isEmpty() ? List.of(leaf.path()) : context);
    }

    /** The paths that are needed to blend a field. None if it is not blended. */
    List<List<String>> contextOf(Leaf field) {
        return contexts.getOrDefault(field, List.of());
    }

    Optional<List<String>> formatOf(Leaf video) {
        return Images.formatOf(video, typeOf(video.topic()));
    }

    boolean hasFps() {
        return hasClock() || settings.fps() != null;
    }

    /** The paths that are needed in a topic's messages. */
    List<List<String>> pathsIn(String topic) {
        if (settings.fields() == null
                && fields.values().stream().anyMatch(leaf -> leaf.topic().equals(topic))) {
            return List.of(List.of());
        }
        return Stream.of(sources(), names.values().stream().map(Names::label), Stream.ofNullable(clock))
                .flatMap(leaves -> leaves)
                .filter(leaf -> leaf.topic().equals(topic))
                .flatMap(this::pathsOf)
                .distinct()
                .toList();
    }

    /** The paths that are needed for one source. */
    Stream<List<String>> pathsOf(Leaf leaf) {
        List<List<String>> paths = new ArrayList<>(contextOf(leaf));
        paths.addAll(leaf.picks().labelPaths());
        if (videos.containsValue(leaf)) {
            paths.addAll(Images.pathsOf(leaf));
            formatOf(leaf).ifPresent(paths::add);
        }
        if (!videos.containsValue(leaf) || fields.containsValue(leaf)) {
            paths.add(leaf.path());
        }
        return paths.stream();
    }

    Schema schema() {
        return RowSchema.of(this);
    }
}
