package io.sluice.writer.parquet.internal;

import com.google.common.base.Splitter;
import io.sluice.DataException;
import io.sluice.StorageException;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.WriteRequest;
import io.sluice.support.bytes.PartitionNames;
import io.sluice.support.parquet.Manifest;
import java.io.IOException;
import java.util.regex.Pattern;

/** Tells what an earlier write put in a folder from what anyone else did. */
final class OwnFiles {
    private static final Pattern SHARD = Pattern.compile("(.*/)?(part|train)(-\\d{5}){1,2}\\.parquet");

    private OwnFiles() {}

    /** Judges a path in the old output. That of a folder ends in a slash. */
    static boolean isOwn(WriteRequest request, String path) {
        if (path.endsWith("/")) {
            return Splitter.on('/').omitEmptyStrings().splitToStream(path).allMatch(PartitionNames::isPartition);
        }
        if (!path.equals(Manifest.SUMMARY_FILE) && !SHARD.matcher(path).matches()) {
            return false;
        }
        try (RandomAccess file = request.openOld(path)) {
            // Footer keys would not do, since other tools copy them.
            String writer = StagedFile.footerOf(file).outline().getCreated_by();
            return writer != null && writer.startsWith("sluice ");
        } catch (DataException notParquet) {
            return false;
        } catch (IOException e) {
            throw new StorageException(request.output() + path, e);
        }
    }
}
