package io.sluice.writer.parquet.internal;

import io.sluice.OptionException;
import io.sluice.spi.Staging;
import io.sluice.spi.Workers;
import io.sluice.spi.WriteRequest;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * What the files of one write share.
 *
 * @param part the number of the part, if a cluster writes the output
 * @param hasInputValues whether the rows are those of one file, unchanged
 */
record FileFactory(
        WritePlan plan,
        Staging staging,
        Workers workers,
        OptionalInt part,
        boolean hasInputValues,
        Compressor compressor) {
    /** Readers sort shards by name, and a sixth digit would sort wrongly. */
    private static final int MOST_SHARDS = 100_000;

    FileFactory(WritePlan plan, Staging staging, Workers workers, OptionalInt part, WriteRequest.Likeness likeness) {
        this(
                plan,
                staging,
                workers,
                part,
                likeness.hasInputColumns() && likeness.hasRowsOfOneFile(),
                new Compressor(plan.codec(), plan.settings().find(ParquetWriteOptions.COMPRESSION_LEVEL)));
    }

    /** The staged name of a shard, in a folder such as {@code /a=1}, or else empty. */
    String nameOf(String folder, int number) {
        if (part.orElse(0) >= MOST_SHARDS) {
            throw new OptionException("one folder would hold over " + MOST_SHARDS + " parts; raise targetShardBytes");
        }
        if (number >= MOST_SHARDS) {
            throw new OptionException("one folder would hold over " + MOST_SHARDS + " shards; raise --shard-size");
        }
        String ofPart = part.isPresent() ? String.format(Locale.ROOT, "-%05d", part.getAsInt()) : "";
        return plan.isFolder()
                ? String.format(Locale.ROOT, "%s/%s%s-%05d.parquet", folder, plan.shardPrefix(), ofPart, number)
                : Staging.OUTPUT;
    }
}
