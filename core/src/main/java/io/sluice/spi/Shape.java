package io.sluice.spi;

import io.sluice.data.Schema;
import java.io.Serializable;
import java.util.List;

/** What some rows say about their types. Shapes are immutable, and meet only shapes of their own format. */
public interface Shape extends Serializable {
    /** The shape of these rows followed by others. However rows are grouped, the result must be the same. */
    Shape merge(Shape later);

    /** The narrowest types that change no value. */
    Schema schema();

    /** Whether both shapes have the same schema and read any text as the same value. */
    boolean readsLike(Shape other);

    /** Choices behind the schema that the user should hear of. */
    default List<String> warnings() {
        return List.of();
    }
}
