package io.sluice.spi;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.internal.base.Guava;
import io.sluice.internal.spi.Discovery;
import io.sluice.internal.spi.KnownModules;
import io.sluice.internal.spi.MergedJar;
import java.net.URL;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The plugins on one class loader. A broken one is reported in {@link #problems()} and leaves the others working. */
public final class Plugins {
    private static final Pattern URL = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+)://");

    private final ClassLoader loader;
    private final List<String> problems = new ArrayList<>();
    private final Map<Class<?>, List<? extends Plugin>> byKind = new HashMap<>();
    private final List<Reader> readers;
    private final List<Storage> storages;

    private Plugins(ClassLoader loader) {
        this.loader = loader;
        readers = all(Reader.class);

        storages = all(Storage.class);
    }

    /** Finds the plugins on the thread's context class loader, or on Sluice's own if that cannot see Sluice. */
    public static Plugins load() {
        Guava.require();
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        return new Plugins(context != null && seesSluice(context) ? context : Plugins.class.getClassLoader());
    }

    private static boolean seesSluice(ClassLoader loader) {
        try {
            return loader.loadClass(Plugins.class.getName()) == Plugins.class;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    /** The plugins of any kind, such as {@link LensProvider} or one that another module defines, by name. */
    public synchronized <P extends Plugin> List<P> all(Class<P> kind) {
        if (!byKind.containsKey(kind)) {
            Discovery<P> discovery = new Discovery<>(kind, loader);
            problems.addAll(discovery.problems());
            byKind.put(kind, discovery.plugins());
        }
        return requireNonNull(byKind.get(kind)).stream().map(kind::cast).toList();
    }

    /**
     * The one plugin of a kind that has a name.
     *
     * @param noun names the kind in errors, such as {@code function}
     * @throws OptionException if none has, or two have
     */
    public <P extends Plugin> P named(Class<P> kind, String noun, String name) {
        return only(noun, name, all(kind), plugin -> List.of(plugin.name()));
    }

    public List<Reader> readers() {
        return readers;
    }

    public List<Writer> writers() {
        return all(Writer.class);
    }

    public List<Storage> storages() {
        return storages;
    }

    /** One message for each plugin, of the kinds looked for so far, that could not be loaded. */
    public synchronized List<String> problems() {
        return List.copyOf(problems);
    }

    public Reader reader(String name) {
        return only("reader", name, readers, reader -> List.of(reader.name()));
    }

    public Writer writer(String name) {
        return only("writer", name, writers(), writer -> List.of(writer.name()));
    }

    public LensProvider lens(String name) {
        return named(LensProvider.class, "lens", name);
    }

    /** The storage of a URL scheme; {@code file} is the local disk. */
    public Storage storage(String scheme) {
        return only("storage", scheme, storages, Storage::schemes);
    }

    /**
     * The storage of a path or URL, configured for one run.
     *
     * @throws OptionException for an option that no storage takes
     */
    public Storage storageOf(String location, Map<String, String> storageOptions) {
        Matcher url = URL.matcher(location);
        Storage storage = storage(url.lookingAt() ? url.group(1).toLowerCase(Locale.ROOT) : "file");
        List<Setting> settings = storageOptions.entrySet().stream()
                .map(option -> Setting.of(option.getKey(), option.getValue()))
                .toList();
        // One run may mix storages, so the options of all are known.
        List<Option<?>> known = Stream.concat(storages.stream(), Stream.of(storage))
                .flatMap(each -> each.options().stream())
                .distinct()
                .toList();
        return storage.configured(Settings.of("storage", known, settings));
    }

    private <P extends Plugin> P only(String kind, String name, List<P> plugins, Function<P, List<String>> namesOf) {
        List<P> named = plugins.stream()
                .filter(plugin -> namesOf.apply(plugin).contains(name))
                .toList();
        if (named.size() == 1) {
            return named.get(0);
        }
        if (named.size() > 1) {
            String jars = named.stream().map(Plugins::origin).collect(joining(" and "));
            throw new OptionException(
                    "the " + kind + " " + Messages.quote(name) + " is claimed by both " + jars + "; remove one");
        }
        List<String> known = plugins.stream()
                .flatMap(plugin -> namesOf.apply(plugin).stream())
                .toList();
        String message = KnownModules.missing(kind, name)
                .orElseGet(() -> OptionException.unknown(kind, name, known).getMessage()
                        + (MergedJar.holdsSluice() ? ". " + MergedJar.ADVICE : ""));
        throw new OptionException(
                problems().isEmpty() ? message : message + ". Also, " + String.join("; ", problems()));
    }

    private static String origin(Plugin plugin) {
        CodeSource source = plugin.getClass().getProtectionDomain().getCodeSource();
        return plugin.getClass().getName() + (source == null ? "" : " in " + source.getLocation());
    }
}
