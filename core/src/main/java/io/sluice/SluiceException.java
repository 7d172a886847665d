package io.sluice;

import org.jspecify.annotations.Nullable;

/** The root of every failure that Sluice reports. Its message says where, what was found, and what to do. */
public abstract class SluiceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    SluiceException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
