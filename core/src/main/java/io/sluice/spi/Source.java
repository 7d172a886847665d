package io.sluice.spi;

import io.sluice.Experimental;
import io.sluice.data.Schema;
import io.sluice.internal.datasets.DatasetSource;
import io.sluice.internal.datasets.FileSource;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * An opened input. It holds no open handle, so it can be copied to other machines and read on many threads.
 *
 * <p>Few readers implement it. Most return {@link #ofRows}, {@link #ofFiles} or {@link #ofDatasets}:
 *
 * <pre>{@code
 * public Source open(ReadRequest request) {
 *     return Source.ofFiles(request, new MyFormat(request.limits()));
 * }
 * }</pre>
 */
public interface Source extends Serializable {
    /** A source over a request's files. Core plans shards, unites schemas, and adds folder and path columns. */
    static Source ofFiles(ReadRequest request, FileFormat format) {
        return FileSource.of(request, format);
    }

    /** The same for a format whose types must be worked out from its values. */
    static Source ofFiles(ReadRequest request, InferringFormat format) {
        return FileSource.of(request, format);
    }

    /** The same for a format in which any row can be found by its number. */
    static Source ofRows(ReadRequest request, RowFormat format) {
        return FileSource.of(request, format);
    }

    /**
     * The same where several of the request's files make one whole, as the splits of a bag do. The format is handed the
     * first file of each group, which is never cut. Shards and the fingerprint cover them all.
     */
    static Source ofFileGroups(ReadRequest request, List<List<Input>> groups, FileFormat format) {
        return FileSource.of(request, groups, format);
    }

    /** A source over one or more datasets. Core plans shards, splits them across cores, unites schemas, and adds the path column. */
    static Source ofDatasets(ReadRequest request, List<? extends UnitDataset> datasets) {
        return new DatasetSource(request, datasets);
    }

    /** The schema of every block. */
    Schema schema() throws IOException;

    /** Shards that, read in order, give every row in order. Planning reads only metadata. */
    List<Shard> plan() throws IOException;

    /** The shards that one machine reads. They give the rows of {@link #plan()}, and may ignore the shard options. */
    default List<Shard> localPlan() throws IOException {
        return plan();
    }

    /** Opens one shard of either plan. */
    BlockStream read(Shard shard) throws IOException;

    /** The number of rows, if metadata tells it. */
    default OptionalLong rowCount() throws IOException {
        return OptionalLong.empty();
    }

    /**
     * Text that changes when the input does, so that a write is not resumed on other data. Without one, core goes
     * by the shards' ids and their files.
     */
    default Optional<String> fingerprint() throws IOException {
        return Optional.empty();
    }

    /** A further ability of this source, if it has it. Core asks for those that its own sources have. */
    @Experimental
    default <T> Optional<T> capability(Class<T> kind) {
        return Optional.empty();
    }
}
