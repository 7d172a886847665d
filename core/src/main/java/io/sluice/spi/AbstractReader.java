package io.sluice.spi;

import io.sluice.Option;
import java.util.List;

/**
 * A reader whose name, description, extensions and options are constants, which leaves {@link #open} to write.
 *
 * <pre>{@code
 * public final class NpyReader extends AbstractReader {
 *     public NpyReader() {
 *         super("npy", "NumPy arrays of numbers", List.of(".npy"), COLUMN);
 *     }
 *
 *     public Source open(ReadRequest request) { ... }
 * }
 * }</pre>
 */
public abstract class AbstractReader implements Reader {
    private final String name;
    private final String description;
    private final List<String> extensions;
    private final List<Option<?>> options;

    protected AbstractReader(String name, String description, List<String> extensions, Option<?>... options) {
        this.name = name;
        this.description = description;
        this.extensions = List.copyOf(extensions);
        this.options = List.of(options);
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final String description() {
        return description;
    }

    @Override
    public final List<String> extensions() {
        return extensions;
    }

    /** Every reader is constructed at each start, so one with many options overrides this to build them only when it is chosen. */
    @Override
    public List<Option<?>> options() {
        return options;
    }
}
