package io.sluice.reader.hf.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A folder that {@code save_to_disk} wrote: a Dataset, whose {@code state.json} lists its shards, or a DatasetDict,
 * which has such a folder for each split. Other Arrow files in it are caches.
 */
record SavedDataset(Repository repository) {
    private static final String STATE = "state.json";
    private static final String INFO = "dataset_info.json";
    private static final String DICT = "dataset_dict.json";

    /** Other programs use such names too, so what the files say counts. */
    static boolean isIn(Storage storage, Storage.Entry folder) throws IOException {
        return mentions(storage, folder.child(STATE), "\"_data_files\"")
                || mentions(storage, folder.child(DICT), "\"splits\"");
    }

    private static boolean mentions(Storage storage, String location, String key) throws IOException {
        Storage.Entry file = storage.stat(location).orElse(null);
        if (file == null || file.isFolder() || file.size() <= 0 || file.size() > Repository.LARGEST_TEXT) {
            return false;
        }
        try (RandomAccess bytes = storage.open(file)) {
            return new String(bytes.read(0, (int) file.size()), UTF_8).contains(key);
        }
    }

    /** None if this is no such folder. */
    Set<String> splits() {
        JsonNode state = json(STATE);
        return state.has("_data_files") ? Set.of(splitOf(state)) : splitsOf(json(DICT));
    }

    private static String splitOf(JsonNode state) {
        return state.path("_split").isTextual() ? state.path("_split").asText() : SplitFinder.USUAL_SPLIT;
    }

    private Set<String> splitsOf(JsonNode dict) {
        Set<String> splits = new LinkedHashSet<>();
        dict.path("splits").forEach(name -> splits.add(checkedName(name.asText(), DICT)));
        return splits;
    }

    /** The wanted split, if this is such a folder. */
    Optional<SplitReader> find(Optional<String> split) {
        JsonNode state = json(STATE);
        if (state.has("_data_files")) {
            split.ifPresent(name -> repository.checkAmong("split", name, Set.of(splitOf(state))));
            return Optional.of(read("", state));
        }
        JsonNode dict = json(DICT);
        if (!dict.has("splits")) {
            return Optional.empty();
        }
        Set<String> splits = splitsOf(dict);
        if (split.isEmpty() && splits.size() != 1 && !repository.isOnHub()) {
            throw new OptionException(repository.name() + " has several splits; set split to one of "
                    + Messages.printable(String.join(", ", splits)));
        }
        String name = split.orElse(splits.size() == 1 ? splits.iterator().next() : SplitFinder.USUAL_SPLIT);
        repository.checkAmong("split", name, splits);
        return Optional.of(read(name + "/", json(name + "/" + STATE)));
    }

    private SplitReader read(String folder, JsonNode state) {
        if (!state.path("_data_files").isArray()) {
            throw refusal(folder + STATE, "it is missing, or lists no files; save the dataset again");
        }
        if (state.path("_indices_data_files").size() > 0) {
            throw refusal(
                    folder + STATE,
                    "its rows are picked by a file of indices, as before datasets 2; load the dataset and save it again");
        }
        Set<String> files = new LinkedHashSet<>();
        for (JsonNode shard : state.path("_data_files")) {
            String name = checkedName(shard.path("filename").asText(), folder + STATE);
            if (!files.add(repository.root().child(folder + name).require().address())) {
                throw refusal(folder + STATE, "it lists " + Messages.quote(name) + " twice; save the dataset again");
            }
        }
        Feature.Struct features = Features.ofJson(json(folder + INFO).path("features"));
        return new SplitReader(DataFormat.ARROW, List.copyOf(files), features, Map.of());
    }

    private String checkedName(String name, String listedIn) {
        if (!name.matches("(?!\\.\\.?$)[^/\\\\\\p{Cntrl}]+")) {
            throw refusal(
                    listedIn, Messages.quote(name) + " is not a name in its folder; read the files by their paths");
        }
        return name;
    }

    private JsonNode json(String path) {
        try {
            return new ObjectMapper().readTree(repository.text(path).orElse("{}"));
        } catch (JsonProcessingException e) {
            throw new DataException("it is not valid JSON; read the files by their paths", e)
                    .at(repository.root().child(path).toString());
        }
    }

    private DataException refusal(String path, String problem) {
        return new DataException(problem).at(repository.root().child(path).toString());
    }
}
