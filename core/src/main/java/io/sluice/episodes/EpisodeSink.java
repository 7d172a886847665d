package io.sluice.episodes;

import io.sluice.Experimental;
import io.sluice.data.Block;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Takes episodes from an {@link EpisodeCutter}, each in runs of frames, so that none need be in memory whole. */
@Experimental
public interface EpisodeSink {
    /**
     * What holds for a whole episode.
     *
     * @param name tells it from the others, for messages
     * @param id its value of {@code episodeIdKey}
     * @param source the input's row, or the first of its rows
     * @param origins for each feature and camera that is not joined from several keys, the last part of its key
     */
    record Episode(
            String name,
            @Nullable String id,
            OptionalDouble fps,
            @Nullable String robotType,
            Block source,
            Map<String, String> origins) {}

    /**
     * Consecutive frames.
     *
     * @param first the first one's place in its episode, before any were trimmed
     * @param features {@code task}, the source's {@code timestamp} if it has one, and the features under LeRobot's names
     * @param cameras for each camera that the episode has, the footage of these frames, in order
     */
    record Frames(long first, Block features, Map<String, List<Footage>> cameras) {}

    void start(Episode episode) throws IOException;

    void add(Frames frames) throws IOException;

    /** Ends an episode, of which so many frames were trimmed. */
    void end(long trimmed) throws IOException;
}
