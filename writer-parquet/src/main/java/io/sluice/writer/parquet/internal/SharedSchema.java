package io.sluice.writer.parquet.internal;

import io.sluice.data.Schema;
import io.sluice.spi.Draft;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.support.parquet.ArrowSchemas;
import io.sluice.support.parquet.DecryptionProperties;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives all files of a folder one schema. pyarrow cannot read a fixed-size list that is null, so a file in which a
 * column held one declares plain lists; and since pyarrow takes a folder's schema from one file, so must the others.
 */
final class SharedSchema {
    private static final int COPY_BYTES = 1 << 20;

    private SharedSchema() {}

    static List<EncodedFile> unify(List<EncodedFile> files, Staging staging, DecryptionProperties keys)
            throws IOException {
        Schema shared = files.stream()
                .map(file -> FooterFacts.of(file).schema())
                .reduce(Schema::unite)
                .orElseThrow();
        List<EncodedFile> unified = new ArrayList<>();
        for (EncodedFile file : files) {
            unified.add(FooterFacts.of(file).schema().equals(shared) ? file : redeclare(file, shared, staging, keys));
        }
        return unified;
    }

    /** Copies a file under another footer. Its pages are the same for both kinds of list. */
    private static EncodedFile redeclare(EncodedFile file, Schema schema, Staging staging, DecryptionProperties keys)
            throws IOException {
        try (RandomAccess old = staging.open(file.name())) {
            Footer footer = FooterFacts.footerOf(old, keys);
            staging.discard(file.name());
            Draft draft = staging.create(file.name());
            DraftOutput copy = new DraftOutput(draft, !file.sha256().isEmpty());
            for (long at = 0; at < footer.dataEnd(); at += COPY_BYTES) {
                copy.write(old.read(at, (int) Math.min(COPY_BYTES, footer.dataEnd() - at)));
            }
            copy.write(footer.encodeWith(ArrowSchemas.KEY, ArrowSchemas.encode(schema)));
            copy.drain();
            draft.seal();
            FooterFacts facts = FooterFacts.verify(staging, file.name(), schema, file.rows(), copy.position(), keys);
            return new EncodedFile(file.name(), file.rows(), copy.position(), copy.sha256(), facts);
        }
    }
}
