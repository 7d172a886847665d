package io.sluice.spi;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.net.UrlEscapers;
import io.sluice.OptionException;
import io.sluice.StorageException;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder on any storage, with the options that reach it. It is immutable and holds no open handle.
 *
 * <pre>{@code
 * Location root = request.location(request.inputs().get(0)).require();
 * byte[] info = root.child("meta/info.json").readAll(request.limits());
 * for (Location file : root.child("data").list()) {
 *     try (RandomAccess bytes = file.open()) { ... }
 * }
 * }</pre>
 *
 * <p>One that {@link #find} or {@link #list} returned knows its size and version, and reading it fails if the file has
 * changed since. A failure of the storage is a {@link StorageException} that names the place.
 *
 * <p>{@link #toString()} never holds a secret. The serialized form does, since a copy on another machine needs it.
 */
public final class Location implements Serializable {
    private static final long serialVersionUID = 1;

    private final Link link;
    private final String address;
    private final Storage.@Nullable Entry entry;

    private Location(Link link, String address, Storage.@Nullable Entry entry) {
        this.link = link;
        this.address = address;
        this.entry = entry;
    }

    /** A path or URL, outside a read. A reader calls {@link ReadRequest#location}. */
    public static Location of(String pathOrUrl, Map<String, String> storageOptions) {
        return on(Plugins.load().storageOf(pathOrUrl, storageOptions), pathOrUrl, storageOptions);
    }

    static Location on(Storage storage, String pathOrUrl, Map<String, String> storageOptions) {
        return new Location(new Link(storage, pathOrUrl, storageOptions), pathOrUrl, null);
    }

    /** Its path or URL, to hand to another reader. It may hold a signature, so it is not for messages. */
    public String address() {
        return address;
    }

    /** The last part of its path. */
    public String name() {
        return new Storage.Entry(withoutSecrets(), "", 0, false, "").name();
    }

    /** The endpoint and credentials that the user gave, for a library that opens files itself. */
    public Map<String, String> storageOptions() {
        return link.options;
    }

    /** Another path or URL on the same storage. */
    public Location at(String pathOrUrl) {
        return new Location(link, pathOrUrl, null);
    }

    /**
     * A path below this folder, which need not exist. In a web address, its names are percent-encoded.
     *
     * @throws OptionException if this is a web address with a query
     */
    public Location child(String path) {
        boolean isWeb =
                address.regionMatches(true, 0, "http://", 0, 7) || address.regionMatches(true, 0, "https://", 0, 8);
        if (isWeb && CharMatcher.anyOf("?#").matchesAnyOf(address)) {
            throw new OptionException(
                    this + ": a dataset is many files, so its address cannot have a query; leave that out");
        }
        String below = isWeb ? UrlEscapers.urlPathSegmentEscaper().escape(path).replace("%2F", "/") : path;
        return at(address + (address.endsWith("/") ? "" : "/") + below);
    }

    /** The folder that holds it. The address should be absolute, as that of {@link #find} is. */
    public Location parent() {
        String path = CharMatcher.is('/').trimTrailingFrom(address.replace(File.separatorChar, '/'));
        int slash = path.lastIndexOf('/');
        return at(slash < 0 ? "." : address.substring(0, Math.max(1, slash)));
    }

    /** Whether its storage has folders. A web server has none, and only answers for files by name. */
    public boolean canList() {
        return link.storage().canList();
    }

    /** What is here, with an absolute address that is pinned to a revision where the storage has them. */
    public Optional<Location> find() {
        return entry != null
                ? Optional.of(this)
                : io(() -> link.storage().stat(address)).map(this::listed);
    }

    /** As {@link #find}, for what must be there. */
    public Location require() {
        return find().orElseThrow(() -> new StorageException(toString(), new NoSuchFileException(toString())));
    }

    /** Whether a folder is here. */
    public boolean isFolder() {
        return find().filter(found -> found.entry().isFolder()).isPresent();
    }

    /** Its size, version and identity. It must exist. */
    public Storage.Entry entry() {
        return entry != null ? entry : require().entry();
    }

    /** What is directly in this folder, sorted by path. */
    public List<Location> list() {
        return io(() -> link.storage().list(address)).stream()
                .sorted(Comparator.comparing(Storage.Entry::location))
                .map(this::listed)
                .toList();
    }

    /** The files at any depth, by their paths below this folder. Only folders whose names pass a test are entered. */
    public NavigableMap<String, Location> filesBelow(Predicate<String> entersFolder) {
        NavigableMap<String, Location> files = new TreeMap<>();
        addFiles("", entersFolder, new HashSet<>(), files);
        return files;
    }

    /** Links can make a folder its own ancestor. */
    private void addFiles(String prefix, Predicate<String> enters, Set<String> ancestors, Map<String, Location> files) {
        for (Location child : list()) {
            Storage.Entry found = child.entry();
            if (!found.isFolder()) {
                files.put(prefix + found.name(), child);
            } else if (enters.test(found.name()) && ancestors.add(found.identity())) {
                child.addFiles(prefix + found.name() + "/", enters, ancestors, files);
                ancestors.remove(found.identity());
            }
        }
    }

    /** Opens the file, which the caller closes. */
    public RandomAccess open() {
        return io(() ->
                entry == null ? link.storage().open(address) : link.storage().open(entry));
    }

    /** Exactly so many bytes of the file. */
    public byte[] read(long position, int length) {
        return io(() -> {
            try (RandomAccess file = open()) {
                return file.read(position, length);
            }
        });
    }

    /** All of a small file, such as a manifest. One that passes the limit for a cell is refused. */
    public byte[] readAll(Limits limits) {
        return io(() -> {
            try (RandomAccess file = open()) {
                return file.read(0, limits.checkCell(file.size(), toString()));
            }
        });
    }

    /** A digest that changes when this file, or any below this folder, is added, removed or changed. No file is opened. */
    public String fingerprint() {
        Hasher digest = Hashing.murmur3_128().newHasher();
        for (Location found : find().stream().toList()) {
            for (Location file :
                    found.isFolder() ? found.filesBelow(name -> true).values() : List.of(found)) {
                digest.putUnencodedChars(file.address + "\0" + file.entry().size() + " "
                        + file.entry().version() + "\0");
            }
        }
        return digest.hash().toString();
    }

    private Location listed(Storage.Entry found) {
        return new Location(link, found.location(), found);
    }

    private <T> T io(Retries.Attempt<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new StorageException(toString(), e);
        }
    }

    private String withoutSecrets() {
        return address.replaceFirst("(?is)^(https?://[^?#]*)[?#].*", "$1").replaceFirst("^([\\w+.-]+://)[^/]*@", "$1");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Location location && address.equals(location.address);
    }

    @Override
    public int hashCode() {
        return address.hashCode();
    }

    /** Its path or URL for messages: printable, and without a password or a web address's query. */
    @Override
    public String toString() {
        return Messages.printable(withoutSecrets());
    }

    /** A storage, which a copy on another machine looks up again. */
    private static final class Link implements Serializable {
        private static final long serialVersionUID = 1;

        private final String address;
        private final Map<String, String> options;
        private transient @Nullable Storage storage;

        Link(Storage storage, String address, Map<String, String> options) {
            this.storage = storage;
            this.address = address;
            this.options = Map.copyOf(options);
        }

        synchronized Storage storage() {
            if (storage == null) {
                storage = Plugins.load().storageOf(address, options);
            }
            return storage;
        }
    }
}
