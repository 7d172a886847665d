package io.sluice.internal.datasets;

import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Cluster;
import io.sluice.spi.Shape;
import io.sluice.spi.Source;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** The {@link Source#capability} of a source whose types are found by looking at its input. */
public interface Inference {
    Shape emptyShape();

    /** A guess from samples, unless a survey is as cheap or a sample cannot be read. */
    Optional<Shape> guess();

    /** Reads the input for its evidence: all of it, or that of the first rows. */
    BlockStream survey(Meter meter, OptionalLong rows);

    /** What the input says of its types, with each shard surveyed by a cluster. Empty if one machine is as quick. */
    Optional<Shape> surveyOn(Cluster cluster);

    Schema schemaFor(Shape shape);

    /** The metadata keys for which two of the files behind a shape have different values. */
    Set<String> disputedKeysIn(Shape shape);

    /** Reads every file whole. That gives the rows of any plan, and splits finer than a plan does. */
    BlockStream readAll(Shape shape, boolean isSettled, Meter meter);

    /** Fixes the types for {@link Source#schema()} and {@link Source#read}. */
    void settle(Shape shape);

    /** Whether the input may never end. */
    boolean hasPipe();
}
