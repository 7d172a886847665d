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
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.StorageException;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadContext;
import io.sluice.spi.ReadRequest;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Reads the files of one dataset, by the paths that its metadata gives.
 *
 * @param location absolute, and pinned to a revision where the storage has them
 * @param warnings those that reading its files gave, until they are passed on
 */
record DatasetFiles(Location location, Queue<String> warnings) implements Serializable, RunListener {
    static final String INFO = "meta/info.json";

    static DatasetFiles find(String input, ReadRequest request) {

        String folder = CharMatcher.is('/').trimTrailingFrom(input);
        Location given = request.location(folder);
        Optional<DatasetFiles> main = at(given);
        return (folder.matches("(?i:hf)://datasets/[^/]+/[^/@]+") ? released(given, main, request.limits()) : main)
                .orElseThrow(() -> new StorageException(given + ": there is no " + INFO
                        + "; name the folder that holds meta and data, or hf://datasets/ORG/NAME for one on the Hub"));
    }

    private static Optional<DatasetFiles> at(Location folder) {
        return folder.child(INFO)
                .find()
                .map(info -> new DatasetFiles(info.parent().parent(), new ConcurrentLinkedQueue<>()));
    }

    /** LeRobot's loader reads the tag of its own version. This is the newest such tag that is not of an older format than main. */
    private static Optional<DatasetFiles> released(Location repository, Optional<DatasetFiles> main, Limits limits) {
        for (String version : Info.VERSIONS) {
            try {
                return at(repository.at(repository.address() + "@" + version));
            } catch (StorageException e) {
                boolean lacksTag = e.getCause() instanceof FileNotFoundException;
                if (!lacksTag) {
                    throw e;
                }
            }
            if (main.flatMap(root -> root.json(INFO, limits))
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
    Location resolve(String path) {
        boolean isInside =
                !CharMatcher.anyOf("\\:%?#*[{").or(CharMatcher.javaIsoControl()).matchesAnyOf(path)
                        && Splitter.on('/').splitToList(path).stream()
                                .noneMatch(name -> name.isEmpty() || name.equals(".."));
        if (!isInside) {
            throw new DataException("the path " + Messages.quote(path)
                            + " is not a plain one inside the dataset; mend data_path or video_path")
                    .at(location.child(INFO).toString());
        }
        return location.child(path);
    }

    /** A server that lists nothing may deny a file that is absent, as public buckets do. */
    static Optional<Location> optional(Location file) {
        try {
            return file.find();
        } catch (StorageException e) {
            if (!file.canList() && e.getCause() instanceof AccessDeniedException) {
                return Optional.empty();
            }
            throw e;
        }
    }

    Optional<JsonNode> json(String path, Limits limits) {
        return optional(resolve(path)).map(file -> {
            try {
                return new ObjectMapper(JsonFactory.builder()
                                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                                .build())
                        .readTree(file.readAll(limits));
            } catch (JsonProcessingException e) {
                throw new DataException("it is not valid JSON: " + Messages.printable(e.getOriginalMessage()), e)
                        .at(file.toString());
            } catch (IOException e) {
                throw new StorageException(file.toString(), e);
            }
        });
    }

    /** Its {@code info.json}. */
    Info parse(JsonNode info) {
        try {
            return Info.of(info);
        } catch (DataException e) {
            throw e.at(resolve(INFO).toString());
        }
    }

    /** Reads files of the dataset on the calling thread, through the reader that their names call for. */
    Pipeline read(List<String> locations, Setting... more) {
        Setting[] settings = ObjectArrays.concat(ReadOptions.storageOptions(location.storageOptions()), more);
        return Sluice.readAs(locations.get(0).endsWith(".jsonl") ? "jsonl" : "parquet", locations, settings)
                .workers(1)
                .listener(this);
    }
}
