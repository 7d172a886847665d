package io.sluice.spi;

import io.sluice.DataException;
import io.sluice.Experimental;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.data.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A format, for one write. It starts an encoder for each file, so a constructor is often enough:
 *
 * <pre>{@code
 * public OutputFormat format(WriteRequest request) {
 *     return MyEncoder::new;
 * }
 * }</pre>
 */
public interface OutputFormat {
    /** Writes a file that sums up a folder, such as Parquet's {@code _metadata}. */
    interface SummaryWriter {
        void write(List<EncodedFile> files, Manifest manifest, Staging staging) throws IOException;
    }

    /**
     * Starts a file. Several may be open at once, one for each partition.
     *
     * @param schema that of every block of this file
     * @param out where its bytes go. Core closes it
     * @throws OptionException if the format cannot store these columns
     */
    FileEncoder open(Schema schema, DraftOutput out) throws IOException;

    /**
     * Whether a file holds its schema, with the metadata, and its reader gives that back. Partition columns then leave the
     * files, and their types go into the metadata. If not, they stay in the rows, since a folder's name has no type.
     */
    default boolean storesSchema() {
        return false;
    }

    /** The name of its own compression, for the sidecar. */
    default String compression() {
        return "none";
    }

    /** Settings that its reader needs for {@code validateRoundTrip}. */
    default List<Setting> readerSettings() {
        return List.of();
    }

    /**
     * Refuses to append to a folder whose shards are spelled in another way than this write's would be.
     *
     * @param oldShard gives the columns of one of them, as its reader finds them with some settings
     * @throws DataException to refuse
     */
    @Experimental
    default void checkSpelling(Schema rows, Function<List<Setting>, Schema> oldShard) {}

    /** Whether this write encrypts. Core then spills no rows to disk, and keeps no journal, which holds digests of them. */
    default boolean encrypts() {
        return false;
    }

    /** The {@link EncodedFile#details()} of a shard that a resumed run keeps, as {@link FileEncoder#verify} gave them. */
    default @Nullable Serializable detailsOf(RandomAccess file) throws IOException {
        return null;
    }

    /** Whether it ever writes a file of this path into a folder, apart from the shards that core names {@code part-*}. */
    default boolean isOwnName(String path) {
        return false;
    }

    /** Whether an old file, named as its own are, is one of them. Only then may {@code overwrite} delete it. */
    default boolean isOwnFile(RandomAccess file) throws IOException {
        return true;
    }

    /** Makes the finished files agree with each other, staging some anew if need be. Returns them as they then are. */
    default List<EncodedFile> reconcile(List<EncodedFile> files, Staging staging) throws IOException {
        return files;
    }

    /** What writes the summary of a folder, if this write has one. */
    default Optional<SummaryWriter> summary() {
        return Optional.empty();
    }

    /** What writes the summary anew when shards are appended to a folder that has one, whatever this write's options. */
    default Optional<SummaryWriter> renewedSummary() {
        return summary();
    }
}
