package io.sluice.fuzz;

import java.io.IOException;
import java.nio.file.Path;

/** Jazzer's way in. Properties name the target and its folder. */
public final class Fuzzer {
    private static final Target TARGET = Target.named(System.getProperty("sluice.fuzz.target"));
    private static final Path FOLDER = Path.of(System.getProperty("sluice.fuzz.folder"));

    private Fuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        TARGET.survive(input, FOLDER);
    }
}
