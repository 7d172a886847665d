package io.sluice.cli.internal;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The context class loader where plugins have folders of their own. It shows Sluice the plugins of all, and a plugin's
 * own code the rest of its folder.
 */
final class PluginFolders extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final List<FolderLoader> folders;
    private final Map<String, FolderLoader> folderByPlugin;

    PluginFolders(List<FolderLoader> folders, Map<String, FolderLoader> folderByPlugin, ClassLoader parent) {
        super(parent);
        this.folders = folders;
        this.folderByPlugin = folderByPlugin;
    }

    /** The loader of the nearest code on the stack that is from a folder, or else the shared one. */
    private ClassLoader ofCaller() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.map(frame -> frame.getDeclaringClass().getClassLoader())
                        .filter(FolderLoader.class::isInstance)
                        .findFirst())
                .orElse(getParent());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        ClassLoader owner = folderByPlugin.get(name);
        return (owner != null ? owner : ofCaller()).loadClass(name);
    }

    @Override
    public @Nullable URL getResource(String name) {
        return ofCaller().getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        if (!name.startsWith(PluginPath.LISTINGS)) {
            return ofCaller().getResources(name);
        }
        List<URL> listings = Collections.list(getParent().getResources(name));
        for (FolderLoader folder : folders) {
            listings.addAll(Collections.list(folder.findResources(name)));
        }
        return Collections.enumeration(listings);
    }
}
