package io.sluice.storage.s3.internal;

import static java.util.Objects.requireNonNullElse;

import io.sluice.Option;
import io.sluice.Settings;
import io.sluice.spi.Addition;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Objects on S3, or on a service that speaks its protocol. */
public final class S3Storage implements Storage {
    private final @Nullable Settings settings;

    public S3Storage() {
        settings = null;
    }

    private S3Storage(Settings settings) {
        this.settings = settings;
    }

    @Override
    public String name() {
        return "s3";
    }

    @Override
    public String description() {
        return "Amazon S3, and services like it";
    }

    @Override
    public List<Option<?>> options() {
        return S3Options.ALL;
    }

    @Override
    public Storage configured(Settings given) {
        return new S3Storage(given);
    }

    private Service service() {
        return Service.of(settings == null ? Settings.of("storage", S3Options.ALL, List.of()) : settings);
    }

    private static Entry entry(S3Path path, long size, boolean isFolder, @Nullable String tag) {
        return new Entry(path.toString(), path.toString(), size, isFolder, requireNonNullElse(tag, ""));
    }

    @Override
    public Optional<Entry> stat(String location) throws IOException {
        S3Path path = S3Path.parse(location);
        Service service = service();
        Optional<Entry> folder = Optional.of(entry(path.bare(), 0, true, ""));
        if (path.prefix().equals(path.key())) {
            return service.isFolder(path) ? folder : Optional.empty();
        }
        Optional<Entry> file;
        try {
            file = service.head(path).map(object -> entry(path, object.contentLength(), false, object.eTag()));
        } catch (Service.Denied e) {
            // One who may list only some folders is denied every object that is missing.
            if (service.isFolder(path)) {
                return folder;
            }
            if (service.isListed(path)) {
                throw e;
            }
            return Optional.empty();
        }
        if (file.isEmpty()) {
            return service.isFolder(path) ? folder : file;
        }
        try {
            // Some tools mark a folder with an empty object of its name.
            return file.get().size() == 0 && service.isFolder(path) ? folder : file;
        } catch (Service.Denied e) {
            return file;
        }
    }

    /** The start of a name is never sent, since some buckets and policies take only a prefix that ends in a slash. */
    @Override
    public List<Entry> list(String folder) throws IOException {
        S3Path path = S3Path.parse(folder);
        List<Entry> entries = new ArrayList<>();
        Set<String> folders = new HashSet<>();
        for (ListObjectsV2Response page : service().pages(path, "/")) {
            for (S3Object object : page.contents()) {
                if (!object.key().endsWith("/")) {
                    entries.add(entry(new S3Path(path.bucket(), object.key()), object.size(), false, object.eTag()));
                }
            }
            for (CommonPrefix inner : page.commonPrefixes()) {
                S3Path below = new S3Path(path.bucket(), inner.prefix());
                entries.add(entry(below, 0, true, ""));
                folders.add(below.bare().toString());
            }
        }
        entries.removeIf(entry -> entry.size() == 0
                && (folders.contains(entry.location()) || entry.location().endsWith("_$folder$")));
        return entries;
    }

    @Override
    public RandomAccess open(String location) throws IOException {
        return open(
                stat(location).filter(entry -> !entry.isFolder()).orElseThrow(() -> new NoSuchFileException(location)));
    }

    @Override
    public RandomAccess open(Entry file) {
        Service service = service();
        return RandomAccess.of(
                new S3File(service, S3Path.parse(file.location()), file.size(), file.version()), service.retries());
    }

    @Override
    public Addition append(String folder) throws IOException {
        return new S3Addition(service(), folder);
    }

    @Override
    public Staging stage(String location, Staging.Terms terms) throws IOException {
        return S3Staging.claim(service(), location, terms);
    }
}
