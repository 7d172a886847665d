package io.sluice.internal.datasets;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.sluice.ReadOptions;
import io.sluice.internal.storage.StoredFile;
import io.sluice.spi.FilePart;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.WriteRequest;
import java.util.List;
import java.util.stream.Stream;

/** Sums up what a run reads, so that a later run can tell whether it reads the same. */
public final class Origins {
    private Origins() {}

    public static WriteRequest.Origin of(Request request, Source source) {
        return new WriteRequest.Origin(
                request.reader().name(), request.describe(), ofInputs(request, source), ofOptions(request));
    }

    private static String ofInputs(Request request, Source source) {
        return Failures.at(request::describe, source::fingerprint).orElseGet(() -> {
            List<Shard> plan = Failures.at(request::describe, source::plan);
            return digest(plan.stream().map(shard -> shard.id() + ofFiles(shard.parts().stream())));
        });
    }

    static String ofFiles(Stream<FilePart> parts) {
        return digest(parts.map(FilePart::file)
                .map(file -> file.location() + " " + file.size() + " "
                        + (file instanceof StoredFile stored ? stored.entry().version() : "")));
    }

    /** Credentials may be renewed between two runs. */
    private static String ofOptions(Request request) {
        Stream<String> values = Stream.concat(request.reader().options().stream(), ReadOptions.all().stream())
                .filter(option -> !option.equals(ReadOptions.STORAGE_OPTIONS))
                .map(option -> option.name() + "=" + request.settings().find(option));
        return digest(Stream.concat(Stream.of(request.reader().name()), values));
    }

    static String digest(Stream<String> texts) {
        Hasher hasher = Hashing.murmur3_128().newHasher();
        texts.forEach(text -> hasher.putInt(text.length()).putUnencodedChars(text));
        return hasher.hash().toString();
    }
}
