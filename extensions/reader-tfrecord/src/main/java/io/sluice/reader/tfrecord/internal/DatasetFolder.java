package io.sluice.reader.tfrecord.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.StorageException;
import io.sluice.reader.tfrecord.TfdsOptions;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadRequest;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The folder of one version of a dataset, with its two documents.
 */
record DatasetFolder(Location location, JsonNode info, JsonNode features) {
    static final String INFO = "dataset_info.json";
    static final String FEATURES = "features.json";
    static final Pattern VERSION = Pattern.compile("\\d{1,9}\\.\\d{1,9}\\.\\d{1,9}");

    static DatasetFolder find(String input, ReadRequest request) {
        String folder = CharMatcher.is('/').trimTrailingFrom(input);
        Optional<String> dataDir = request.settings().find(TfdsOptions.DATA_DIR);
        if (dataDir.isPresent()) {
            folder = CharMatcher.is('/').trimTrailingFrom(dataDir.get()) + "/" + folder;
        }
        String version = "";
        int colon = folder.lastIndexOf(':');
        if (dataDir.isPresent() && VERSION.matcher(folder.substring(colon + 1)).matches()) {
            version = folder.substring(colon + 1);
            folder = folder.substring(0, colon);
        }
        Location place = request.location(folder);
        Optional<String> config = request.settings().find(TfdsOptions.CONFIG);
        Optional<Location> info =
                config.isEmpty() && version.isEmpty() ? place.child(INFO).find() : Optional.empty();
        if (info.isEmpty()) {
            place = versionFolder(configFolder(place, config, request.limits()), version);
            info = place.child(INFO).find();
        }
        Optional<Location> features = place.child(FEATURES).find();
        if (info.isEmpty() || features.isEmpty()) {
            throw unprepared(place);
        }
        return new DatasetFolder(
                info.get().parent(), json(info.get(), request.limits()), json(features.get(), request.limits()));
    }

    private static Location configFolder(Location dataset, Optional<String> config, Limits limits) {
        List<String> names = foldersIn(dataset);
        if (config.isPresent()) {
            if (!names.contains(config.get())) {
                throw OptionException.unknown("config", config.get(), names);
            }
            return dataset.child(config.get());
        }
        if (names.stream().anyMatch(VERSION.asMatchPredicate())) {
            return dataset;
        }
        return dataset.child(".config/metadata.json")
                .find()
                .map(metadata ->
                        json(metadata, limits).path("default_config_name").asText())
                .filter(names::contains)
                .map(dataset::child)
                .orElse(dataset);
    }

    private static Location versionFolder(Location parent, String wanted) {
        List<String> versions =
                foldersIn(parent).stream().filter(VERSION.asMatchPredicate()).toList();
        if (versions.isEmpty()) {
            throw unprepared(parent);
        }
        if (!wanted.isEmpty() && !versions.contains(wanted)) {
            throw OptionException.unknown("version", wanted, versions);
        }
        Comparator<String> byNumbers = Comparator.comparing(DatasetFolder::numbersOf, Ints.lexicographicalComparator());
        return parent.child(wanted.isEmpty() ? Collections.max(versions, byNumbers) : wanted);
    }

    private static int[] numbersOf(String version) {
        return Splitter.on('.').splitToList(version).stream()
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    private static List<String> foldersIn(Location folder) {
        if (!folder.canList() || !folder.isFolder()) {
            throw unprepared(folder);
        }
        return folder.list().stream()
                .filter(child -> child.isFolder() && !child.name().startsWith("."))
                .map(Location::name)
                .sorted()
                .toList();
    }

    private static StorageException unprepared(Location folder) {
        return new StorageException(folder + ": there is no prepared dataset here; name the folder that holds " + INFO
                + " and " + FEATURES + ", set dataDir or config, or prepare the dataset with TFDS first");
    }

    private static JsonNode json(Location file, Limits limits) {
        try {
            return new ObjectMapper().readTree(file.readAll(limits));
        } catch (JsonProcessingException e) {
            throw new DataException(
                    file + ": it is not valid JSON (" + Messages.printable(e.getOriginalMessage())
                            + "); fetch it again",
                    e);
        } catch (IOException e) {
            throw new StorageException(file.toString(), e);
        }
    }

    /** The place of one of its files, for a message. */
    String placeOf(String file) {
        return location.child(file).toString();
    }
}
