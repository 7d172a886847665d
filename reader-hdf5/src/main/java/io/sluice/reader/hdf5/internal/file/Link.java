package io.sluice.reader.hdf5.internal.file;

/** What a name in a group stands for. */
sealed interface Link {
    record Hard(long address) implements Link {}

    record Soft(String path) implements Link {}

    record External(String file, String path) implements Link {}

    /** A kind that an application defined. */
    record Custom() implements Link {}
}
