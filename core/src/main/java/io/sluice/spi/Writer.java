package io.sluice.spi;

import io.sluice.Experimental;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.WriteOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Writes one format. A format that is one file implements {@link EncodingWriter}, and gets the rest from core. Implement
 * this for a folder of your own making, whose {@link Sink} fills a {@link StagedDataset} or a plain {@link Staging}:
 *
 * <pre>{@code
 * public Sink open(WriteRequest request) throws IOException {
 *     Staging staging = request.stage();
 *     return new EpisodeSink(staging, StagedDataset.in(staging, request.workers(), request::warn));
 * }
 * }</pre>
 */
public interface Writer extends Plugin {
    /** What a write may need of the run that feeds it. */
    enum Need {
        /** The types are settled first, so the sink is never aborted for a wrong guess. */
        SETTLED_TYPES,
        /** If the reader has {@link RawRecords} and no step changes the rows, they come as that one column. */
        RAW_RECORDS,
        /** The output is a folder, whether or not its name ends in a slash. */
        FOLDER,
        /**
         * The rows go to an {@link io.sluice.episodes.EpisodeCutter}, whose options are among the writer's. A last step
         * {@code toRobotRows} becomes those settings, and only the columns that they name are read.
         */
        @Experimental
        EPISODES
    }

    /** Lower-case endings, such as {@code .parquet}, of the outputs that it writes by default. */
    List<String> extensions();

    /** The options that core handles for it, beside its own {@link #options()}. */
    default List<Option<?>> commonOptions() {
        return WriteOptions.all();
    }

    /**
     * Checks settings against all its options.
     *
     * @throws OptionException for an unknown option or a bad value
     */
    default Settings settingsOf(List<Setting> given) {
        List<Option<?>> all = new ArrayList<>(options());
        all.addAll(commonOptions());
        return Settings.of(name() + " writer", all, given);
    }

    /** Where to write when the user names no output. */
    default Optional<String> defaultOutput(Settings settings) {
        return Optional.empty();
    }

    /**
     * Checks a write before any file is touched, and tells what it needs.
     *
     * @throws OptionException if the settings do not go together, or with the output
     */
    default Set<Need> prepare(String output, Settings settings) {
        return Set.of();
    }

    /**
     * Checks, after {@link #prepare}, that a cluster can write this output in parts. By default none can.
     *
     * @throws OptionException if it cannot
     */
    default void prepareParts(String output, Settings settings) {
        throw new OptionException(
                "the " + name() + " writer cannot run on a cluster; write Parquet, or run on one machine");
    }

    /** Starts one write. Nothing may show at the output before {@link Sink#commit}. */
    Sink open(WriteRequest request) throws IOException;

    /** Settings for a reader that has such options, where the user gave none. They make it read what this writer keeps. */
    default List<Setting> readerDefaults() {
        return List.of();
    }

    /** By a reader's name, more such settings that change its columns. So they count only if the pipeline has no steps. */
    @Experimental
    default Map<String, List<Setting>> preferredForms() {
        return Map.of();
    }
}
