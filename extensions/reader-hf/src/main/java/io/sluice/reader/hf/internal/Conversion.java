package io.sluice.reader.hf.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.sluice.spi.Location;
import io.sluice.spi.Retries;
import io.sluice.support.bytes.JsonNodes;
import io.sluice.support.http.Hub;
import io.sluice.support.http.Reply;
import io.sluice.support.http.Web;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Hub's Parquet conversion of a dataset.
 *
 * @param urls by config and split
 * @param sourceCommit the commit that it was made from, if the viewer tells
 */
record Conversion(
        Repository repository, Web web, Map<String, Map<String, List<String>>> urls, Optional<String> sourceCommit) {
    private static final String PUBLIC_VIEWER = "https://datasets-server.huggingface.co";
    private static final String PARTIAL = "partial-";

    private record Answer(JsonNode json, Optional<String> revision) {
        static final Answer NONE = new Answer(MissingNode.getInstance(), Optional.empty());
    }

    static Conversion of(Repository repository, Web web, Optional<String> statedViewer) throws IOException {
        Map<String, Map<String, List<String>>> urls = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> config :
                JsonNodes.properties(ask(web, api(repository, web) + "/parquet").json())) {
            for (Map.Entry<String, JsonNode> split : JsonNodes.properties(config.getValue())) {
                split.getValue().forEach(url -> add(urls, config.getKey(), split.getKey(), url));
            }
        }
        // A private Hub's dataset names must not reach the public viewer.
        Optional<String> viewer = statedViewer.or(() ->
                Optional.of(PUBLIC_VIEWER).filter(unused -> web.hub().endpoint().equals(Hub.PUBLIC_ENDPOINT)));
        Answer viewed = viewer.isEmpty()
                ? Answer.NONE
                : ask(web, viewer.get() + "/parquet?dataset=" + Hub.segment(repository.name()));
        if (urls.isEmpty()) {
            for (JsonNode file : viewed.json().path("parquet_files")) {
                add(urls, file.path("config").asText(), file.path("split").asText(), file.path("url"));
            }
        }
        return new Conversion(repository, web, urls, viewed.revision());
    }

    private static String api(Repository repository, Web web) {
        return web.hub().endpoint() + "/api/datasets/" + repository.name();
    }

    /** Each route refuses a dataset that has no conversion with a status of its own. A failing server is another matter. */
    private static Answer ask(Web web, String url) throws IOException {
        return web.retries().run(() -> {
            Reply reply = web.send("GET", Web.parse(url), null);
            if (reply.isSuccess()) {
                return new Answer(reply.json(), reply.header("X-Revision"));
            }
            IOException refusal = reply.refusal();
            if (refusal instanceof Retries.Transient) {
                throw refusal;
            }
            return Answer.NONE;
        });
    }

    /** Whether it is known to be of the commit that is being read. Without a viewer, it must be the newer of the two. */
    boolean isCurrent() throws IOException {
        if (sourceCommit.isPresent()) {
            return sourceCommit.get().equals(repository.commit());
        }
        Optional<Instant> committed = timeOf(repository.commit());
        Optional<Instant> converted = timeOf("refs/convert/parquet");
        return committed.isPresent() && converted.isPresent() && converted.get().isAfter(committed.get());
    }

    private Optional<Instant> timeOf(String revision) throws IOException {
        JsonNode description = ask(web, api(repository, web) + "/revision/" + Hub.segment(revision))
                .json();
        try {
            return Optional.of(Instant.parse(description.path("lastModified").asText()));
        } catch (DateTimeParseException untold) {
            return Optional.empty();
        }
    }

    private static void add(Map<String, Map<String, List<String>>> urls, String config, String split, JsonNode url) {
        // An answer must not be able to name a local file.
        if (url.asText().matches("https?://.+")) {
            urls.computeIfAbsent(config, unused -> new LinkedHashMap<>())
                    .computeIfAbsent(split, unused -> new ArrayList<>())
                    .add(url.asText());
        }
    }

    Set<String> configs() {
        return urls.keySet();
    }

    Set<String> splits(String config) {
        return urls.getOrDefault(config, Map.of()).keySet();
    }

    /** None if the split was not converted, or only in part. Only the folder's name tells that, so the files are taken from its listing. */
    List<String> wholeFiles(String config, String split) {
        List<String> listed = urls.getOrDefault(config, Map.of()).getOrDefault(split, List.of());
        if (listed.isEmpty() || listed.stream().anyMatch(url -> url.contains("/" + PARTIAL + split))) {
            return List.of();
        }
        Pattern ofSplit = Pattern.compile("(" + PARTIAL + ")?" + Pattern.quote(split) + "(?:-part(\\d{1,9}))?");
        NavigableMap<Integer, Location> folders = new TreeMap<>();
        for (Location folder : repository.converted().child(config).list()) {
            Matcher name = ofSplit.matcher(folder.name());
            if (name.matches() && name.group(1) != null) {
                return List.of();
            }
            if (name.matches()) {
                folders.put(Integer.valueOf(requireNonNullElse(name.group(2), "-1")), folder);
            }
        }
        List<String> files = new ArrayList<>();
        for (Location folder : folders.values()) {
            files.addAll(Repository.filesBelow(folder).values());
        }
        files.removeIf(file -> !file.endsWith(".parquet"));
        return files.size() == listed.size() ? files : listed;
    }
}
