package io.sluice.cli.internal;

import io.sluice.StorageException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** The class loader for {@code --plugin-path}. */
final class PluginPath {
    static final String FLAG = "--plugin-path";

    private PluginPath() {}

    static ClassLoader loaderFor(String[] args, ClassLoader parent) {
        List<URL> urls = new ArrayList<>();
        for (int i = 0; i < args.length && !args[i].equals("--"); i++) {
            if (args[i].startsWith(FLAG + "=")) {
                add(args[i].substring(FLAG.length() + 1), urls);
            } else if (args[i].equals(FLAG) && i + 1 < args.length) {
                add(args[i + 1], urls);
            }
        }
        return urls.isEmpty() ? parent : new URLClassLoader(urls.toArray(URL[]::new), parent);
    }

    private static void add(String given, List<URL> urls) {
        Path path = Path.of(given);
        try {
            if (Files.isDirectory(path)) {
                try (Stream<Path> files = Files.list(path)) {
                    for (Path jar : files.filter(file -> file.toString().endsWith(".jar"))
                            .sorted()
                            .toList()) {
                        add(jar.toString(), urls);
                    }
                }
            } else {
                // A class loader passes over a jar that it cannot open without a word.
                new JarFile(path.toFile()).close();
            }
            urls.add(path.toUri().toURL());
        } catch (IOException e) {
            throw new StorageException(FLAG + " " + given, e);
        }
    }
}
