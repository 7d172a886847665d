package io.sluice.storage.s3.internal;

import io.sluice.OptionException;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.SpooledStaging;
import io.sluice.spi.Staging;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/** Stages an output on the local disk. Publishing uploads every file unseen, and only then makes them appear. */
final class S3Staging extends SpooledStaging {
    private final Service service;
    private final S3Path output;
    private final boolean isFolder;
    private final Terms terms;

    /** The files that other machines wrote, which S3 copies into place. */
    private final Map<String, S3Path> adopted = Collections.synchronizedMap(new LinkedHashMap<>());

    /** Whether each companion was there at the latest look, which publishing goes by. */
    private final Map<String, Boolean> wasThere = new ConcurrentHashMap<>();

    private @Nullable S3Path scratch;

    private S3Staging(Service service, S3Path output, boolean isFolder, Terms terms) throws IOException {
        super(isFolder);
        this.service = service;
        this.output = output;
        this.isFolder = isFolder;
        this.terms = terms;
    }

    static S3Path outputOf(String location) {
        S3Path output = S3Path.parse(location).bare();
        if (output.key().isEmpty()) {
            throw new OptionException(Messages.quote(location) + " is a whole bucket; name a file or a folder/ in it");
        }
        return output;
    }

    /** For files that an {@link S3Addition} publishes. */
    static S3Staging aside(Service service, S3Path folder) throws IOException {
        return new S3Staging(service, folder, /* isFolder= */ true, Terms.ofFile(false));
    }

    static Staging claim(Service service, String location, Terms terms) throws IOException {
        S3Path output = outputOf(location);
        boolean isFolder = location.endsWith("/");
        (isFolder ? OldOutput.ofFolder(service, output) : probe(service, output)).checkReplaceable(terms);
        return new S3Staging(service, output, isFolder, terms);
    }

    /** A denied look at one file may mean wrong credentials, which should not show only after all the work. */
    private static OldOutput probe(Service service, S3Path file) throws IOException {
        try {
            return OldOutput.ofFile(file, service.head(file));
        } catch (Service.Denied e) {
            new Upload(service, file, /* mayReplace= */ false).abort(e);
            return OldOutput.ofFile(file, Optional.empty());
        }
    }

    @Override
    public String location() {
        return output.toString();
    }

    @Override
    public Optional<byte[]> peek(String companion, int length) throws IOException {
        wasThere.put(companion, false);
        try (RandomAccess file = openObject(output.plus(companion))) {
            byte[] start = file.read(0, (int) Math.min(length, file.size()));
            wasThere.put(companion, true);
            return Optional.of(start);
        } catch (NoSuchFileException | Service.Denied none) {
            // The user's rights may end at the output. What is not seen is never replaced or deleted.
            return Optional.empty();
        }
    }

    private boolean holds(String companion) throws IOException {
        Boolean known = wasThere.get(companion);
        return known != null
                ? known
                : service.headIfAllowed(output.plus(companion)).isPresent();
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
    }

    @Override
    public RandomAccess open(String name) throws IOException {
        S3Path object = adopted.get(name);
        return object == null ? super.open(name) : openObject(object);
    }

    @Override
    public String stagedLocation(String name) {
        S3Path object = adopted.get(name);
        return object == null ? super.stagedLocation(name) : object.toString();
    }

    @Override
    public void discard(String name) throws IOException {
        super.discard(name);
        adopted.remove(name);
    }

    @Override
    public void publish(List<String> companions, String note) throws IOException {
        // In order, so that a summary appears after the files that it lists.
        List<String> names =
                Stream.concat(adopted.keySet().stream(), names().stream()).toList();
        List<String> files = Stream.concat(
                        names.stream().filter(name -> !name.startsWith(".")),
                        companions.stream().filter(names::contains))
                .toList();
        List<S3Path> beside = new ArrayList<>();
        for (String companion : companions) {
            if (holds(companion)) {
                beside.add(output.plus(companion));
            }
        }
        List<Upload> uploads = upload(
                files,
                name -> name,
                name -> name.startsWith(".") ? beside.contains(output.plus(name)) : terms.overwrites());
        OldOutput old;
        try {
            // The upload took time, in which another writer may have come.
            old = isFolder
                    ? OldOutput.ofFolder(service, output)
                    : OldOutput.ofFile(output, service.headIfAllowed(output));
            old.checkReplaceable(terms);
            old = old.with(beside);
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
        S3Path file = output.plus(companion);
        OldOutput old = OldOutput.ofFile(file, service.headIfAllowed(file));
        new Publication(
                        service,
                        old,
                        upload(List.of(companion), name -> name, name -> old.holds(old.output())),
                        Set.of())
                .run();
    }

    /** Sends files without completing them. */
    List<Upload> upload(List<String> files, UnaryOperator<String> finalName, Predicate<String> mayReplace)
            throws IOException {
        sealAll();
        List<Upload> uploads = new ArrayList<>();
        try {
            List<Transfers.Transfer> copies = new ArrayList<>();
            for (String name : files) {
                Upload upload = new Upload(service, output.plus(finalName.apply(name)), mayReplace.test(name));
                uploads.add(upload);
                S3Path object = adopted.get(name);
                if (object != null) {
                    copies.add(() -> upload.copy(object));
                    continue;
                }
                try (RandomAccess file = super.open(name)) {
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
        super.close();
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
