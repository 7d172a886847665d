package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterators;
import com.google.common.primitives.Ints;
import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.data.Video;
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
import io.sluice.spi.Messages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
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
        videos.values().forEach(Images::check);
        settings.limits().checkColumns(fields.size());
        settleTypes(new MessageProbe(codecs, topics -> messagesToInferFrom(files, topics)));
        findNames(new MessageProbe(codecs, topics -> recording.messages(files, topics, false)));
    }

    private void settleTypes(MessageProbe probe) {
        Set<String> json = recording.channels().stream()
                .filter(channel -> channel.encoding().equals("json"))
                .map(Channel::topic)
                .collect(toSet());
        types.putAll(probe.typesFor(fields.values().stream()
                .filter(leaf -> !json.contains(leaf.topic()))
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
                    && Iterators.size(new EpisodeSplitter(start, files, settings, unused -> {})) > settings.rowCap();
        } catch (Leaf.UnknownSource notYet) {
            return false;
        }
    }

    private void addDefault(Leaf leaf) {
        if (fields.put(leaf.name(), leaf) != null) {
            throw clash(leaf.name());
        }
    }

    private static DataException clash(String name) {
        return new DataException(
                "two columns of a record would be named " + Messages.quote(name) + "; set fields, as name=source");
    }

    /** Under a row cap, only the rows read count. */
    private Iterator<Message> messagesToInferFrom(Splits files, Set<String> topics) {
        return settings.isCapped()
                ? Iterators.concat(Iterators.transform(episodes(files, unused -> {}), List::iterator))
                : recording.messages(files, topics, true);
    }

    Iterator<List<Message>> episodes(Splits files, Consumer<String> listener) {
        return Iterators.limit(
                new EpisodeSplitter(recording, files, settings, listener), Ints.saturatedCast(settings.rowCap()));
    }

    private Leaf find(String source) {
        String topic = Leaf.topicOf(source, Leaf.topicsIn(recording));
        return new Leaf(topic, List.of(), typeOf(topic)).descend(source);
    }

    private Type typeOf(String topic) {
        return requireNonNull(types.get(topic));
    }

    /** A field's type in a record. */
    Type typeOf(Leaf field) {
        return Nested.at(requireNonNull((isAligned(field) ? alignedTypes : types).get(field.topic())), field.path());
    }

    /** Whether a leaf's values are picked for the clock's times, rather than taken from the clock's own messages. */
    boolean isAligned(Leaf leaf) {
        return clock != null && !leaf.topic().equals(clock.topic());
    }

    /** The paths that are needed to blend a field. None if it is not blended. */
    List<List<String>> contextOf(Leaf field) {
        return contexts.getOrDefault(field, List.of());
    }

    Optional<List<String>> formatOf(Leaf video) {
        return Images.formatOf(video, typeOf(video.topic()));
    }

    boolean hasFps() {
        return clock != null || settings.fps() != null;
    }

    /** The paths that are needed in a topic's messages. */
    List<List<String>> pathsIn(String topic) {
        if (settings.fields() == null
                && fields.values().stream().anyMatch(leaf -> leaf.topic().equals(topic))) {
            return List.of(List.of());
        }
        Predicate<Leaf> isOwn = leaf -> leaf.topic().equals(topic);
        Set<List<String>> paths = new LinkedHashSet<>();
        fields.values().stream().filter(isOwn).forEach(field -> {
            paths.add(field.path());
            paths.addAll(contextOf(field));
        });
        videos.values().stream().filter(isOwn).forEach(video -> {
            paths.addAll(Images.pathsOf(video));
            formatOf(video).ifPresent(paths::add);
        });
        names.values().stream().map(Names::label).filter(isOwn).forEach(label -> paths.add(label.path()));
        Stream.ofNullable(clock)
                .filter(isOwn.and(leaf -> !videos.containsValue(leaf)))
                .forEach(leaf -> paths.add(leaf.path()));
        return List.copyOf(paths);
    }

    Schema schema() {
        List<Field> record = new ArrayList<>(List.of(
                Field.of("frame_index", Type.INT64),
                Field.of("timestamp", Type.FLOAT64),
                Field.of("log_time_ns", Type.INT64)));
        fields.forEach((name, leaf) -> {
            record.add(Field.of(name, typeOf(leaf)));
            if (isAligned(leaf) && settings.includesSkew()) {
                record.add(Field.of("mcap." + name + ".timestamp", Type.FLOAT64));
                record.add(Field.of("mcap." + name + ".skew_ms", Type.FLOAT64));
            }
        });
        Set<String> taken = new HashSet<>();
        for (Field field : record) {
            if (!taken.add(field.name())) {
                throw clash(field.name());
            }
        }
        List<Field> row = new ArrayList<>(
                List.of(Field.of("episode_index", Type.INT64), Field.of("records", Type.list(Type.struct(record)))));
        if (!videos.isEmpty()) {
            row.add(Field.of(
                    "videos",
                    Type.struct(videos.keySet().stream().map(Video::field).toList())));
        }
        if (hasFps()) {
            row.add(Field.of("fps", Type.FLOAT64));
        }
        return Schema.of(row);
    }
}
