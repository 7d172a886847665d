package io.sluice.support.bytes;

/** SLF4J says on standard error that it has no provider, though the application may never have asked for logs. */
public final class Slf4j {
    private static final String VERBOSITY = "slf4j.internal.verbosity";
    private static boolean isPrepared;

    private Slf4j() {}

    /** Call this before a library that logs through SLF4J. It does nothing where logging is set up, rightly or not. */
    public static synchronized void prepare() {
        ClassLoader loader = Slf4j.class.getClassLoader();
        boolean wasPrepared = isPrepared;
        isPrepared = true;
        if (wasPrepared
                || System.getProperty(VERBOSITY) != null
                || loader.getResource("META-INF/services/org.slf4j.spi.SLF4JServiceProvider") != null
                || loader.getResource("org/slf4j/impl/StaticLoggerBinder.class") != null) {
            return;
        }
        System.setProperty(VERBOSITY, "ERROR");
        try {
            // It reads the property once.
            Class.forName("org.slf4j.helpers.Reporter", /* initialize= */ true, loader);
        } catch (ClassNotFoundException older) {
            // The application chose this version, and so uses SLF4J itself.
        } finally {
            System.clearProperty(VERBOSITY);
        }
    }
}
