package io.sluice.reader.mcap.internal.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.OptionException;
import io.sluice.reader.mcap.McapOptions;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadRequest;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code .msg} and {@code .idl} files in the folders of {@code msgPath}. Each is read when its type is needed. */
public final class MessagePath implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Pattern FILE = Pattern.compile("(?:([\\w.-]+)[/\\\\]msg[/\\\\])?(\\w+)\\.(msg|idl)$");

    /** By {@code package/Name.suffix}, or without a package if the file is in no folder {@code msg}. */
    private final List<Map<String, List<Location>>> folders = new ArrayList<>();

    public MessagePath(ReadRequest request) {
        for (String folder : request.settings().find(McapOptions.MSG_PATH).orElse(List.of())) {
            Location root = request.location(folder).require();
            Map<String, List<Location>> files = new HashMap<>();
            for (Location file : root.isFolder()
                    ? root.filesBelow(name -> !name.startsWith(".")).values()
                    : List.of(root)) {
                Matcher name = FILE.matcher(file.toString());
                if (name.find()) {
                    String key =
                            (name.group(1) == null ? "" : name.group(1) + "/") + name.group(2) + "." + name.group(3);
                    files.computeIfAbsent(key, unused -> new ArrayList<>()).add(file);
                }
            }
            if (files.isEmpty()) {
                throw new OptionException("msgPath names " + root + ", which has no .msg or .idl file; name a package's"
                        + " folder, or one above it");
            }
            folders.add(files);
        }
    }

    /** The first folder that has a type gives it. The name is {@code package/Name}, or a bare one. */
    Optional<Channel.Definition> find(String name, String fullName, Limits limits) {
        for (Map<String, List<Location>> files : folders) {
            for (String suffix : List.of("msg", "idl")) {
                List<Location> found = files.getOrDefault(name + "." + suffix, List.of());
                List<String> texts = found.stream()
                        .map(file -> new String(file.readAll(limits), ISO_8859_1))
                        .distinct()
                        .toList();
                if (texts.size() > 1) {
                    throw new OptionException("msgPath has different definitions of " + Messages.quote(fullName)
                            + " in " + found + "; name the folder of the one that the bag was recorded with first");
                }
                if (!texts.isEmpty()) {
                    return Optional.of(new Channel.Definition(fullName, "ros2" + suffix, texts.get(0)));
                }
            }
        }
        return Optional.empty();
    }
}
