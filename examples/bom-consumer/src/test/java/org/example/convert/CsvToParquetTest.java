package org.example.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.sluice.OptionException;
import io.sluice.Sluice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvToParquetTest {
    @Test
    void converts(@TempDir Path folder) throws IOException {
        Path output = folder.resolve("grasps.parquet");

        CsvToParquet.main(new String[] {"../data/grasps.csv", output.toString()});

        String bytes = Files.readString(output, ISO_8859_1);
        assertTrue(bytes.startsWith("PAR1") && bytes.endsWith("PAR1") && bytes.contains("grip_force_n"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"org/apache/hadoop", "org/apache/parquet", "io/jhdf", "picocli"})
    void theClassPathHoldsNothingThatItDoesNotUse(String unused) {
        assertTrue(hasPackage("io/sluice/writer/parquet"));
        assertFalse(hasPackage(unused));
    }

    private boolean hasPackage(String folder) {
        return getClass().getClassLoader().getResource(folder + "/") != null;
    }

    @Test
    void aMissingReaderNamesItsModule() {
        OptionException failure = assertThrows(OptionException.class, () -> Sluice.readHdf5("demos.h5"));

        assertEquals(
                "the hdf5 reader is not on the class path; add io.sluice:sluice-reader-hdf5", failure.getMessage());
    }
}
