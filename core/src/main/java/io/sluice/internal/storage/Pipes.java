package io.sluice.internal.storage;

import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one pipeline holds of its inputs, so that it can run again: its named pipes, and the caller's streams, arrays and channels. */
public final class Pipes {
    private final Map<String, Spool> byLocation = new ConcurrentHashMap<>();
    private final Map<String, HeldBytes> byName = new ConcurrentHashMap<>();

    Spool spool(String location) {
        return byLocation.computeIfAbsent(
                location, unused -> new Spool(() -> Files.newInputStream(Path.of(location)), /* owns= */ true));
    }

    /** Takes a stream, an array or a channel, and returns the name that stands for it as an input. */
    public Optional<String> hold(Object input) {
        if (input instanceof InputStream stream) {
            return Optional.of(hold("stream", new Spool(() -> stream, /* owns= */ false)));
        }
        if (input instanceof SeekableByteChannel channel) {
            return Optional.of(hold("channel", HeldBytes.of(channel)));
        }
        return input instanceof byte[] bytes ? Optional.of(hold("bytes", HeldBytes.of(bytes))) : Optional.empty();
    }

    private String hold(String kind, HeldBytes bytes) {
        String name = "(" + kind + (byName.isEmpty() ? "" : " " + (byName.size() + 1)) + ")";
        byName.put(name, bytes);
        return name;
    }

    @Nullable
    HeldBytes held(String name) {
        return byName.get(name);
    }
}
