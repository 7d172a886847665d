package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Core is a stack of floors, each of which uses only those below it. */
class FloorsTest {
    /** From the bottom up: the packages and classes of each, below {@code io.sluice}. A class wins over its package. */
    private static final ImmutableList<Set<String>> FLOORS = ImmutableList.of(
            Set.of("", "internal.base", "spi.Messages"),
            Set.of("data", "internal.data"),
            Set.of("expr", "internal.expr"),
            Set.of("spi", "internal.spi", "ReadOptions", "WriteOptions", "WriteResult"),
            Set.of("internal.storage", "internal.spill", "internal.training"),
            Set.of("internal.datasets", "internal.datasets.sink"),
            Set.of("internal.engine"),
            Set.of(
                    "Sluice",
                    "Pipeline",
                    "Flow",
                    "TableWriter",
                    "spi.ShardedPipeline",
                    "internal.facade",
                    "episodes",
                    "internal.episodes",
                    "RobotOptions",
                    "data.RobotRow",
                    "data.Video"));

    private static String nameOf(JavaClass type) {
        return type.getBaseComponentType()
                .getName()
                .replaceFirst("^io\\.sluice\\.", "")
                .replaceFirst("\\$.*", "");
    }

    private static int floorOf(JavaClass type) {
        String name = nameOf(type);
        for (String key : ImmutableList.of(name, name.substring(0, Math.max(0, name.lastIndexOf('.'))))) {
            for (int floor = 0; floor < FLOORS.size(); floor++) {
                if (FLOORS.get(floor).contains(key)) {
                    return floor;
                }
            }
        }
        throw new AssertionError(name + " is on no floor");
    }

    @Test
    void theOnlyEdgesUpwardAreFactoriesThatCallTheirImplementation() {
        JavaClasses core = new ClassFileImporter()
                .importUrl(Sluice.class.getProtectionDomain().getCodeSource().getLocation());
        Set<String> upward = new TreeSet<>();
        core.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use ->
                        core.contain(use.getTargetClass().getBaseComponentType().getName()))
                .filter(use -> floorOf(use.getTargetClass()) > floorOf(use.getOriginClass()))
                .forEach(use -> upward.add(nameOf(use.getOriginClass()) + " -> " + nameOf(use.getTargetClass())));

        assertThat(upward)
                .containsExactly(
                        "spi.EncodingWriter -> internal.datasets.sink.FileSink",
                        "spi.RandomAccess -> internal.storage.RemoteAccess",
                        "spi.Source -> internal.datasets.DatasetSource",
                        "spi.Source -> internal.datasets.FileSource",
                        "spi.StagedDataset -> internal.datasets.sink.NestedFiles",
                        "spi.Staging -> internal.storage.AreaStaging",
                        "spi.Workers -> internal.engine.WorkerPool");
    }
}
