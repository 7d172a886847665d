package io.sluice.internal.storage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The spools of one pipeline's named pipes, kept so that it can run again. */
public final class Pipes {
    private final Map<String, Spool> byLocation = new ConcurrentHashMap<>();

    Spool spool(String location) {
        return byLocation.computeIfAbsent(location, unused -> new Spool(() -> Files.newInputStream(Path.of(location))));
    }
}
