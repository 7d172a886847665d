package io.sluice.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.sluice.spi.Reader;
import io.sluice.spi.Storage;
import io.sluice.spi.Writer;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the built-in plugins in one folder that the launcher has merged their listings into, so that no jar is opened. */
final class BuiltInListings extends ClassLoader {
    private static final String FOLDER_PROPERTY = "sluice.listings";
    private static final String SERVICES = "META-INF/services/";

    /** Snappy looks for this in every jar, and no built-in one has it. */
    private static final String SNAPPY_SETTINGS = "org-xerial-snappy.properties";

    private static final List<Class<?>> KINDS = List.of(Reader.class, Writer.class, Storage.class);

    private final File folder;

    private BuiltInListings(File folder, ClassLoader parent) {
        super(parent);
        this.folder = folder;
    }

    static ClassLoader over(ClassLoader parent) {
        String folder = System.getProperty(FOLDER_PROPERTY);
        return folder == null ? parent : new BuiltInListings(new File(folder), parent);
    }

    static void writeTo(Path folder) throws IOException {
        for (Class<?> kind : KINDS) {
            List<String> lines = new ArrayList<>();
            for (URL listing : Collections.list(getSystemResources(SERVICES + kind.getName()))) {
                lines.addAll(Resources.readLines(listing, UTF_8));
            }
            Files.write(folder.resolve(kind.getName()), lines);
        }
    }

    @Override
    public @Nullable URL getResource(String name) {
        return name.equals(SNAPPY_SETTINGS) ? null : super.getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        File merged = name.startsWith(SERVICES) ? new File(folder, name.substring(SERVICES.length())) : null;
        return merged != null && merged.isFile()
                ? Collections.enumeration(List.of(merged.toURI().toURL()))
                : super.getResources(name);
    }
}
