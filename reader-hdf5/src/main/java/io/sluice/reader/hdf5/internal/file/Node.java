package io.sluice.reader.hdf5.internal.file;

import com.google.common.base.Splitter;
import com.google.common.math.LongMath;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A group, dataset or named datatype, as it was reached from the root. Not thread-safe. */
public final class Node {
    private static final int MOST_SOFT_LINKS = 40;

    /** A name that leads nowhere. */
    public static final class BrokenLink extends Exception {
        private static final long serialVersionUID = 1;

        private final boolean leadsOutside;

        private BrokenLink(String path, String why, boolean leadsOutside) {
            super(Messages.quote(path) + " is a link " + why);
            this.leadsOutside = leadsOutside;
        }

        /** Whether it stands for values that are kept elsewhere, rather than for nothing. */
        public boolean leadsOutside() {
            return leadsOutside;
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

    static Node root(FileBytes file) {
        return Damage.guard("/", () -> new Node(file, Hdf5File.rootAddress(file), "/", null));
    }

    /** The object that a reference points to. */
    static Node at(FileBytes file, long address) {
        return new Node(file, address, "the object at byte " + address, null);
    }

    long address() {
        return address;
    }

    /** Equal for two ways to one object. */
    public Object identity() {
        return List.of(file, address);
    }

    /** The group through which it was reached. */
    public Optional<Node> parent() {
        return Optional.ofNullable(parent);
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
            if (above.address == address && above.file == file) {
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

    /** A member that is no soft or external link. */
    Optional<Node> owned(String name) {
        return links().get(name) instanceof Link.Hard hard
                ? Optional.of(child(name, file, hard.address()))
                : Optional.empty();
    }

    /** Where a member leads, if it is a soft or external link. */
    public Optional<String> targetOf(String name) {
        Link link = links().get(name);
        if (link instanceof Link.External external) {
            return Optional.of(Messages.location(external.file()) + ":" + external.path());
        }
        return link instanceof Link.Soft soft ? Optional.of(soft.path()) : Optional.empty();
    }

    private String pathOf(String name) {
        return parent == null ? "/" + name : path + "/" + name;
    }

    private Node child(String name, FileBytes holder, long childAddress) {
        return Damage.guard(pathOf(name), () -> new Node(holder, childAddress, pathOf(name), this));
    }

    private Node follow(String name, Link link, AtomicInteger softLinksLeft) throws BrokenLink {
        if (link instanceof Link.Hard hard) {
            return child(name, file, hard.address());
        }
        if (softLinksLeft.decrementAndGet() < 0) {
            throw new BrokenLink(pathOf(name), "that leads in a circle", /* leadsOutside= */ false);
        }
        Optional<Node> found;
        String target = Messages.quote(targetOf(name).orElse(""));
        if (link instanceof Link.Soft soft) {
            found = (soft.path().startsWith("/") ? root(file) : this).find(soft.path(), softLinksLeft);
        } else if (link instanceof Link.External external) {
            FileBytes other = fileOf(name, external).orElse(null);
            found = other == null ? Optional.empty() : root(other).find(external.path(), softLinksLeft);
            target = "another file, " + target;
        } else {
            throw new BrokenLink(pathOf(name), "of a kind that an application defined", /* leadsOutside= */ true);
        }
        if (found.isEmpty()) {
            throw new BrokenLink(
                    pathOf(name), "to " + target + ", which does not exist", link instanceof Link.External);
        }
        return child(name, found.get().file, found.get().address);
    }

    private Optional<FileBytes> fileOf(String name, Link.External link) {
        return Damage.guard(pathOf(name), () -> file.linked().find(file, link.file()));
    }

    /** This object as a dataset. How its values are stored is not looked at until they are wanted. */
    public Dataset stored() {
        return stored(Nesting.NONE);
    }

    Dataset stored(Nesting nesting) {
        Dataset dataset = Dataset.of(
                file,
                header.get(ObjectHeader.DATASPACE),
                header.get(ObjectHeader.DATATYPE),
                stored -> DataLayoutMessage.of(file, header, stored, nesting));
        return DataLayoutMessage.grown(file, header, dataset, nesting);
    }

    /** As {@link #stored}, with the values that its writer means: those behind references, and none for MATLAB's []. */
    public Dataset dataset() {
        return dataset(new Referents(file, address));
    }

    Dataset dataset(Referents referents) {
        Dataset stored = stored();
        if (stored.datatype() instanceof ReferenceDatatype references) {
            // Every one is followed to find their type, and a tiny file may declare billions.
            file.limits()
                    .checkCell(LongMath.saturatedMultiply(stored.rows(), stored.rowBytes()), "a dataset of references");
            return ReferencedValues.of(stored, references, referents);
        }
        return Conventions.isMatlabEmpty(this, stored)
                ? stored.reshaped(new long[1], empty -> (from, to, target, workers) -> {})
                : stored;
    }

    /** The names of a dataset's filters, in the order of writing, or that it is virtual. */
    public List<String> filters() {
        return DataLayoutMessage.isVirtual(header) ? List.of("virtual") : FilterPipeline.namesIn(header);
    }

    public Map<String, Supplier<Dataset>> attributes() {
        return Damage.guard(path, () -> Attributes.of(file, header));
    }
}
