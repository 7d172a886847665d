package io.sluice.internal.datasets.sink;

import io.sluice.FileOptions;
import io.sluice.OptionException;
import io.sluice.data.Schema;
import io.sluice.internal.storage.Compression;
import io.sluice.internal.storage.StreamStorage;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import java.io.IOException;
import java.io.Serializable;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * What the files of one write share.
 *
 * @param schema that of the rows to store: the layout's, or that of the folder which they join
 * @param part the number of the part, if a cluster writes the output
 */
record FileFactory(
        WriteRequest request,
        OutputPlan plan,
        OutputFormat format,
        DatasetLayout layout,
        Schema schema,
        Staging staging,
        OptionalInt part) {
    /** Readers sort shards by name, and a sixth digit would sort wrongly. */
    private static final int MOST_SHARDS = 100_000;

    /** The staged name of a shard, in a folder such as {@code /a=1}, or else empty. */
    String nameOf(String folder, int number) {
        if (part.orElse(0) >= MOST_SHARDS) {
            throw new OptionException("one folder would hold over " + MOST_SHARDS + " parts; raise targetShardBytes");
        }
        if (number >= MOST_SHARDS) {
            throw new OptionException("one folder would hold over " + MOST_SHARDS + " shards; raise --shard-size");
        }
        if (!plan.isFolder()) {
            return Staging.OUTPUT;
        }
        String ofPart = part.isPresent() ? String.format(Locale.ROOT, "-%05d", part.getAsInt()) : "";
        String ending =
                plan.extension() + plan.compression().map(Compression::suffix).orElse("");
        return String.format(Locale.ROOT, "%s/%s%s-%05d%s", folder, layout.shardPrefix(), ofPart, number, ending);
    }

    FileFactory ofPart(int number) {
        return new FileFactory(request, plan, format, layout, schema, staging, OptionalInt.of(number));
    }

    /** Whether the file goes straight to a caller's stream, and so cannot be reopened. */
    boolean isStreamed() {
        return staging instanceof StreamStorage;
    }

    boolean writesManifest() {
        return plan.settings().find(FileOptions.SIDECAR).orElse(layout.writesManifest());
    }

    boolean keepsJournal() {
        return plan.keepsJournal() && part.isEmpty() && !format.encrypts();
    }

    boolean keepsChecksums() {
        return keepsJournal()
                || plan.appends()
                || writesManifest()
                || format.summary().isPresent();
    }

    /** A file that an interrupted run finished. */
    EncodedFile reopen(String name, long rows, String sha256) throws IOException {
        try (RandomAccess file = staging.open(name)) {
            Serializable details = plan.compression().isPresent() ? null : format.detailsOf(file);
            return new EncodedFile(name, rows, file.size(), sha256, details);
        }
    }
}
