package io.sluice.reader.tfrecord.internal;

import static io.sluice.spi.Messages.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Ints;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Type;
import io.sluice.reader.tfrecord.TfdsOptions;
import io.sluice.spi.Limits;
import io.sluice.spi.ReadRequest;
import io.sluice.support.bytes.JsonNodes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads features.json, which is the JSON form of {@code Feature} in TFDS's feature.proto.
 *
 * <p>See <a href="https://github.com/tensorflow/datasets/blob/master/tensorflow_datasets/core/proto/feature.proto">feature.proto</a>.
 */
final class FeatureParser {
    private static final List<Type> NUMBERS = List.of(
            Type.INT8,
            Type.INT16,
            Type.INT32,
            Type.INT64,
            Type.UINT8,
            Type.UINT16,
            Type.UINT32,
            Type.UINT64,
            Type.FLOAT16,
            Type.FLOAT32,
            Type.FLOAT64);
    private static final List<Type> PIXEL_TYPES = List.of(Type.UINT8, Type.UINT16, Type.FLOAT32);

    /** A feature's path, and the lengths of the sequences around it. */
    private record Place(String path, List<Integer> sequences) {
        Key key() {
            return Key.of(path);
        }

        Place member(String name) {
            return new Place(path.isEmpty() ? name : path + "/" + name, sequences);
        }

        Place element(int length) {
            return new Place(
                    path, Stream.concat(sequences.stream(), Stream.of(length)).toList());
        }

        StoredTensor scalar(Type type) {
            return new StoredTensor(key(), type, List.of(), sequences);
        }
    }

    private final boolean decodesImages;
    private final Type textType;
    private final Limits limits;
    private final Set<String> videoPaths;
    private final Map<String, StoredTensor> framesByPath = new TreeMap<>();
    private int count;

    /** Features at the video paths are left out of what it parses. */
    FeatureParser(ReadRequest request, Collection<String> videoPaths) {
        decodesImages = request.settings().get(TfdsOptions.DECODE_IMAGES);
        textType = request.settings().get(TfdsOptions.STRINGS_AS_BYTES) ? Type.BINARY : Type.STRING;
        limits = request.limits();
        this.videoPaths = Set.copyOf(videoPaths);
    }

    /** The top features, sorted by name, since their order in the document is arbitrary. */
    Map<String, Feature> parse(JsonNode document) {
        if (document.has("type") && document.has("content")) {
            throw new DataException(
                    "it has the layout of early TFDS versions; save it again with a current one's features.save_config");
        }
        Feature root = parse(document, new Place("", List.of()), 0);
        return root == null ? Map.of() : columnsOf(root);
    }

    /** A sequence at the top has no name, so each of its members becomes a sequence. */
    private static Map<String, Feature> columnsOf(Feature root) {
        if (root instanceof DictFeature dict) {
            return dict.members();
        }
        if (!(root instanceof SequenceFeature sequence)) {
            throw new DataException("its top feature is not a FeaturesDict; prepare the dataset with one");
        }
        Map<String, Feature> columns = new TreeMap<>();
        columnsOf(sequence.element())
                .forEach((name, member) ->
                        columns.put(name, new SequenceFeature(Key.of(name), member, sequence.length())));
        return columns;
    }

    /** The images at a path, which must lie in exactly one sequence. */
    StoredTensor frames(String path) {
        StoredTensor frames = framesByPath.get(path);
        if (frames == null) {
            throw OptionException.unknown("sequence of images", path, framesByPath.keySet());
        }
        return frames;
    }

    /** Null if nothing is left of the feature. */
    private @Nullable Feature parse(JsonNode node, Place place, int depth) {
        limits.checkDepth(depth);
        limits.checkColumns(count++);
        if (node.has("featuresDict")) {
            Map<String, Feature> members = new TreeMap<>();
            for (Map.Entry<String, JsonNode> member :
                    JsonNodes.properties(node.path("featuresDict").path("features"))) {
                Feature parsed = parse(member.getValue(), place.member(member.getKey()), depth + 1);
                if (parsed != null) {
                    members.put(member.getKey(), parsed);
                }
            }
            return members.isEmpty() ? null : new DictFeature(members);
        }
        if (node.has("sequence")) {
            int length = length(node.path("sequence").path("length"), place);
            return sequence(
                    place, parse(node.path("sequence").path("feature"), place.element(length), depth + 1), length);
        }
        if (node.has("video")) {
            List<Integer> shape = shape(node.path("video"), place);
            if (shape.isEmpty()) {
                throw unsupported(place, "is a video without a shape");
            }
            Feature frame = image(node.path("video"), shape.subList(1, shape.size()), place.element(shape.get(0)));
            return sequence(place, frame, shape.get(0));
        }
        if (node.has("image")) {
            return image(node.path("image"), shape(node.path("image"), place), place);
        }
        return node.has("translation") ? translation(node.path("translation"), place) : leaf(node, place);
    }

    private static @Nullable Feature sequence(Place place, @Nullable Feature element, int length) {
        return element == null ? null : new SequenceFeature(place.key(), element, length);
    }

    private Feature leaf(JsonNode node, Place place) {
        if (node.has("text")) {
            return place.scalar(textType);
        }
        if (node.has("classLabel")) {
            return place.scalar(Type.INT64);
        }
        if (node.path("audio").path("lazyDecode").asBoolean()) {
            return new AssetFeature(place.scalar(Type.BINARY), "audio");
        }
        for (String kind : List.of("tensor", "audio", "boundingBox")) {
            if (node.has(kind)) {
                return tensor(node.path(kind), place);
            }
        }
        throw unsupported(place, "is a " + quote(node.path("pythonClassName").asText()));
    }

    private Feature tensor(JsonNode tensor, Place place) {
        Type element = element(tensor, place);
        List<Integer> shape = shape(tensor, place);
        String encoding = tensor.path("encoding").asText("none").toLowerCase(Locale.ROOT);
        if (encoding.equals("none")) {
            int unknowns = Shapes.unknowns(shape);
            if (unknowns > 0 && unknowns + Shapes.unknowns(place.sequences) > 1) {
                throw unsupported(place, "has several unknown dimensions and no encoding");
            }
            return new StoredTensor(place.key(), element, shape, place.sequences);
        }
        if (!List.of("bytes", "zlib").contains(encoding) || element.equals(textType)) {
            throw unsupported(place, "has the encoding " + quote(encoding));
        }
        return new EncodedTensor(place.key(), element, shape, place.sequences, encoding.equals("zlib"), limits);
    }

    private @Nullable Feature image(JsonNode image, List<Integer> shape, Place place) {
        StoredTensor encoded = place.scalar(Type.BINARY);
        if (place.sequences.size() == 1) {
            framesByPath.put(place.path, encoded);
        }
        if (videoPaths.contains(place.path)) {
            return null;
        }
        if (!decodesImages) {
            return new AssetFeature(encoded, AssetFeature.IMAGE);
        }
        Type element = image.has("dtype") ? element(image, place) : Type.UINT8;
        if (shape.size() != 3 || !PIXEL_TYPES.contains(element)) {
            throw place.key()
                    .problem("is an image of " + element + " " + shape
                            + ", which cannot be decoded; read it without decodeImages");
        }
        return new PixelFeature(encoded, element, shape, limits);
    }

    private @Nullable Feature translation(JsonNode translation, Place place) {
        boolean varies = translation.path("variableLanguagesPerExample").asBoolean();
        List<String> names = new ArrayList<>();
        if (varies) {
            names.addAll(List.of("language", "translation"));
        } else {
            translation.path("languages").forEach(language -> names.add(language.asText()));
        }
        Place parent = varies ? place.element(Shapes.UNKNOWN) : place;
        Map<String, Feature> texts = new TreeMap<>();
        names.forEach(name -> texts.put(name, parent.member(name).scalar(textType)));
        Feature dict = texts.isEmpty() ? null : new DictFeature(texts);
        return varies ? sequence(place, dict, Shapes.UNKNOWN) : dict;
    }

    private Type element(JsonNode tensor, Place place) {
        String dtype = tensor.path("dtype").asText();
        return switch (dtype) {
            case "string", "str", "object" -> textType;
            case "bool" -> Type.BOOLEAN;
            default ->
                NUMBERS.stream()
                        .filter(type -> type.toString().equals(dtype))
                        .findFirst()
                        .orElseThrow(() -> unsupported(place, "has the dtype " + quote(dtype)));
        };
    }

    private List<Integer> shape(JsonNode tensor, Place place) {
        List<Integer> shape = new ArrayList<>();
        tensor.path("shape").path("dimensions").forEach(length -> shape.add(length(length, place)));
        limits.checkDepth(shape.size());
        return shape;
    }

    private static int length(JsonNode node, Place place) {
        Integer length = node.isMissingNode() ? Integer.valueOf(Shapes.UNKNOWN) : Ints.tryParse(node.asText());
        if (length == null || length < Shapes.UNKNOWN) {
            throw unsupported(place, "has the length " + quote(node.asText()));
        }
        return length;
    }

    private static DataException unsupported(Place place, String what) {
        return place.key().problem(what + ", which is not supported; read the dataset's files with --format tfrecords");
    }
}
