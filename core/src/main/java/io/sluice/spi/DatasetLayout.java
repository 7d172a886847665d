package io.sluice.spi;

import io.sluice.DataException;
import io.sluice.Experimental;
import io.sluice.Option;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The conventions of one write that are not its format's: how rows are arranged before they are encoded, how shards are
 * named, and what is kept beside them. Most writers need none.
 *
 * <pre>{@code
 * public DatasetLayout layout(WriteRequest request) {
 *     return new DatasetLayout() {
 *         public Schema schema() { return request.schema(); }
 *         public String shardPrefix() { return "train"; }
 *     };
 * }
 * }</pre>
 */
public interface DatasetLayout {
    /**
     * A file beside the output. An old one is replaced, or deleted as stale, only if an earlier write made it.
     *
     * @param suffix what follows the output's name, such as {@code .rejects.jsonl}; also its name in the {@link Staging}
     * @param isOwn tells that from the file's first 16 KiB
     * @param isNeeded whether this write may stage one, so that someone else's file of that name is an error
     */
    record Sidecar(String suffix, Predicate<byte[]> isOwn, boolean isNeeded) {}

    /** The columns to store, with the metadata of the files. */
    Schema schema();

    /** The rows to store for the next block. Any that are left out must be counted in {@link #rejected()}. */
    default Block arrange(Block block, Staging staging) throws IOException {
        return block;
    }

    /**
     * What throws a {@link DataException} for rows that {@link #arrange} or the encoder would refuse wherever they came. A
     * {@link io.sluice.TableWriter} calls it as rows are added, so that one bad row does not cost the others. It keeps
     * neither the block nor any state.
     */
    @Experimental
    default Optional<Consumer<Block>> rowCheck() {
        return Optional.empty();
    }

    /** How many rows have been left out so far. */
    default long rejected() {
        return 0;
    }

    /** What a shard's name starts with. */
    default String shardPrefix() {
        return "part";
    }

    /**
     * Whether a partition's folder has the first character of its value escaped, which keeps some readers from guessing a type.
     *
     * @param value as the folder's name would otherwise spell it
     * @throws DataException if no spelling will do
     */
    default boolean hidesType(Field key, String value) {
        return false;
    }

    /** The files that it may keep beside the output, apart from the {@link Manifest}. */
    default List<Sidecar> sidecars() {
        return List.of();
    }

    /** Whether the {@link Manifest} is written beside the output when the {@code sidecar} option is not given. */
    default boolean writesManifest() {
        return false;
    }

    /** Adds what it knows to the manifest. */
    default Manifest describe(Manifest manifest) {
        return manifest;
    }

    /** The writer's options that change no stored byte, so that a resumed run may give them other values. */
    default List<Option<?>> optionsFreeOnResume() {
        return List.of();
    }

    /**
     * Has the last word before the files are published. On a cluster it is called only where they are committed.
     *
     * @return the {@link WriteResult#notes()}
     * @throws DataException to refuse them
     */
    default List<String> conclude(List<EncodedFile> files, Staging staging) throws IOException {
        return List.of();
    }

    /** One line that {@link #onPublished} is given once the output is in place, or the empty text for none. */
    default String eventOf(WriteResult result, List<EncodedFile> files) {
        return "";
    }

    /** Takes the event of a write that was published. After a kill it is that of the run before, and may come twice. */
    default void onPublished(String event) {}
}
