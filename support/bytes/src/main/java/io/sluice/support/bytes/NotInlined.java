package io.sluice.support.bytes;

/**
 * Runs work that the JIT then compiles apart from its caller.
 *
 * <p>Java 17 inlines whatever has been called a hundred times, so the loop over a column's pages would swallow the
 * parsing of headers and the reading of files, and so would each method above it. Such a unit takes most of a second to
 * compile, and holds up the kernels meanwhile. A library cannot ask otherwise, but recursion is inlined only once.
 */
public final class NotInlined {
    private static final int DEPTH = 3;

    /** Work with a result. */
    public interface Call<T, E extends Exception> {
        T get() throws E;
    }

    /** Work without one. */
    public interface Action<E extends Exception> {
        void run() throws E;
    }

    private NotInlined() {}

    public static <T, E extends Exception> T call(Call<T, E> work) throws E {
        return call(work, DEPTH);
    }

    private static <T, E extends Exception> T call(Call<T, E> work, int depth) throws E {
        return depth == 0 ? work.get() : call(work, depth - 1);
    }

    public static <E extends Exception> void run(Action<E> work) throws E {
        run(work, DEPTH);
    }

    private static <E extends Exception> void run(Action<E> work, int depth) throws E {
        if (depth == 0) {
            work.run();
        } else {
            run(work, depth - 1);
        }
    }
}
