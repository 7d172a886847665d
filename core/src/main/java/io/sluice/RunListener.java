package io.sluice;

/** Hears from a run, always on the thread that started it. */
public interface RunListener {
    default void progress(Progress progress) {}

    /** Something that the user should know, such as a choice Sluice had to make. By default it is logged. */
    default void warning(String message) {
        System.getLogger("io.sluice").log(System.Logger.Level.WARNING, message);
    }
}
