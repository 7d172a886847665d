package io.sluice.data;

import io.sluice.episodes.DepthScale;
import io.sluice.internal.episodes.EpisodeRow;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** One episode of a robot, as a view of a row. */
public interface RobotRow {
    /** Views a row of {@code toRobotRows}, which has the column {@code robot}, or one of {@code readLerobot}. Rows that were stored and read back do too. */
    static RobotRow of(Row row) {
        return EpisodeRow.of(row);
    }

    String episodeId();

    int numFrames();

    List<String> tasks();

    OptionalDouble fps();

    Optional<String> robotType();

    /** A row for each frame. */
    Block frames();

    /** The frames' column {@code timestamp}. */
    default Column timestamps() {
        return frames().column("timestamp");
    }

    /** The frames' column {@code action}. */
    default Column actions() {
        return frames().column("action");
    }

    /** The frames' column {@code observation.state}. */
    default Column states() {
        return frames().column("observation.state");
    }

    /** The frames' columns named {@code observation.<name>}, by that name. */
    Map<String, Column> observations();

    /** By camera. */
    Map<String, Video> videos();

    /** For each of the {@link #videos()} that holds coded depths, what its codes stand for. */
    default Map<String, DepthScale> depthScales() {
        return Map.of();
    }

    /** Each feature's statistics, by feature. */
    Map<String, Row> stats();
}
