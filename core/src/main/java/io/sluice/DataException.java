package io.sluice;

import org.jspecify.annotations.Nullable;

/** Data that is malformed, or that cannot be read or converted without changing a value. */
public class DataException extends SluiceException {
    private static final long serialVersionUID = 1;

    private final String problem;

    public DataException(String problem) {
        this(problem, problem, null);
    }

    public DataException(String problem, Throwable cause) {
        this(problem, problem, cause);
    }

    private DataException(String message, String problem, @Nullable Throwable cause) {
        super(message, cause);
        this.problem = problem;
    }

    /** The message without the places that {@link #at} put before it. */
    public final String problem() {
        return problem;
    }

    /** The same failure, with a place such as {@code line 7} before its message. */
    public final DataException at(String where) {
        return new DataException(where + ": " + getMessage(), problem, this);
    }
}
