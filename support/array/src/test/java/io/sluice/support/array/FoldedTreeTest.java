package io.sluice.support.array;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.spi.Description;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FoldedTreeTest {
    private static ArrayTree array(String name) {
        return ArrayTree.array(name, new ArrayTree.Array("int8", List.of(3L), List.of()), Map.of());
    }

    private static ArrayTree group(String name, Stream<ArrayTree> members) {
        return ArrayTree.group(name, Map.of(), members.toList());
    }

    private static List<String> folded(Stream<ArrayTree> members) {
        return FoldedTree.of(group("/", members)).members().stream()
                .map(FoldedTree::name)
                .toList();
    }

    private static Stream<ArrayTree> episodes(String... names) {
        return Stream.of(names).map(name -> group(name, Stream.of(array("action"))));
    }

    @Test
    void foldsGroupsThatDifferInANumber() {
        assertThat(folded(episodes("ep_010_ok", "ep_011_ok", "meta"))).containsExactly("ep_*_ok", "meta");
    }

    @Test
    void foldsManyGroupsOfOneLayoutWhateverTheirNames() {
        assertThat(folded(episodes("run-a", "run-b", "run-c", "run-d", "run-e")))
                .containsExactly("run-*");
        assertThat(folded(episodes("left", "right"))).containsExactly("left", "right");
    }

    @Test
    void keepsAFewArraysApartAndFoldsMany() {
        assertThat(folded(Stream.of(array("camera1"), array("camera0")))).containsExactly("camera0", "camera1");
        assertThat(folded(IntStream.range(0, 20).mapToObj(n -> array(n + ".jpg"))))
                .containsExactly("*.jpg");
    }

    @Test
    void whatPassesAScreenIsSetAside() {
        Description root = group("/", IntStream.range(1, 201).mapToObj(n -> array("a".repeat(n))))
                .describe("in", "HDF5", List.of())
                .children("members")
                .get(0);
        List<Description> shown = root.children("members");
        assertThat(shown).hasSize(47);
        assertThat(shown.get(46).children("more_members")).hasSize(200 - 46);
    }
}
