package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.sluice");
    private static final Pattern MODULE = Pattern.compile(
            "io\\.sluice\\.((reader|writer|storage|support|video)\\.\\w+|cli|testkit|lens|arrow|ipc|spark)\\b.*");

    private static String moduleOf(JavaClass type) {
        return MODULE.matcher(type.getPackageName()).matches()
                ? MODULE.matcher(type.getPackageName()).replaceFirst("$1")
                : "core";
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().matches("io\\.sluice.*\\.internal\\b.*");
    }

    @Test
    void noModuleUsesAnothersInternals() {
        assertThat(CLASSES.stream().map(ArchitectureTest::moduleOf))
                .contains(
                        "core",
                        "reader.csv",
                        "reader.json",
                        "reader.parquet",
                        "reader.hdf5",
                        "reader.files",
                        "writer.parquet",
                        "arrow",
                        "spark",
                        "cli");
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> isInternal(use.getTargetClass())
                                && !moduleOf(use.getTargetClass()).equals(moduleOf(use.getOriginClass()))))
                .isEmpty();
    }

    @Test
    void publicSignaturesHoldOnlyJdkAndPublicSluiceTypes() {
        List<JavaClass> api = CLASSES.stream().filter(ArchitectureTest::isApi).toList();
        assertThat(api).extracting(JavaClass::getSimpleName).contains("Sluice", "Block", "CsvOptions");

        for (JavaClass type : api) {
            Stream<JavaClass> inMembers = type.getMembers().stream()
                    .filter(ArchitectureTest::isVisible)
                    .flatMap(member -> member.getAllInvolvedRawTypes().stream());
            assertThat(Stream.of(inMembers, type.getAllRawSuperclasses().stream(), type.getAllRawInterfaces().stream())
                            .flatMap(types -> types))
                    .as(type.getName())
                    .allMatch(used -> used.isPrimitive()
                            || used.getPackageName().startsWith("java.")
                            || isApi(used)
                            || isBridged(type, used));
        }
    }

    private static boolean isBridged(JavaClass type, JavaClass used) {
        return used.getPackageName().startsWith("org.apache." + moduleOf(type) + ".");
    }

    private static boolean isApi(JavaClass type) {
        String name = type.getPackageName();
        return name.startsWith("io.sluice")
                && !name.startsWith("io.sluice.support")
                && !isInternal(type)
                && type.getModifiers().contains(JavaModifier.PUBLIC);
    }

    private static boolean isVisible(JavaMember member) {
        return member.getModifiers().contains(JavaModifier.PUBLIC)
                || member.getModifiers().contains(JavaModifier.PROTECTED);
    }
}
