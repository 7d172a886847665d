package io.sluice.reader.hdf5;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Sluice;
import io.sluice.spi.Description;
import io.sluice.spi.Description.Text;
import io.sluice.spi.Description.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DescribeTest {
    @TempDir
    Path dir;

    private static List<String> optionsOf(Description tree) {
        return ((Texts) tree.properties().get("read_options")).texts();
    }

    private static Stream<String> lines(Description node) {
        return node.children("members").stream()
                .flatMap(member -> Stream.concat(
                        Stream.of(member.properties().values().stream()
                                .flatMap(value -> value instanceof Text text ? Stream.of(text.text()) : Stream.empty())
                                .filter(text -> !text.isEmpty())
                                .collect(joining(" | "))),
                        lines(member)));
    }

    @Test
    void foldsEpisodesAndGoesPastWhatCannotBeRead() {
        Description tree = Sluice.read(Fixtures.unpack("episodes-earliest", dir))
                .describe()
                .get(0);
        assertThat(lines(tree))
                .contains(
                        "/ | group | robot=panda",
                        "data | group | a/b=1, env_args={\"env_name\": \"Lift\"}",
                        "data/demo_* | 12 | group",
                        "actions | int32 | (4..15, 2) | gzip",
                        "mask/train | string | (1)")
                .anyMatch(line -> line.startsWith("precise | 1 of 12") && line.endsWith("is not supported"));
        assertThat(optionsOf(tree))
                .containsExactly(
                        "groups=/data/demo_*",
                        "groupPathColumn=episode",
                        "table=true",
                        "datasets=actions,dones,obs/pos,rewards");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bitshuffle-earliest",
                "chunks-latest",
                "crowd-latest",
                "demos-earliest",
                "episodes-earliest",
                "floats-earliest",
                "holes-latest",
                "links-latest",
                "matlab-earliest",
                "netcdf",
                "packed-latest",
                "parts-latest",
                "pictures-earliest",
                "references-latest",
                "times-latest",
                "types-latest",
                "virtual-latest"
            })
    void fitsAScreenAndGivesOptionsThatWork(String name) {
        Fixtures.unpack("parts-latest", dir);
        Path file = Fixtures.unpack(name, dir);
        Description tree = Sluice.read(file).describe().get(0);
        assertThat(lines(tree)).hasSizeLessThan(50);
        assertThat(optionsOf(tree)).doesNotContain("datasets=none");
        assertThat(Fixtures.read(file, String.join(" ", optionsOf(tree))).check())
                .isPositive();
    }

    @Test
    void suggestsPicturesWhereThereAreSome() {
        assertThat(optionsOf(Sluice.read(Fixtures.unpack("pictures-earliest", dir))
                        .describe()
                        .get(0)))
                .contains("table=true", "pictures=true");
    }
}
