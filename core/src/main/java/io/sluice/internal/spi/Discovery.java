package io.sluice.internal.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.io.Resources;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugin;
import io.sluice.spi.Reader;
import io.sluice.spi.Storage;
import io.sluice.spi.Writer;
import io.sluice.support.bytes.Floors;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The plugins of one kind that load, and a message, naming its jar, for each that does not. */
public final class Discovery<P extends Plugin> {
    private static final int MOST_FAILURES = 100;

    private final Class<P> kind;
    private final ClassLoader loader;
    private final List<P> plugins = new ArrayList<>();
    private final List<Throwable> failures = new ArrayList<>();

    public Discovery(Class<P> kind, ClassLoader loader) {
        this.kind = kind;
        this.loader = loader;
        // On the module path, no descriptor of core can name the kinds that other modules define.
        Discovery.class.getModule().addUses(kind);
        Iterator<P> candidates = ServiceLoader.load(kind, loader).iterator();
        // A loader may be stuck on one failure.
        while (failures.size() < MOST_FAILURES) {
            try {
                if (!candidates.hasNext()) {
                    break;
                }
                plugins.add(checked(candidates.next()));
            } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
                failures.add(e);
            }
        }
        if (MergedJar.holdsSluice()) {
            MergedJar.builtIn(kind).forEach(this::addUnlisted);
        }
        // The lambda inside Comparator.comparing is one that no class archive holds.
        plugins.sort((first, second) -> first.name().compareTo(second.name()));
    }

    private void addUnlisted(String name) {
        if (plugins.stream().anyMatch(plugin -> plugin.getClass().getName().equals(name))) {
            return;
        }
        try {
            plugins.add(checked(Class.forName(name, true, loader)
                    .asSubclass(kind)
                    .getConstructor()
                    .newInstance()));
        } catch (ClassNotFoundException e) {
            // The application does not use its module.
        } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
            failures.add(e);
        }
    }

    /** Asks all that is asked of every plugin, so that a broken one fails here and not in someone else's run. */
    private P checked(P plugin) {
        requireNonNull(plugin.name(), "its name is null");
        requireNonNull(plugin.description(), "its description is null");
        if (plugin instanceof Reader reader) {
            // Only the chosen reader's options are needed, and building them all would slow every start.
            requireNonNull(reader.extensions(), "its extensions are null");
            return plugin;
        }
        requireNonNull(plugin.options(), "its options are null");
        if (plugin instanceof Writer writer) {
            requireNonNull(writer.extensions(), "its extensions are null");
        } else if (plugin instanceof Storage storage) {
            requireNonNull(storage.schemes(), "its schemes are null");
        }
        return plugin;
    }

    public List<P> plugins() {
        return List.copyOf(plugins);
    }

    public List<String> problems() {
        // Failures come in the order of the listings, so they pair up with the classes that gave no plugin.
        List<String> absent = failures.isEmpty() ? List.of() : listedButAbsent();
        return IntStream.range(0, failures.size())
                .mapToObj(i -> describe(absent.size() == failures.size() ? absent.get(i) : "a plugin", failures.get(i)))
                .distinct()
                .toList();
    }

    private static String describe(String plugin, Throwable failure) {
        Throwable root = Throwables.getRootCause(failure);
        Throwable shown = root instanceof LinkageError unlinked ? Floors.explain(unlinked) : root;
        return Messages.printable(plugin + " could not be loaded: " + shown);
    }

    private List<String> listedButAbsent() {
        Set<String> known = plugins.stream()
                .map(plugin -> plugin.getClass().getName())
                .collect(Collectors.toCollection(HashSet::new));
        String listing = "META-INF/services/" + kind.getName();
        List<String> absent = new ArrayList<>();
        try {
            for (URL url : Collections.list(loader.getResources(listing))) {
                String jar = url.toString().replace(listing, "").replaceAll("^jar:|!/$", "");
                for (String line : Resources.readLines(url, UTF_8)) {
                    String name = line.replaceFirst("#.*", "").strip();
                    if (!name.isEmpty() && known.add(name)) {
                        absent.add("the plugin " + name + " in " + jar);
                    }
                }
            }
        } catch (IOException e) {
            return List.of();
        }
        return absent;
    }
}
