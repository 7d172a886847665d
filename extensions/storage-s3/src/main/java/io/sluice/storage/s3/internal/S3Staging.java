package io.sluice.storage.s3.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.OptionException;
import io.sluice.spi.Draft;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/** Stages an output on the local disk. Publishing uploads every file unseen, and only then makes them appear. */
final class S3Staging implements Staging {
    private final Service service;
    private final S3Path output;
    private final boolean isFolder;
    private final Terms terms;
    private final Staging local;

    /** In order, so that a summary appears after the files that it lists. */
    private final Set<String> names = Collections.synchronizedSet(new LinkedHashSet<>());

    /** The files that other machines wrote, which S3 copies into place. */
    private final Map<String, S3Path> adopted = new ConcurrentHashMap<>();

    private final Map<String, Draft> drafts = new ConcurrentHashMap<>();

    private @Nullable S3Path scratch;

    private S3Staging(Service service, S3Path output, boolean isFolder, Terms terms, Staging local) {
        this.service = service;
        this.output = output;
        this.isFolder = isFolder;
        this.terms = terms;
        this.local = local;
    }

    static Staging claim(Service service, String location, Terms terms) throws IOException {
        S3Path output = S3Path.parse(location).bare();
        if (output.key().isEmpty()) {
            throw new OptionException(Messages.quote(location) + " is a whole bucket; name a file or a folder/ in it");
        }
        boolean isFolder = location.endsWith("/");
        String scratch =
                Path.of(System.getProperty("java.io.tmpdir"), "sluice-s3-" + UUID.randomUUID()) + (isFolder ? "/" : "");
        S3Staging staging = new S3Staging(
                service, output, isFolder, terms, Plugins.load().storage("file").stage(scratch, Terms.ofFile(false)));
        try {
            staging.oldOutput();
            staging.checkMayWrite();
            return staging;
        } catch (IOException | RuntimeException e) {
            staging.close();
            throw e;
        }
    }

    /** What is there now, if the terms allow replacing it. */
    @CanIgnoreReturnValue
    private OldOutput oldOutput() throws IOException {
        OldOutput old = isFolder ? OldOutput.ofFolder(service, output) : OldOutput.ofFile(service, output);
        old.checkReplaceable(terms);
        return old;
    }

    /** A denied look at one file may mean wrong credentials, which should not show only after all the work. */
    private void checkMayWrite() throws IOException {
        try {
            if (!isFolder) {
                service.head(output);
            }
        } catch (Service.Denied e) {
            new Upload(service, output, /* mayReplace= */ false).abort(e);
        }
    }

    @Override
    public String location() {
        return output.toString();
    }

    @Override
    public Optional<byte[]> peek(String companion, int length) throws IOException {
        try (RandomAccess file = openObject(output.plus(companion))) {
            return Optional.of(file.read(0, (int) Math.min(length, file.size())));
        } catch (NoSuchFileException | Service.Denied none) {
            // The user's rights may end at the output. What is not seen is never replaced or deleted.
            return Optional.empty();
        }
    }

    private RandomAccess openObject(S3Path path) throws IOException {
        HeadObjectResponse found = service.head(path).orElseThrow(() -> new NoSuchFileException(path.toString()));
        return RandomAccess.of(new S3File(service, path, found.contentLength(), ""), service.retries());
    }

    @Override
    public String scratch() {
        if (scratch == null) {
            scratch = output.plus("/." + UUID.randomUUID() + OldOutput.SCRATCH_SUFFIX);
        }
        return scratch.toString();
    }

    @Override
    public void adopt(String name, String location) {
        adopted.put(name, S3Path.parse(location));
        names.add(name);
    }

    @Override
    public Draft create(String name) throws IOException {
        Draft draft = local.create(name);
        drafts.put(name, draft);
        names.add(name);
        return draft;
    }

    @Override
    public RandomAccess open(String name) throws IOException {
        S3Path object = adopted.get(name);
        return object == null ? local.open(name) : openObject(object);
    }

    @Override
    public String stagedLocation(String name) {
        return local.stagedLocation(name);
    }

    @Override
    public void discard(String name) throws IOException {
        local.discard(name);
        drafts.remove(name);
        names.remove(name);
        adopted.remove(name);
    }

    /** Nothing outlasts a run, so a resumed one starts over. */
    @Override
    public List<String> journal() {
        return List.of();
    }

    @Override
    public void rewind(int lines, Set<String> keptFiles) {}

    @Override
    public void record(String line) {}

    @Override
    public void publish(List<String> companions, String note) throws IOException {
        List<String> files = Stream.concat(
                        names.stream().filter(name -> !name.startsWith(".")),
                        companions.stream().filter(names::contains))
                .toList();
        List<S3Path> beside = companions.stream().map(output::plus).toList();
        OldOutput seen = new OldOutput(output, isFolder, Map.of(), -1).with(service, beside);
        List<Upload> uploads =
                upload(files, name -> name.startsWith(".") ? seen.holds(output.plus(name)) : terms.overwrites());
        OldOutput old;
        try {
            old = oldOutput().with(service, List.copyOf(seen.tags().keySet()));
        } catch (IOException | RuntimeException e) {
            uploads.forEach(upload -> upload.abort(e));
            throw e;
        }
        Set<S3Path> stale = new LinkedHashSet<>(old.tags().keySet());
        files.forEach(name -> stale.remove(output.plus(name)));
        new Publication(service, old, uploads, stale).run();
        if (!note.isEmpty()) {
            terms.onPublished().accept(note);
        }
    }

    @Override
    public void publishOnly(String companion) throws IOException {
        OldOutput old = OldOutput.ofFile(service, output.plus(companion));
        new Publication(service, old, upload(List.of(companion), name -> old.holds(old.output())), Set.of()).run();
    }

    /** Sends files without completing them. */
    private List<Upload> upload(List<String> files, Predicate<String> mayReplace) throws IOException {
        for (Draft draft : drafts.values()) {
            draft.seal();
        }
        List<Upload> uploads = new ArrayList<>();
        try {
            List<Transfers.Transfer> copies = new ArrayList<>();
            for (String name : files) {
                Upload upload = new Upload(service, output.plus(name), mayReplace.test(name));
                uploads.add(upload);
                S3Path object = adopted.get(name);
                if (object != null) {
                    copies.add(() -> upload.copy(object));
                    continue;
                }
                try (RandomAccess file = local.open(name)) {
                    upload.send(file);
                }
            }
            Transfers.runAll(copies);
            return uploads;
        } catch (IOException | RuntimeException | Error e) {
            uploads.forEach(upload -> upload.abort(e));
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        local.close();
        try {
            if (scratch != null) {
                Transfers.runAll(service.pages(scratch, null).stream()
                        .flatMap(page -> page.contents().stream())
                        .<Transfers.Transfer>map(
                                object -> () -> service.delete(new S3Path(output.bucket(), object.key())))
                        .toList());
            }
        } catch (IOException e) {
            // No reader looks there, and the write's own outcome matters more.
        }
    }
}
