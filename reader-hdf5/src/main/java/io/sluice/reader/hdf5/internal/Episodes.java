package io.sluice.reader.hdf5.internal;

import com.google.common.base.CharMatcher;
import com.google.common.collect.AbstractIterator;
import io.sluice.DataException;
import io.sluice.reader.hdf5.Hdf5Options;
import io.sluice.reader.hdf5.internal.file.CompoundDatatype;
import io.sluice.reader.hdf5.internal.file.Damage;
import io.sluice.reader.hdf5.internal.file.Dataset;
import io.sluice.reader.hdf5.internal.file.Node;
import io.sluice.spi.Messages;
import io.sluice.support.array.NamedPaths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, for each matching group of a file, the columns that were asked for. */
final class Episodes extends AbstractIterator<Episode> {
    private final Selection selection;
    private final Pictures pictures = new Pictures();
    private final List<String> warnings = new ArrayList<>();
    private final Iterator<Node> groups;
    private boolean hasMatched;

    Episodes(Node root, Selection selection) {
        this.selection = selection;
        groups = selection.groups().in(root, warnings::add);
    }

    /** Whether a group has matched so far, even one that was dropped. */
    boolean hasMatched() {
        return hasMatched;
    }

    /** The warnings since this was last called. */
    List<String> takeWarnings() {
        List<String> taken = List.copyOf(warnings);
        warnings.clear();
        return taken;
    }

    @Override
    protected @Nullable Episode computeNext() {
        while (groups.hasNext()) {
            hasMatched = true;
            Builder builder = new Builder(groups.next());
            builder.addDatasets();
            builder.addAttributes();
            if (builder.missing.isEmpty() || selection.policy() != Hdf5Options.MissingPolicy.DROP_ROW) {
                return builder.build();
            }
        }
        return endOfData();
    }

    private final class Builder {
        private final Node group;
        private final Set<String> names = new LinkedHashSet<>();
        private final Set<String> missing = new HashSet<>();
        private final Set<String> spread = new HashSet<>();
        private final List<Output> outputs = new ArrayList<>();
        private final Map<String, Long> lengths = new LinkedHashMap<>();

        Builder(Node group) {
            this.group = group;
            Optional.ofNullable(selection.pathColumn()).ifPresent(names::add);
        }

        void addDatasets() {
            Map<String, String> paths = selection.datasets();
            if (paths == null) {
                Members.datasetsBelow(group, selection.limits(), warnings::add, this::refuseIfNeeded)
                        .forEach((name, node) -> addDataset(name, node, ""));
                return;
            }
            boolean prefixesMembers = selection.isTable() && membersClash(paths.values());
            paths.forEach((name, path) -> {
                Node node = Members.selectedDataset(group, path).orElse(null);
                if (node == null) {
                    addMissing(
                            name,
                            "dataset",
                            path,
                            () -> Members.datasetsBelow(group, selection.limits(), ignored -> {}, (link, refusal) -> {})
                                    .keySet());
                } else if (node.isDataset()) {
                    addDataset(name, node, prefixesMembers ? name + "/" : "");
                } else {
                    throw new DataException(Messages.quote(node.path())
                            + " is a group, not a dataset; select among what it holds: "
                            + Members.list(Members.namesOf(node).iterator()));
                }
            });
        }

        private void refuseIfNeeded(String link, DataException refusal) {
            if (selection.needs(link) || selection.projection().needsAny(link + "/")) {
                throw refusal;
            }
        }

        /** Whether two of the selected compound datasets have a member of one name. */
        private boolean membersClash(Collection<String> paths) {
            Set<String> seen = new HashSet<>();
            return paths.stream()
                    .flatMap(path -> Members.selected(group, path).filter(Node::isDataset).stream())
                    .map(node -> Damage.guard(node.path(), () -> node.stored().datatype()))
                    .flatMap(type ->
                            type instanceof CompoundDatatype records ? records.members().stream() : Stream.empty())
                    .anyMatch(member -> !seen.add(member.name()));
        }

        /** What is wrong with a column that is not needed harms no other. In a table, its length counts all the same. */
        private Dataset datasetOf(String name, Node node) {
            try {
                if (selection.needs(name) || selection.isTable()) {
                    return Output.reading(node.path(), () -> valuesOf(name, node));
                }
            } catch (DataException e) {
                if (selection.needs(name)) {
                    throw e;
                }
            }
            return Damage.guard(node.path(), node::stored);
        }

        private Dataset valuesOf(String name, Node node) {
            Dataset dataset = node.dataset();
            Map<String, String> named = selection.datasets();
            boolean isBesideFrames = selection.isTable() && (named == null || named.size() > 1);
            return (isBesideFrames ? CompressLen.byFrame(node, dataset) : Optional.<Dataset>empty())
                    .or(() -> selection.readsPictures() ? pictures.in(name, dataset) : Optional.empty())
                    .orElse(dataset);
        }

        private void addDataset(String name, Node node, String memberPrefix) {
            Dataset dataset = datasetOf(name, node);
            boolean isSliced = selection.isTable() && dataset.rank() > 0;
            if (isSliced) {
                lengths.put(name, dataset.rows());
            }
            if (isSliced && Damage.guard(node.path(), dataset::datatype) instanceof CompoundDatatype records) {
                spread.add(name);
                records.members()
                        .forEach(member ->
                                add(new Output(memberPrefix + member.name(), node.path(), dataset, member, true)));
            } else {
                add(new Output(name, node.path(), dataset, null, isSliced));
            }
        }

        void addAttributes() {
            selection.attributes().forEach((name, attribute) -> {
                Supplier<Dataset> value = AttributePath.find(group, attribute).orElse(null);
                String place = group.path() + " (attribute " + attribute + ")";
                if (value == null) {
                    addMissing(name, "attribute", attribute, () -> AttributePath.near(group, attribute));
                } else {
                    add(new Output(name, place, Damage.guard(place, value), null, false));
                }
            });
        }

        private void add(Output output) {
            claim(output.name(), output.path());
            if (selection.needs(output.name())) {
                outputs.add(output);
            }
        }

        private void claim(String name, String place) {
            if (!names.add(name)) {
                throw new DataException(NamedPaths.clash(name)).at(Messages.printable(place));
            }
        }

        private void addMissing(String name, String kind, String path, Supplier<Set<String>> present) {
            if (selection.policy() == Hdf5Options.MissingPolicy.ERROR) {
                throw new DataException("the group " + Messages.quote(group.path()) + " has "
                        + CharMatcher.is('.').trimTrailingFrom(Members.lacking(kind, path, present.get()))
                        + ". To read on, set missingPolicy to drop_row or set_null");
            }
            claim(name, group.path());
            missing.add(name);
        }

        Episode build() {
            if (Set.copyOf(lengths.values()).size() > 1) {
                Iterator<String> each = lengths.entrySet().stream()
                        .map(entry -> entry.getKey() + " has " + entry.getValue())
                        .iterator();
                throw new DataException("a table needs datasets of one length, but in " + Messages.quote(group.path())
                        + " " + Members.list(each) + "; select equally long ones with datasets");
            }
            long rows = lengths.values().stream().findFirst().orElse(1L);
            return new Episode(selection, group.path(), List.copyOf(names), spread, outputs, rows);
        }
    }
}
