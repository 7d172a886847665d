package io.sluice.internal.storage;

import io.sluice.spi.Plugins;
import io.sluice.spi.Storage;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the storage of a location. A copy on another machine looks its plugins up again. */
public final class Storages implements Serializable {
    private static final long serialVersionUID = 1;

    private final Map<String, String> options;
    private transient @Nullable Plugins plugins;
    private transient @Nullable Map<String, Storage> byScheme;

    private final transient @Nullable Pipes pipes;

    public Storages(Plugins plugins, Map<String, String> options) {
        this(plugins, options, null);
    }

    /** These also know the inputs that a pipeline holds. */
    public Storages(Plugins plugins, Map<String, String> options, @Nullable Pipes pipes) {
        this.pipes = pipes;
        this.plugins = plugins;
        this.options = options;
    }

    public Map<String, String> options() {
        return options;
    }

    public synchronized Storage of(String location) {
        HeldBytes held = pipes == null ? null : pipes.held(location);
        if (held != null) {
            return new HeldStorage(location, held);
        }
        Plugins found = plugins == null ? Plugins.load() : plugins;
        plugins = found;
        if (byScheme == null) {
            byScheme = new HashMap<>();
        }
        String scheme = location.substring(0, Math.max(0, location.indexOf("://")));
        return byScheme.computeIfAbsent(scheme, unused -> found.storageOf(location, options));
    }
}
