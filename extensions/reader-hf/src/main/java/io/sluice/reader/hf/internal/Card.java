package io.sluice.reader.hf.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.DataException;
import io.sluice.support.bytes.JsonNodes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a repository says about its data: in the front matter of its README, in {@code .huggingface.yaml}, which wins,
 * and in the older {@code dataset_infos.json}.
 *
 * <p>See <a href="https://huggingface.co/docs/hub/datasets-manual-configuration">the Hub, Manual Configuration</a>.
 *
 * @param byName each config's entry
 * @param featuresByConfig the columns that {@code dataset_info} states
 */
record Card(Map<String, JsonNode> byName, Map<String, Feature.Struct> featuresByConfig) {
    static final String DEFAULT = "default";

    private static final List<String> KEYS = List.of("configs", "dataset_info");
    private static final Set<String> ABOUT_FILES =
            Set.of("config_name", "data_files", "data_dir", DEFAULT, "description", "version");
    private static final Pattern FRONT_MATTER =
            Pattern.compile("\\A\uFEFF?\\s*---[ \\t]*\\R(.*?)^---[ \\t]*$", Pattern.DOTALL | Pattern.MULTILINE);

    static Card of(Repository repository) throws IOException {
        Matcher front = FRONT_MATTER.matcher(repository.text("README.md").orElse(""));
        ObjectNode card = Yaml.parse(
                front.find() ? front.group(1) : "",
                KEYS,
                repository.root().child("README.md").toString());
        card.setAll(Yaml.parse(
                repository.text(".huggingface.yaml").orElse(""),
                KEYS,
                repository.root().child(".huggingface.yaml").toString()));
        Map<String, JsonNode> byName = new LinkedHashMap<>();
        itemsOf(card.path("configs")).forEach(config -> byName.put(nameOf(config), config));
        Map<String, Feature.Struct> features = olderFeatures(repository);
        itemsOf(card.path("dataset_info"))
                .forEach(info -> features.put(nameOf(info), Features.ofYaml(info.path("features"))));
        return new Card(byName, features);
    }

    private static Map<String, Feature.Struct> olderFeatures(Repository repository) throws IOException {
        Map<String, Feature.Struct> features = new LinkedHashMap<>();
        try {
            JsonNode infos = new ObjectMapper()
                    .readTree(repository.text("dataset_infos.json").orElse("{}"));
            for (Map.Entry<String, JsonNode> info : JsonNodes.properties(infos)) {
                features.put(
                        infos.size() == 1 ? DEFAULT : info.getKey(),
                        Features.ofJson(info.getValue().path("features")));
            }
            return features;
        } catch (JsonProcessingException e) {
            throw new DataException("it is not valid JSON; read the files by their paths", e)
                    .at(repository.root().child("dataset_infos.json").toString());
        }
    }

    private static String nameOf(JsonNode entry) {
        return entry.path("config_name").asText(DEFAULT);
    }

    Set<String> configs() {
        return byName.keySet();
    }

    /** Python's YAML has more words for true than YAML 1.2. */
    boolean isDefault(String config) {
        return entryOf(config).path(DEFAULT).asText().matches("(?i)true|yes|on|1");
    }

    private JsonNode entryOf(String config) {
        return byName.getOrDefault(config, JsonNodeFactory.instance.objectNode());
    }

    Feature.Struct features(String config) {
        if (entryOf(config).hasNonNull("features")) {
            return Features.ofYaml(entryOf(config).path("features"));
        }
        return byName.isEmpty() && featuresByConfig.size() == 1
                ? featuresByConfig.values().iterator().next()
                : featuresByConfig.getOrDefault(config, new Feature.Struct(Map.of()));
    }

    /** What a config passes to the reader of its files, such as {@code sep}. */
    Map<String, JsonNode> readingOptions(String config) {
        Map<String, JsonNode> options = new LinkedHashMap<>();
        JsonNodes.properties(entryOf(config)).forEach(option -> options.put(option.getKey(), option.getValue()));
        options.keySet().removeAll(ABOUT_FILES);
        return options;
    }

    String folder(String config) {
        return entryOf(config).path("data_dir").asText("");
    }

    /** The patterns of each split, if the card has any. */
    Map<String, List<String>> patterns(String config) {
        Map<String, List<String>> bySplit = new LinkedHashMap<>();
        for (JsonNode item : itemsOf(entryOf(config).path("data_files"))) {
            if (item.isObject() && !(item.hasNonNull("split") && item.hasNonNull("path"))) {
                throw new DataException("an entry of data_files in the dataset's card lacks its split or path;"
                        + " read the files by their paths");
            }
            List<String> patterns =
                    bySplit.computeIfAbsent(item.path("split").asText("train"), unused -> new ArrayList<>());
            itemsOf(item.isObject() ? item.path("path") : item).forEach(pattern -> patterns.add(pattern.asText()));
        }
        return bySplit;
    }

    private static List<JsonNode> itemsOf(JsonNode oneOrMany) {
        return oneOrMany.isMissingNode() || oneOrMany.isNull() || oneOrMany.isArray()
                ? JsonNodes.values(oneOrMany).toList()
                : List.of(oneOrMany);
    }
}
