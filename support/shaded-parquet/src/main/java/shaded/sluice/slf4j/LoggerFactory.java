package shaded.sluice.slf4j;

import shaded.sluice.slf4j.helpers.NOPLogger;

/** Stands in for SLF4J's own, which says on standard error that it has no provider. Sluice reports failures itself. */
public final class LoggerFactory {
    private LoggerFactory() {}

    public static Logger getLogger(Class<?> owner) {
        return NOPLogger.NOP_LOGGER;
    }

    public static Logger getLogger(String name) {
        return NOPLogger.NOP_LOGGER;
    }
}
