package io.sluice.reader.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.testkit.WatchedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinksTest {
    @TempDir
    Path outer;

    private Path folder() throws IOException {
        return Files.createDirectories(outer.resolve("input"));
    }

    private Pipeline links(String options) throws IOException {
        return Fixtures.read(Fixtures.unpack("links-latest", folder()), options);
    }

    @Test
    void followsLinksInAndBelowTheFolder() throws IOException {
        Fixtures.unpack("parts-latest", folder());
        Fixtures.unpack("parts-latest", Files.createDirectory(folder().resolve("sub")));
        assertThat(Fixtures.lines(links("groups=near")))
                .containsExactly("{'group/alias':[true,false],'group/x':[1,2]}");
        assertThat(Fixtures.lines(links("groups=below,moved"))).containsExactly("{'x':[1,2]}", "{'x':[1,2]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"groups=above datasets=x", "groups=virtual datasets=x=above"})
    void aFileAboveTheFolderNeedsTheOption(String options) throws IOException {
        Fixtures.unpack("parts-latest", outer);
        assertThatThrownBy(() -> links(options).check())
                .hasMessageContainingAll("../parts-latest.h5", "linkAnywhere=true");
        assertThat(Fixtures.lines(links(options + " linkAnywhere=true"))).containsExactly("{'x':[1,2]}");
    }

    @Test
    void aRefusedLinkIsAnErrorOnAWalkUnlessItsColumnIsLeftOut() throws IOException {
        assertThatThrownBy(() -> links("groups=above").check()).hasMessageContainingAll("/above/x", "linkAnywhere");
        assertThat(Fixtures.lines(links("groups=above columnsToRead=own"))).containsExactly("{'own':[3]}");
    }

    @Test
    void aSymbolicLinkIsNoWayOut() throws IOException {
        Path secret = Fixtures.unpack("parts-latest", outer);
        Files.createSymbolicLink(folder().resolve("parts-latest.h5"), secret);
        Files.createSymbolicLink(folder().resolve("sub"), outer);
        assertThatThrownBy(() -> links("groups=near").check()).hasMessageContaining("linkAnywhere");
        assertThatThrownBy(() -> links("groups=below").check()).hasMessageContaining("linkAnywhere");
    }

    @Test
    void aDownloadCacheOfSymbolicLinksIsOneFolder() throws IOException {
        Path blobs = Files.createDirectory(outer.resolve("blobs"));
        for (String name : List.of("links-latest", "parts-latest")) {
            Files.createSymbolicLink(folder().resolve(name + ".h5"), Fixtures.unpack(name, blobs));
        }
        assertThat(Fixtures.read(folder().resolve("links-latest.h5"), "groups=moved")
                        .check())
                .isEqualTo(1);
    }

    @Test
    void readsTheSharedNamesOfVersion2() throws IOException {
        Fixtures.unpack("parts-latest", folder());
        assertThat(Fixtures.lines(Fixtures.read(Fixtures.unpack("version2", folder()), "datasets=virtual")))
                .containsExactly("{'virtual':[[1,2],[1,2],[1,2],[1,2]]}");
    }

    @Test
    void bytesLieInNoFolder() {
        assertThatThrownBy(() -> Sluice.readAs("hdf5", Fixtures.bytes("links-latest.h5"), Hdf5Options.groups("near"))
                        .check())
                .hasMessageContaining("linkAnywhere");
    }

    @Test
    void staysOnTheInputsStorageAndClosesWhatItOpened() throws IOException {
        Fixtures.unpack("links-latest", folder());
        Fixtures.unpack("parts-latest", folder());
        Fixtures.unpack("parts-latest", outer);
        try (WatchedFolder remote = new WatchedFolder(outer)) {
            String url = remote.url("input/links-latest.h5");
            assertThat(Fixtures.lines(Fixtures.read(url, "groups=moved"))).containsExactly("{'x':[1,2]}");
            assertThatThrownBy(() -> Fixtures.read(url, "groups=above").check()).hasMessageContaining("linkAnywhere");
            assertThatThrownBy(() -> Fixtures.read(url, "groups=absolute").check())
                    .hasMessageContaining("linkAnywhere");
            assertThat(remote.openHandles()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        no_file    | its source 'x' in 'gone.h5' is missing
        no_dataset | its source 'gone' in 'parts-latest.h5' is missing
        gap        | its source 'gap_1' in 'parts-latest.h5' is missing
        short      | it has 2 values for 3 places
        circle     | lead in a circle
        """)
    void aSourceThatIsNotAllThereIsAnError(String dataset, String cause) throws IOException {
        Fixtures.unpack("parts-latest", folder());
        assertThatThrownBy(() -> links("groups=virtual datasets=" + dataset).check())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("/virtual/" + dataset, cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stacked", "woven", "flat", "picked", "growing", "series", "words"})
    void slicesOfAVirtualDatasetEqualTheWhole(String dataset) throws IOException {
        Fixtures.unpack("parts-latest", folder());
        Path file = Fixtures.unpack("virtual-latest", folder());
        List<Row> whole =
                Fixtures.read(file, "datasets=" + dataset).explode(dataset).materialize();
        for (int rows = 1; rows <= 5; rows++) {
            assertThat(Fixtures.read(file, "table=true datasets=" + dataset + " batchSize=" + rows)
                            .materialize())
                    .isEqualTo(whole);
        }
    }

    @Test
    void virtualDatasetsCannotMultiplyTheWorkWithoutBound() throws IOException {
        Path file = Fixtures.unpack("fan-latest", folder());

        assertThat(Fixtures.read(file, "datasets=2 table=true").check()).isEqualTo(4);
        assertThatThrownBy(() -> Fixtures.read(file, "datasets=7").check())
                .hasMessageContaining("sources of each other");
    }
}
