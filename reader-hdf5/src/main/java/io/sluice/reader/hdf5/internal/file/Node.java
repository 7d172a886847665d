package io.sluice.reader.hdf5.internal.file;

import com.google.common.base.Splitter;
import io.sluice.spi.Messages;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A group, dataset or named datatype, as it was reached from the root. Not thread-safe. */
public final class Node {
    private static final int MOST_SOFT_LINKS = 40;

    /** A name that leads nowhere in this file. */
    public static final class BrokenLink extends Exception {
        private static final long serialVersionUID = 1;

        private BrokenLink(String path, String why) {
            super(Messages.quote(path) + " is a link " + why);
        }
    }

    private final FileBytes file;
    private final long address;
    private final String path;
    private final @Nullable Node parent;
    private final int depth;
    private final ObjectHeader header;
    private @Nullable Map<String, Link> links;

    private Node(FileBytes file, long address, String path, @Nullable Node parent) {
        this.file = file;
        this.address = address;
        this.path = path;
        this.parent = parent;
        depth = parent == null ? 0 : parent.depth + 1;
        file.limits().checkDepth(depth);
        header = new ObjectHeader(file, address);
    }

    static Node root(FileBytes file, long address) {
        return new Node(file, address, "/", null);
    }

    public String path() {
        return path;
    }

    public boolean isGroup() {
        return header.has(ObjectHeader.SYMBOL_TABLE) || header.has(ObjectHeader.LINK_INFO);
    }

    public boolean isDataset() {
        return header.has(ObjectHeader.DATASPACE);
    }

    /** Whether the way here already passed through this same object. */
    public boolean closesCycle() {
        for (Node above = parent; above != null; above = above.parent) {
            if (above.address == address) {
                return true;
            }
        }
        return false;
    }

    /** The names of a group's members, in no order. */
    public Set<String> names() {
        return links().keySet();
    }

    private Map<String, Link> links() {
        if (links == null) {
            links = Damage.guard(path, () -> Links.of(file, header));
        }
        return links;
    }

    /** The object at a relative path, if there is one. */
    public Optional<Node> find(String relativePath) throws BrokenLink {
        return find(relativePath, new AtomicInteger(MOST_SOFT_LINKS));
    }

    private Optional<Node> find(String relativePath, AtomicInteger softLinksLeft) throws BrokenLink {
        Node node = this;
        for (String name : Splitter.on('/').omitEmptyStrings().split(relativePath)) {
            Link link = node.links().get(name);
            if (link != null) {
                node = node.follow(name, link, softLinksLeft);
            } else if (!name.equals(".")) {
                return Optional.empty();
            }
        }
        return Optional.of(node);
    }

    private Node follow(String name, Link link, AtomicInteger softLinksLeft) throws BrokenLink {
        String childPath = parent == null ? "/" + name : path + "/" + name;
        if (link instanceof Link.Hard hard) {
            return Damage.guard(childPath, () -> new Node(file, hard.address(), childPath, this));
        }
        if (!(link instanceof Link.Soft soft)) {
            throw new BrokenLink(childPath, "to another file");
        }
        if (softLinksLeft.decrementAndGet() < 0) {
            throw new BrokenLink(childPath, "that leads in a circle");
        }
        Node start = this;
        while (soft.path().startsWith("/") && start.parent != null) {
            start = start.parent;
        }
        Node target = start.find(soft.path(), softLinksLeft)
                .orElseThrow(() ->
                        new BrokenLink(childPath, "to " + Messages.quote(soft.path()) + ", which does not exist"));
        return follow(name, new Link.Hard(target.address), softLinksLeft);
    }

    /** This object as a dataset. How its values are stored is not looked at until they are wanted. */
    public Dataset dataset() {
        return new Dataset(
                file,
                header.get(ObjectHeader.DATASPACE),
                header.get(ObjectHeader.DATATYPE),
                dataset -> DataLayoutMessage.of(file, header, dataset));
    }

    public Map<String, Supplier<Dataset>> attributes() {
        return Damage.guard(path, () -> Attributes.of(file, header));
    }
}
