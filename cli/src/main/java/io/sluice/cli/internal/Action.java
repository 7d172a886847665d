package io.sluice.cli.internal;

import picocli.CommandLine.Model.CommandSpec;

/** One subcommand. */
interface Action {
    /** Adds what its annotations cannot say. */
    default void describe(CommandSpec spec) {}

    void run(Terminal terminal);
}
