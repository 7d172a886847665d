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
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The folder of one version of a dataset, with its two documents.
 *
 * @param location absolute, without a slash at its end
 */
record DatasetFolder(String location, JsonNode info, JsonNode features) {
    static final String INFO = "dataset_info.json";
    static final String FEATURES = "features.json";
    private static final Pattern VERSION = Pattern.compile("\\d{1,9}\\.\\d{1,9}\\.\\d{1,9}");

    static DatasetFolder find(String input, ReadRequest request) throws IOException {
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
        Storage storage = request.storage(folder);
        Optional<String> config = request.settings().find(TfdsOptions.CONFIG);
        Optional<Storage.Entry> info =
                config.isEmpty() && version.isEmpty() ? storage.stat(folder + "/" + INFO) : Optional.empty();
        if (info.isEmpty()) {
            folder = versionFolder(configFolder(folder, config, request), version, storage);
            info = storage.stat(folder + "/" + INFO);
        }
        Optional<Storage.Entry> features = storage.stat(folder + "/" + FEATURES);
        if (info.isEmpty() || features.isEmpty()) {
            throw unprepared(folder);
        }
        String found = info.get().location();
        return new DatasetFolder(
                found.substring(0, found.length() - INFO.length() - 1),
                json(info.get(), request),
                json(features.get(), request));
    }

    private static String configFolder(String dataset, Optional<String> config, ReadRequest request)
            throws IOException {
        Storage storage = request.storage(dataset);
        List<String> names = foldersIn(dataset, storage);
        if (config.isPresent()) {
            if (!names.contains(config.get())) {
                throw OptionException.unknown("config", config.get(), names);
            }
            return dataset + "/" + config.get();
        }
        if (names.stream().anyMatch(VERSION.asMatchPredicate())) {
            return dataset;
        }
        Optional<Storage.Entry> metadata = storage.stat(dataset + "/.config/metadata.json");
        String usual = metadata.isEmpty()
                ? ""
                : json(metadata.get(), request).path("default_config_name").asText();
        return names.contains(usual) ? dataset + "/" + usual : dataset;
    }

    private static String versionFolder(String parent, String wanted, Storage storage) throws IOException {
        List<String> versions = foldersIn(parent, storage).stream()
                .filter(VERSION.asMatchPredicate())
                .toList();
        if (versions.isEmpty()) {
            throw unprepared(parent);
        }
        if (!wanted.isEmpty() && !versions.contains(wanted)) {
            throw OptionException.unknown("version", wanted, versions);
        }
        Comparator<String> byNumbers = Comparator.comparing(DatasetFolder::numbersOf, Ints.lexicographicalComparator());
        return parent + "/" + (wanted.isEmpty() ? Collections.max(versions, byNumbers) : wanted);
    }

    private static int[] numbersOf(String version) {
        return Splitter.on('.')
                .splitToStream(version)
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    private static List<String> foldersIn(String folder, Storage storage) throws IOException {
        if (!storage.canList()
                || storage.stat(folder).filter(Storage.Entry::isFolder).isEmpty()) {
            throw unprepared(folder);
        }
        return storage.list(folder).stream()
                .filter(entry -> entry.isFolder() && !entry.name().startsWith("."))
                .map(Storage.Entry::name)
                .sorted()
                .toList();
    }

    private static StorageException unprepared(String folder) {
        return new StorageException(
                Messages.location(folder) + ": there is no prepared dataset here; name the folder that holds " + INFO
                        + " and " + FEATURES + ", set dataDir or config, or prepare the dataset with TFDS first");
    }

    private static JsonNode json(Storage.Entry entry, ReadRequest request) throws IOException {
        try (RandomAccess file = request.storage(entry.location()).open(entry)) {
            int size = request.limits().checkCell(file.size(), Messages.location(entry.location()));
            return new ObjectMapper().readTree(file.read(0, size));
        } catch (JsonProcessingException e) {
            throw new DataException(
                    Messages.location(entry.location()) + ": it is not valid JSON ("
                            + Messages.printable(e.getOriginalMessage()) + "); fetch it again",
                    e);
        }
    }

    /** The place of one of its files, for a message. */
    String placeOf(String file) {
        return Messages.location(location + "/" + file);
    }
}
