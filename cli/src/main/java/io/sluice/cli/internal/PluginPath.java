package io.sluice.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * The class loaders for {@code --plugin-path}, and for the package's {@code plugins} folder: one for all loose jars, and
 * one for each subfolder.
 */
final class PluginPath {
    static final String FLAG = "--plugin-path";
    static final String LISTINGS = "META-INF/services/io.sluice.";

    private static final String FOLDER_PROPERTY = "sluice.plugins";

    /** The launcher names unpacked native libraries in these. Only one class loader may load such a file. */
    private static final List<String> NATIVE_PROPERTIES = List.of("ZstdNativePath", "org.xerial.snappy.lib.path");

    private final Consumer<String> warnings;
    private final Set<Path> paths = new LinkedHashSet<>();
    private final Map<Path, Set<Path>> jarsBySubfolder = new LinkedHashMap<>();
    private final Map<String, Path> jarByPlugin = new HashMap<>();

    private PluginPath(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    static ClassLoader loaderFor(String[] args, ClassLoader parent, Consumer<String> warnings) {
        PluginPath found = new PluginPath(warnings);
        for (int i = 0; i < args.length && !args[i].equals("--"); i++) {
            if (args[i].startsWith(FLAG + "=")) {
                found.add(args[i].substring(FLAG.length() + 1));
            } else if (args[i].equals(FLAG) && i + 1 < args.length) {
                found.add(args[i + 1]);
            }
        }
        String folder = System.getProperty(FOLDER_PROPERTY);
        if (folder != null && Files.isDirectory(Path.of(folder))) {
            found.add(folder);
        }
        ClassLoader shared = found.paths.isEmpty() ? parent : new URLClassLoader(urlsOf(found.paths), parent);
        return found.jarsBySubfolder.isEmpty() ? shared : found.withSubfolders(shared);
    }

    private ClassLoader withSubfolders(ClassLoader shared) {
        NATIVE_PROPERTIES.forEach(System::clearProperty);
        List<FolderLoader> folders = new ArrayList<>();
        Map<String, FolderLoader> folderByPlugin = new HashMap<>();
        jarsBySubfolder.forEach((subfolder, jars) -> {
            FolderLoader folder = new FolderLoader(subfolder.toString(), urlsOf(jars), shared);
            folders.add(folder);
            jarByPlugin.forEach((plugin, jar) -> {
                if (jars.contains(jar)) {
                    folderByPlugin.put(plugin, folder);
                }
            });
        });
        return new PluginFolders(folders, folderByPlugin, shared);
    }

    private static URL[] urlsOf(Set<Path> paths) {
        return paths.stream().map(PluginPath::urlOf).toArray(URL[]::new);
    }

    private static URL urlOf(Path path) {
        try {
            return path.toUri().toURL();
        } catch (IOException e) {
            throw new StorageException(path.toString(), e);
        }
    }

    private void add(String given) {
        try {
            Path path = Path.of(given).toRealPath();
            if (!Files.isDirectory(path)) {
                addJar(path, paths);
                return;
            }
            List<Path> entries = entriesOf(path);
            addJars(entries, paths);
            paths.add(path);
            for (Path entry : entries) {
                if (Files.isDirectory(entry) && !entry.getFileName().toString().startsWith(".")) {
                    addSubfolder(entry);
                }
            }
        } catch (IOException e) {
            throw new StorageException(FLAG + " " + given, e);
        }
    }

    private static List<Path> entriesOf(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    private void addSubfolder(Path subfolder) {
        if (jarsBySubfolder.containsKey(subfolder)) {
            return;
        }
        Set<Path> jars = new LinkedHashSet<>();
        try {
            addJars(entriesOf(subfolder), jars);
            if (Files.isDirectory(subfolder.resolve("lib"))) {
                addJars(entriesOf(subfolder.resolve("lib")), jars);
            }
        } catch (IOException e) {
            warnings.accept(subfolder + " is left out, since it cannot be listed: " + e);
            return;
        }
        if (!jars.isEmpty()) {
            jarsBySubfolder.put(subfolder, jars);
        }
    }

    private void addJars(List<Path> entries, Set<Path> jars) {
        for (Path entry : entries) {
            if (entry.toString().toLowerCase(Locale.ROOT).endsWith(".jar")) {
                addJar(entry, jars);
            }
        }
    }

    /** A class loader says nothing of a jar that it cannot open, nor of a class that an earlier jar hides. */
    private void addJar(Path path, Set<Path> jars) {
        if (jars.contains(path) || paths.contains(path)) {
            return;
        }
        try (JarFile jar = new JarFile(path.toFile())) {
            for (String plugin : pluginsIn(jar)) {
                Path earlier = jarByPlugin.putIfAbsent(plugin, path);
                if (earlier != null && !earlier.equals(path) && !isBuiltIn(plugin)) {
                    warnings.accept("the plugin " + plugin + " is in both " + earlier + " and " + path
                            + "; the first is used, so remove one");
                }
            }
            jars.add(path);
        } catch (IOException e) {
            warnings.accept(path + " is left out, since it is not a readable jar: " + e.getMessage());
        }
    }

    /** A folder may well hold copies of Sluice's own jars, which are never used. */
    private static boolean isBuiltIn(String plugin) {
        return PluginPath.class.getResource("/" + plugin.replace('.', '/') + ".class") != null;
    }

    private static Set<String> pluginsIn(JarFile jar) throws IOException {
        Set<String> classes = new TreeSet<>();
        for (JarEntry listing : jar.stream()
                .filter(entry -> entry.getName().startsWith(LISTINGS))
                .toList()) {
            try (InputStream in = jar.getInputStream(listing)) {
                new String(in.readAllBytes(), UTF_8)
                        .lines()
                        .map(line -> line.replaceFirst("#.*", "").strip())
                        .forEach(classes::add);
            }
        }
        classes.remove("");
        return classes;
    }
}
