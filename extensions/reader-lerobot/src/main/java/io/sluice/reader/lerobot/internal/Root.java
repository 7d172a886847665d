package io.sluice.reader.lerobot.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ObjectArrays;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.StorageException;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.ReadContext;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The folder of one dataset.
 *
 * @param location absolute, and pinned to a revision where the storage has them
 * @param warnings those that reading its files gave, until they are passed on
 */
record Root(String location, Map<String, String> storageOptions, Queue<String> warnings)
        implements Serializable, RunListener {
    static final String INFO = "meta/info.json";

    static Root find(String input, ReadRequest request) {
        if (input.matches("(?is)https?://.*[?#].*")) {
            throw new OptionException(Messages.location(input)
                    + ": a dataset is many files, so its address cannot have a query; leave that out");
        }
        String folder = CharMatcher.is('/').trimTrailingFrom(input);
        Optional<Root> main = at(folder, request);
        return (folder.matches("(?i:hf)://datasets/[^/]+/[^/@]+") ? released(folder, main, request) : main)
                .orElseThrow(() -> new StorageException(Messages.location(input) + ": there is no " + INFO
                        + "; name the folder that holds meta and data, or hf://datasets/ORG/NAME for one on the Hub"));
    }

    private static Optional<Root> at(String folder, ReadRequest request) {
        Root given =
                new Root(folder, request.settings().get(ReadOptions.STORAGE_OPTIONS), new ConcurrentLinkedQueue<>());
        return given.stat(INFO, request.storage(folder))
                .map(Storage.Entry::location)
                .map(info -> new Root(
                        info.substring(0, info.length() - INFO.length() - 1), given.storageOptions, given.warnings));
    }

    /** LeRobot's loader reads the tag of its own version. This is the newest such tag that is not of an older format than main. */
    private static Optional<Root> released(String repository, Optional<Root> main, ReadRequest request) {
        for (String version : Info.VERSIONS) {
            try {
                return at(repository + "@" + version, request);
            } catch (StorageException e) {
                boolean lacksTag = e.getCause() instanceof FileNotFoundException;
                if (!lacksTag) {
                    throw e;
                }
            }
            if (main.flatMap(root -> root.json(INFO, request))
                    .filter(info -> info.path("codebase_version").asText().equals(version))
                    .isPresent()) {
                break;
            }
        }
        return main;
    }

    @Override
    public void warning(String message) {
        warnings.add(message);
    }

    void passWarnings(ReadContext context) {
        for (String message = warnings.poll(); message != null; message = warnings.poll()) {
            context.warn(message);
        }
    }

    /** The location of a path from the dataset's own metadata, which must stay inside it. */
    String resolve(String path) {
        boolean isInside =
                !CharMatcher.anyOf("\\:%?#*[{").or(CharMatcher.javaIsoControl()).matchesAnyOf(path)
                        && Splitter.on('/').splitToStream(path).noneMatch(name -> name.isEmpty() || name.equals(".."));
        if (!isInside) {
            throw new DataException("the path " + Messages.quote(path)
                            + " is not a plain one inside the dataset; mend data_path or video_path")
                    .at(Messages.location(location + "/" + INFO));
        }
        return location + "/" + path;
    }

    Optional<Storage.Entry> stat(String path, Storage storage) {
        try {
            return storage.stat(resolve(path));
        } catch (IOException e) {
            throw new StorageException(resolve(path), e);
        }
    }

    /** A server that lists nothing may deny a file that is absent, as public buckets do. */
    Optional<Storage.Entry> optional(String path, Storage storage) {
        try {
            return stat(path, storage);
        } catch (StorageException e) {
            if (!storage.canList() && e.getCause() instanceof AccessDeniedException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    Optional<JsonNode> json(String path, ReadRequest request) {
        Storage storage = request.storage(location);
        return optional(path, storage).map(entry -> {
            try (RandomAccess file = storage.open(entry)) {
                return new ObjectMapper(JsonFactory.builder()
                                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                                .build())
                        .readTree(file.read(
                                0, request.limits().checkCell(file.size(), Messages.location(entry.location()))));
            } catch (JsonProcessingException e) {
                throw new DataException("it is not valid JSON: " + Messages.printable(e.getOriginalMessage()), e)
                        .at(entry.location());
            } catch (IOException e) {
                throw new StorageException(entry.location(), e);
            }
        });
    }

    /** Reads files of the dataset on the calling thread, through the reader that their names call for. */
    Pipeline read(List<String> locations, Setting... more) {
        Setting[] settings = ObjectArrays.concat(ReadOptions.storageOptions(storageOptions), more);
        return Sluice.readAs(locations.get(0).endsWith(".jsonl") ? "jsonl" : "parquet", locations, settings)
                .workers(1)
                .listener(this);
    }
}
