package io.sluice.reader.tfrecord.internal;

import io.sluice.data.Column;
import io.sluice.data.Field;
import java.io.Serializable;
import java.util.List;

/** A feature of a TFDS dataset. Each knows where its values are stored, so features can be rearranged. */
interface Feature extends Serializable {
    /**
     * A feature's values in a run of examples.
     *
     * @param items one for each element of the innermost sequence around the feature, or else for each example
     * @param sequences the offsets of those sequences, outermost first
     */
    record Items(Column items, List<Offsets> sequences) {}

    Field field(String name);

    Items read(Examples examples);

    /** This feature with its images left encoded, for {@link #decodeImages} to take a few at a time. */
    default Feature withImagesEncoded() {
        return this;
    }

    /** Its items, given those of {@link #withImagesEncoded()}. */
    default Column decodeImages(Column items) {
        return items;
    }

    /** Whether a few stored bytes can become many. */
    boolean expands();
}
