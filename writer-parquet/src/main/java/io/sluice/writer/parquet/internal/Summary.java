package io.sluice.writer.parquet.internal;

import com.google.common.primitives.Bytes;
import io.sluice.data.Schema;
import io.sluice.spi.Draft;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.Manifest;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.support.parquet.ArrowSchemas;
import io.sluice.support.parquet.DecryptionProperties;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import shaded.sluice.parquet.format.FileMetaData;
import shaded.sluice.parquet.format.KeyValue;
import shaded.sluice.parquet.format.RowGroup;

/** Writes {@code _metadata}: a Parquet footer that lists every shard's row groups, and holds the manifest. */
final class Summary {
    private Summary() {}

    static void write(List<EncodedFile> files, Manifest manifest, Staging staging) throws IOException {
        FileMetaData summary = metadataOf(files.get(0), staging);
        List<RowGroup> groups = new ArrayList<>();
        for (EncodedFile file : files) {
            for (RowGroup group : metadataOf(file, staging).getRow_groups()) {
                // Without a path, Dask silently reads no rows.
                group.getColumns().forEach(chunk -> chunk.setFile_path(file.path()));
                groups.add(group);
            }
        }
        summary.setRow_groups(groups)
                .setNum_rows(files.stream().mapToLong(EncodedFile::rows).sum());
        Schema schema = FooterFacts.of(files.get(0)).schema();
        Map<String, String> keys = new TreeMap<>(schema.metadata());
        keys.put(Manifest.FOOTER_KEY, manifest.toYaml());
        summary.setKey_value_metadata(ArrowSchemas.footerKeysOf(schema.withMetadata(keys)).entrySet().stream()
                .map(pair -> new KeyValue(pair.getKey()).setValue(pair.getValue()))
                .toList());

        String name = "/" + Manifest.SUMMARY_FILE;
        byte[] bytes = Bytes.concat(Footer.magic(), Footer.encode(summary));
        Draft draft = staging.create(name);
        draft.write(bytes, 0, bytes.length);
        draft.seal();
        FooterFacts.verify(
                staging,
                name,
                schema.withMetadata(keys),
                summary.getNum_rows(),
                bytes.length,
                DecryptionProperties.NONE);
    }

    private static FileMetaData metadataOf(EncodedFile file, Staging staging) throws IOException {
        try (RandomAccess bytes = staging.open(file.name())) {
            return FooterFacts.footerOf(bytes, DecryptionProperties.NONE).metadata();
        }
    }
}
