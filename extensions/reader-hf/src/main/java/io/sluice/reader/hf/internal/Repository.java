package io.sluice.reader.hf.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A dataset's repository: one commit on the Hub, or a clone on any other storage.
 *
 * @param name for messages; on the Hub, ORG/NAME
 * @param isOnMain whether it is the Hub's main branch, which alone is converted to Parquet
 */
record Repository(String name, Storage storage, Storage.Entry root, boolean isOnMain) {
    static final int LARGEST_TEXT = 16 << 20;

    private static final String HUB = "hf://datasets/";
    private static final Pattern NAME = Pattern.compile(
            "(?:hf://datasets/)?([\\w-][\\w.-]*/[\\w-][\\w.-]*)(@refs/(?:convert|pr)/[\\w-]+|@[^/]+)?/?");

    /** As in the {@code datasets} library, a folder on disk wins over a name on the Hub. */
    static Repository find(String input, Function<String, Storage> storages) throws IOException {
        Matcher parts = NAME.matcher(input);
        if (!(parts.matches() && input.startsWith(HUB))) {
            Storage storage = storages.apply(input);
            Optional<Storage.Entry> clone = storage.stat(input).filter(Storage.Entry::isFolder);
            if (clone.isPresent()) {
                return new Repository(Messages.location(input), storage, clone.get(), false);
            }
        }
        if (!parts.matches()) {
            throw new OptionException(Messages.quote(Messages.location(input))
                    + " is neither a folder nor a dataset's name; write ORG/NAME or ORG/NAME@REVISION");
        }
        String revision = parts.group(2) == null ? "@main" : parts.group(2);
        Storage hub = storages.apply(HUB);
        Storage.Entry root = hub.stat(HUB + parts.group(1) + revision).orElseThrow();
        return new Repository(parts.group(1), hub, root, revision.equals("@main"));
    }

    /** On the Hub, the commit that is being read. */
    String commit() {
        return root.location().substring(root.location().lastIndexOf('@') + 1);
    }

    /** Where the Hub keeps its Parquet conversion. */
    String converted() {
        return HUB + name + "@refs/convert/parquet";
    }

    /** The Python file that once made the rows, which is named after the repository. */
    Optional<String> loadingScript() throws IOException {
        String folder =
                root.location().startsWith(HUB) ? name : root.name().equals(".") ? root.identity() : root.name();
        return storage.stat(root.child(folder.substring(folder.lastIndexOf('/') + 1) + ".py"))
                .map(Storage.Entry::name);
    }

    Optional<String> text(String path) throws IOException {
        Optional<Storage.Entry> entry = storage.stat(root.child(path));
        if (entry.isEmpty()) {
            return Optional.empty();
        }
        if (entry.get().size() > LARGEST_TEXT) {
            throw new DataException("it is too large for a description of a dataset; read the files by their paths")
                    .at(Messages.location(entry.get().location()));
        }
        try (RandomAccess file = storage.open(entry.get())) {
            return Optional.of(new String(file.read(0, (int) file.size()), UTF_8));
        }
    }

    /** The location of every file at any depth, by its path below the folder, in order. */
    NavigableMap<String, String> filesBelow(String folder) throws IOException {
        NavigableMap<String, String> files = new TreeMap<>();
        addFiles(folder, "", new HashSet<>(), files);
        return files;
    }

    /** Links can make a folder its own ancestor. */
    private void addFiles(String folder, String prefix, Set<String> ancestors, NavigableMap<String, String> files)
            throws IOException {
        for (Storage.Entry entry : storage.list(folder)) {
            if (!entry.isFolder()) {
                files.put(prefix + entry.name(), entry.location());
            } else if (!entry.name().equals(".git") && ancestors.add(entry.identity())) {
                addFiles(entry.location(), prefix + entry.name() + "/", ancestors, files);
                ancestors.remove(entry.identity());
            }
        }
    }
}
