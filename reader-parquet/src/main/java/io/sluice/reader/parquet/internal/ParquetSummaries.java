package io.sluice.reader.parquet.internal;

import io.sluice.spi.Limits;
import io.sluice.spi.Manifest;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.SummaryReader;
import io.sluice.support.parquet.DecryptionProperties;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads {@code _metadata}: a footer that lists the row groups of every shard, as Spark, Dask and Sluice write it. */
record ParquetSummaries(Limits limits, DecryptionProperties keys) implements SummaryReader {
    @Override
    public SummaryReader.Contents read(RandomAccess file) throws IOException {
        // Other tools keep other things under this name, and an encrypted one has keys of its own.
        if (!Arrays.equals(Footer.magic(), file.read(0, (int) Math.min(file.size(), 4)))) {
            return new SummaryReader.Contents(Optional.empty(), List.of());
        }
        Footer footer = Footer.read(file, limits);
        String manifest = footer.keyValues().get(Manifest.FOOTER_KEY);
        if (manifest != null) {
            return new SummaryReader.Contents(Optional.of(manifest), List.of());
        }
        return new SummaryReader.Contents(
                Optional.empty(),
                footer.rowGroups().stream()
                        .flatMap(group -> group.getColumns().stream().limit(1))
                        .filter(chunk ->
                                chunk.isSetFile_path() && !chunk.getFile_path().isEmpty())
                        .map(chunk -> chunk.getFile_path())
                        .toList());
    }

    @Override
    public long rowsOf(RandomAccess shard) throws IOException {
        return Footer.read(shard, limits, keys).rowCount();
    }
}
