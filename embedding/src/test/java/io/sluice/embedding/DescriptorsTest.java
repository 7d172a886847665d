package io.sluice.embedding;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleDescriptor.Provides;
import java.lang.module.ModuleFinder;
import java.lang.module.ResolvedModule;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** No compiler sees the descriptors, so this does its checks. */
class DescriptorsTest {
    private static ModuleDescriptor descriptorOf(Path jar) {
        return ModuleFinder.of(jar).findAll().iterator().next().descriptor();
    }

    @Test
    void eachModuleCanReachAllThatItsClassesUse() throws IOException {
        ModuleFinder finder = ModuleFinder.compose(
                ModuleFinder.ofSystem(), ModuleFinder.of(Jars.modular().toArray(Path[]::new)));
        List<String> names =
                Jars.ours().stream().map(jar -> descriptorOf(jar).name()).toList();
        Configuration graph = Configuration.empty().resolve(finder, ModuleFinder.of(), names);
        Set<String> unreachable = new TreeSet<>();
        for (Path jar : Jars.ours()) {
            String name = descriptorOf(jar).name();
            Set<String> visible = packagesVisibleTo(graph.findModule(name).orElseThrow());
            Reference.allIn(jar).stream()
                    .map(Reference::packageName)
                    .filter(used -> !visible.contains(used))
                    .forEach(used -> unreachable.add(name + " -> " + used));
        }
        assertThat(unreachable).isEmpty();
    }

    private static Set<String> packagesVisibleTo(ResolvedModule module) {
        Set<String> visible = new HashSet<>(module.reference().descriptor().packages());
        for (ResolvedModule read : module.reads()) {
            ModuleDescriptor other = read.reference().descriptor();
            if (other.isAutomatic()) {
                visible.addAll(other.packages());
            }
            other.exports().stream()
                    .filter(export -> !export.isQualified() || export.targets().contains(module.name()))
                    .forEach(export -> visible.add(export.source()));
        }
        return visible;
    }

    @Test
    void eachModuleProvidesItsPluginsAndExportsOnlyItsApi() throws IOException {
        assertThat(Jars.modular()).containsAll(Jars.ours());
        for (Path jar : Jars.ours()) {
            ModuleDescriptor module = descriptorOf(jar);
            assertThat(module.isAutomatic()).as(module.name()).isFalse();
            assertThat(module.provides().stream().collect(toMap(Provides::service, Provides::providers)))
                    .isEqualTo(Jars.pluginsOf(jar));
            assertThat(module.exports().stream()
                            .filter(export -> !export.isQualified())
                            .map(Exports::source))
                    .as(module.name())
                    .containsExactlyInAnyOrderElementsOf(module.packages().stream()
                            .filter(name -> !name.matches("shaded\\..*|.*\\.(internal|support)\\b.*"))
                            .toList());
        }
    }
}
