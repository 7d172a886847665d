package io.sluice.reader.tfrecord.internal;

import static io.sluice.spi.Messages.quote;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.reader.tfrecord.TfdsOptions;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadRequest;
import io.sluice.support.bytes.JsonNodes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Arranges a dataset's features into columns, as the options ask. */
final class DatasetColumns {
    private static final String VIDEOS = "videos";
    private static final List<String> SUPERVISED_NAMES = List.of("input", "target", "weight");

    private DatasetColumns() {}

    static DictFeature of(DatasetFolder folder, ReadRequest request) {
        Settings settings = request.settings();
        Map<String, String> videoPaths =
                selection(settings.find(TfdsOptions.VIDEOS).orElse(List.of()));
        FeatureParser parser = new FeatureParser(request, videoPaths.values());
        Map<String, Feature> features;
        try {
            features = parser.parse(folder.features());
        } catch (DataException e) {
            throw e.at(folder.placeOf(DatasetFolder.FEATURES));
        }
        Map<String, Feature> columns =
                new LinkedHashMap<>(settings.get(TfdsOptions.AS_SUPERVISED) ? supervised(folder, features) : features);
        Map<String, Feature> videos = new LinkedHashMap<>();
        videoPaths.forEach((name, path) -> videos.put(
                name,
                new VideoFeature(
                        parser.frames(path), settings.find(TfdsOptions.FPS).orElse(null))));
        if (!videos.isEmpty() && columns.put(VIDEOS, new DictFeature(videos)) != null) {
            throw new OptionException("the dataset already has a feature named videos; read it without that option");
        }
        return new DictFeature(columns);
    }

    private static Map<String, String> selection(List<String> entries) {
        Map<String, String> pathByName = new LinkedHashMap<>();
        for (String entry : entries) {
            int equals = entry.indexOf('=');
            String path = entry.substring(equals + 1);
            String name = equals < 0 ? path.substring(path.lastIndexOf('/') + 1) : entry.substring(0, equals);
            if (pathByName.put(name, path) != null) {
                throw new OptionException(
                        "two videos are named " + quote(name) + "; name one, as in front=" + Messages.printable(path));
            }
        }
        return pathByName;
    }

    private static Map<String, Feature> supervised(DatasetFolder folder, Map<String, Feature> features) {
        JsonNode keys = folder.info().path("supervisedKeys");
        Map<String, Feature> columns = new LinkedHashMap<>();
        if (keys.has("input") && keys.has("output")) {
            columns.put("input", named(keys.path("input").asText(), features));
            columns.put("target", named(keys.path("output").asText(), features));
            return columns;
        }
        JsonNode items = keys.path("tuple").path("items");
        if (!items.isArray() || items.size() < 2 || items.size() > SUPERVISED_NAMES.size()) {
            throw new OptionException(
                    folder.placeOf(DatasetFolder.INFO) + " has no supervisedKeys; read it without asSupervised");
        }
        items.forEach(item -> columns.put(SUPERVISED_NAMES.get(columns.size()), nest(item, features)));
        return columns;
    }

    /** A key, or a dictionary or tuple of them. A tuple's members are named by their places. */
    private static Feature nest(JsonNode nest, Map<String, Feature> features) {
        Map<String, Feature> members = new TreeMap<>();
        nest.path("tuple")
                .path("items")
                .forEach(item -> members.put(Integer.toString(members.size()), nest(item, features)));
        JsonNodes.properties(nest.path("dict").path("dict"))
                .forEach(item -> members.put(item.getKey(), nest(item.getValue(), features)));
        return members.isEmpty() ? named(nest.path("featureKey").asText(), features) : new DictFeature(members);
    }

    private static Feature named(String name, Map<String, Feature> features) {
        Feature feature = features.get(name);
        if (feature == null) {
            throw OptionException.unknown("supervised feature", name, features.keySet());
        }
        return feature;
    }
}
