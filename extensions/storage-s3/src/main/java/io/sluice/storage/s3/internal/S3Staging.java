package io.sluice.storage.s3.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.OptionException;
import io.sluice.StorageException;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * Stages an output on the local disk. Publishing uploads every file unseen, and only then makes them appear, one after
 * another, since S3 has no rename.
 */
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
            staging.oldFiles();
            return staging;
        } catch (IOException | RuntimeException e) {
            staging.close();
            throw e;
        }
    }

    /** What is there now, if the terms allow replacing it. */
    @CanIgnoreReturnValue
    private Set<S3Path> oldFiles() throws IOException {
        Set<S3Path> old = new LinkedHashSet<>();
        if (!isFolder) {
            service.head(output).ifPresent(found -> old.add(output));
        }
        for (ListObjectsV2Response page :
                isFolder ? service.pages(output.plus("/"), null) : List.<ListObjectsV2Response>of()) {
            page.contents().stream()
                    .map(S3Object::key)
                    .filter(key -> !key.endsWith("/"))
                    .forEach(key -> {
                        checkReplaceable(key.substring(output.prefix().length()));
                        old.add(new S3Path(output.bucket(), key));
                    });
        }
        if (!old.isEmpty() && !terms.overwrites()) {
            throw new StorageException(
                    Messages.printable(output + " exists; replace it with --overwrite, or overwrite() in Java"));
        }
        return old;
    }

    private void checkReplaceable(String path) {
        String folder = path.substring(0, path.lastIndexOf('/') + 1);
        if (!terms.mayReplace().test(path)
                || (!folder.isEmpty() && !terms.mayReplace().test(folder))) {
            throw new StorageException(Messages.printable(output + "/ holds " + Messages.quote(path)
                    + ", which Sluice did not write there, so it is never replaced; choose another folder"));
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
        } catch (NoSuchFileException none) {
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
            scratch = output.plus("." + UUID.randomUUID() + ".sluice-tmp");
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
        List<String> own = names.stream().filter(name -> !name.startsWith(".")).toList();
        Set<S3Path> stale = oldFiles();
        put(
                Stream.concat(own.stream(), companions.stream().filter(names::contains))
                        .toList(),
                stale);
        companions.forEach(name -> stale.add(output.plus(name)));
        names.forEach(name -> stale.remove(output.plus(name)));
        for (S3Path path : stale) {
            service.delete(path);
        }
        if (!note.isEmpty()) {
            terms.onPublished().accept(note);
        }
    }

    @Override
    public void publishOnly(String companion) throws IOException {
        put(List.of(companion), Set.of());
    }

    private void put(List<String> files, Set<S3Path> old) throws IOException {
        for (Draft draft : drafts.values()) {
            draft.seal();
        }
        List<Upload> uploads = new ArrayList<>();
        int completed = 0;
        try {
            List<Transfers.Transfer> copies = new ArrayList<>();
            for (String name : files) {
                Upload upload = new Upload(service, output.plus(name));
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
            for (; completed < uploads.size(); completed++) {
                uploads.get(completed)
                        .complete(terms.overwrites() || files.get(completed).startsWith("."));
            }
        } catch (IOException | RuntimeException | Error e) {
            undo(uploads, completed, old, e);
            if (uploads.subList(0, completed).stream().anyMatch(upload -> old.contains(upload.path()))) {
                throw new IOException(
                        e.getMessage() + ". Some old files have been replaced and others not, so write it again", e);
            }
            throw e;
        }
    }

    /** Aborts what has not appeared, and deletes what has, unless that took an old file's place. */
    private void undo(List<Upload> uploads, int completed, Set<S3Path> old, Throwable cause) {
        for (int i = 0; i < uploads.size(); i++) {
            try {
                if (i >= completed) {
                    uploads.get(i).abort();
                } else if (!old.contains(uploads.get(i).path())) {
                    service.delete(uploads.get(i).path());
                }
            } catch (IOException e) {
                cause.addSuppressed(e);
            }
        }
    }

    @Override
    public void close() throws IOException {
        local.close();
        try {
            if (scratch != null) {
                Transfers.runAll(service.pages(scratch.plus("/"), null).stream()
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
