package io.sluice.internal.datasets.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.StorageException;
import io.sluice.internal.storage.StoredFile;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.Manifest;
import io.sluice.spi.Messages;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stages the sidecar and the summary of a folder anew, so that they are true once some shards have been added. */
final class FolderManifests {
    private static final String SUMMARY = "/" + Manifest.SUMMARY_FILE;

    private final FileFactory factory;
    private final FolderRequest request;
    private final OldFolder folder;

    FolderManifests(FileFactory factory, FolderRequest request, OldFolder folder) {
        this.factory = factory;
        this.request = request;
        this.folder = folder;
    }

    /** The folder's sidecar, which must be true of it. */
    @CanIgnoreReturnValue
    Optional<Manifest> checkedSidecar() throws IOException {
        Optional<String> text = folder.textOf(Manifest.SIDECAR);
        if (text.isPresent() && !Manifest.isSidecar(text.get().getBytes(UTF_8))) {
            if (factory.writesManifest()) {
                throw refusal("its sidecar is not from an earlier write; move that away");
            }
            return Optional.empty();
        }
        Optional<Manifest> manifest = text.flatMap(Manifest::parse);
        if (manifest.isPresent()
                && !manifest.get().shards().stream()
                        .collect(Collectors.toMap(shard -> "/" + shard.path(), Manifest.Entry::bytes, Math::max))
                        .equals(Maps.transformValues(folder.shards, StoredFile::size))) {
            throw refusal(
                    "its shards are not those that its sidecar lists; `sluice check` names the first that differs");
        }
        return manifest;
    }

    /** What renews the folder's summary, or writes the one that was asked for. */
    @CanIgnoreReturnValue
    Optional<OutputFormat.SummaryWriter> checkedSummary() throws IOException {
        if (!folder.has(SUMMARY)) {
            return factory.format().summary();
        }
        Optional<OutputFormat.SummaryWriter> writer = factory.format().renewedSummary();
        try (RandomAccess file = folder.open(SUMMARY)) {
            if (writer.isEmpty() || !factory.format().isOwnFile(file)) {
                throw refusal("its " + Manifest.SUMMARY_FILE
                        + " is another program's, and would hide the new rows; remove that");
            }
        }
        return writer;
    }

    private StorageException refusal(String why) {
        return new StorageException("cannot append to " + Messages.location(request.output()) + ": " + why);
    }

    /**
     * Returns the names that it has staged.
     *
     * @param added the new shards under their final names, by their staged ones
     * @param ofAdded their manifest
     */
    List<String> stage(Map<String, EncodedFile> added, Manifest ofAdded) throws IOException {
        Optional<Manifest> old = checkedSidecar();
        Optional<OutputFormat.SummaryWriter> summary = checkedSummary();
        boolean hasSidecar = old.isPresent() || factory.writesManifest();
        if (!hasSidecar && summary.isEmpty()) {
            return List.of();
        }
        List<Manifest.Entry> kept = old.isPresent() ? old.get().shards() : measureOld();
        Manifest whole = join(old, kept, ofAdded);
        List<String> staged = new ArrayList<>();
        if (summary.isPresent()) {
            summary.get().write(filesOf(kept, added.values()), whole, new FolderView(factory.staging(), folder, added));
            staged.add(SUMMARY);
        }
        if (hasSidecar) {
            Sidecars.stageText(factory.staging(), Manifest.SIDECAR, whole.toYaml());
            staged.add(Manifest.SIDECAR);
        }
        return staged;
    }

    private List<Manifest.Entry> measureOld() throws IOException {
        List<Manifest.Entry> entries = new ArrayList<>();
        for (Map.Entry<String, StoredFile> shard : folder.shards.entrySet()) {
            long rows = request.rowsOf(
                    factory.plan().writer().readerName(),
                    shard.getValue().location(),
                    factory.format().readerSettings());
            try (RandomAccess file = folder.open(shard.getKey())) {
                entries.add(
                        new Manifest.Entry(shard.getKey().substring(1), rows, file.size(), Manifest.sha256Of(file)));
            }
        }
        return entries;
    }

    private static Manifest join(Optional<Manifest> old, List<Manifest.Entry> kept, Manifest added) {
        if (kept.isEmpty()) {
            return added;
        }
        Manifest first = old.orElse(added);
        List<Manifest.Entry> shards = Stream.concat(kept.stream(), added.shards().stream())
                .sorted(Comparator.comparing(Manifest.Entry::path))
                .toList();
        return new Manifest(
                first.arrowSchemaVersion(),
                first.layout(),
                first.compression().equals(added.compression()) ? added.compression() : "mixed",
                null,
                shards.stream().mapToLong(Manifest.Entry::rows).sum(),
                first.rejected(),
                first.droppedColumns(),
                shards);
    }

    private List<EncodedFile> filesOf(List<Manifest.Entry> kept, Collection<EncodedFile> added) throws IOException {
        List<EncodedFile> files = new ArrayList<>(added);
        for (Manifest.Entry shard : kept) {
            String name = "/" + shard.path();
            try (RandomAccess file = folder.open(name)) {
                files.add(new EncodedFile(
                        name,
                        shard.rows(),
                        shard.bytes(),
                        shard.sha256(),
                        factory.format().detailsOf(file)));
            }
        }
        files.sort(Comparator.comparing(EncodedFile::name));
        return files;
    }
}
