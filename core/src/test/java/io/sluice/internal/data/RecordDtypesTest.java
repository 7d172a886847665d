package io.sluice.internal.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RecordDtypesTest {
    private record Hand(float gripForce) {}

    private record Step(Hand hand, List<Hand> hands, Map<String, List<Instant>> times, long n) {}

    private record Tree(String name, List<Tree> children) {}

    private static List<String> spelled(RecordDtypes dtypes) {
        return dtypes.fields().stream()
                .map(field -> field.name() + "=" + field.type())
                .toList();
    }

    @Test
    void jsonGetsAPathForEachValueInBothSpellings() {
        assertThat(spelled(RecordDtypes.of(Step.class, true)))
                .containsExactly(
                        "hand.gripForce=float32",
                        "hand.grip_force=float32",
                        "hands[].gripForce=float32",
                        "hands[].grip_force=float32",
                        "times=map<string, list<string>>",
                        "n=int64");
    }

    @Test
    void aCellOfCsvGetsOneTypeUnlessItsRecordHoldsItself() {
        assertThat(spelled(RecordDtypes.of(Step.class, false)))
                .contains("hands=list<struct<gripForce: float32, grip_force: float32>>");
        assertThat(spelled(RecordDtypes.of(Tree.class, false))).containsExactly("name=string");
    }

    @Test
    void beforeAnExplodeAValueIsAnElement() {
        assertThat(spelled(RecordDtypes.of(Step.class, true).beforeExplode(List.of("n", "hand"))))
                .contains("n=list<int64>", "hand[].gripForce=float32");
    }
}
