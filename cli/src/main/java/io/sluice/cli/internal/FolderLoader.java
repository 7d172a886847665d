package io.sluice.cli.internal;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The jars of one subfolder of plugins. Their classes come before Sluice's libraries, so versions may differ. */
final class FolderLoader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    FolderLoader(String name, URL[] jars, ClassLoader parent) {
        super(name, jars, parent);
    }

    /** What a plugin and Sluice hand each other must be one class, and so must the logging that the command sets up. */
    private static boolean isShared(String name) {
        return name.startsWith("io.sluice.") || name.startsWith("shaded.sluice.") || name.startsWith("org.slf4j.");
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        String file = name.replace('.', '/') + ".class";
        if (isShared(name)
                || findResource(file) == null
                || getPlatformClassLoader().getResource(file) != null) {
            return super.loadClass(name, resolve);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own != null ? own : super.getResource(name);
    }

    /** Its own hide the others, which would list another version's classes. */
    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> own = Collections.list(findResources(name));
        return own.isEmpty() ? super.getResources(name) : Collections.enumeration(own);
    }
}
