package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import io.sluice.data.Component;
import io.sluice.data.EntityPath;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChunkTest {
    private static final ChunkSchema SCHEMA = new ChunkSchema(
            EntityPath.parse("arm/tip"),
            List.of(new Timeline("t", TimeType.SEQUENCE)),
            List.of(Component.multi("x", Type.INT32)));
    private static final Column TIMES = Column.of(Type.INT64, List.of(10L, 20L, 30L));
    private static final Column CELLS =
            Column.of(Type.list(Type.INT32), Arrays.asList(List.of(1), null, List.of(2, 3)));

    @Test
    void rowsKeepTheirTimesWhenCutAndReordered() {
        Chunk chunk =
                new Chunk(SCHEMA, List.of(TIMES), List.of(CELLS)).slice(1, 3).take(new int[] {1, 0});

        assertThat(chunk.times("t").getLong(1)).isEqualTo(20);
        assertThat(chunk.cells("x").isNull(1)).isTrue();
        assertThat(chunk.toBlock().row(0))
                .hasToString(
                        "{\"entity\":\"/arm/tip\",\"static\":false,\"time\":{\"t\":30},\"components\":{\"x\":[2,3]}}");
        assertThatThrownBy(() -> chunk.cells("y")).hasMessageContaining("unknown component 'y'");
    }

    @Test
    void columnsThatDoNotFitTheSchemaAreRefused() {
        assertThatThrownBy(() -> new Chunk(SCHEMA, List.of(TIMES.slice(0, 1)), List.of(CELLS)))
                .hasMessageContaining("each of 3 rows");
        assertThatThrownBy(() -> new Chunk(SCHEMA, List.of(TIMES), List.of(TIMES)))
                .hasMessageContaining("needs 3 rows");
        Component x = SCHEMA.component("x").orElseThrow();
        assertThatThrownBy(() -> SCHEMA.withComponents(List.of(x, x))).hasMessageContaining("used twice");
        assertThat(SCHEMA.withEntity(EntityPath.ROOT).timeline("t")).isPresent();
    }

    @Test
    void anyTextIsOnePartOfAPathAndReadsBack() {
        EntityPath path = EntityPath.parse("//a/").resolve(List.of("b/c d", "°\n"));

        assertThat(path).hasToString("/a/b\\/c\\ d/\\u{00B0}\\n").isEqualTo(EntityPath.parse(path.toString()));
        assertThat(path.startsWith(EntityPath.parse("a"))).isTrue();
        assertThat(path.startsWith(EntityPath.parse("a/b"))).isFalse();
        assertThatThrownBy(() -> EntityPath.parse("\\u{D800}")).hasMessageContaining("no character");
    }
}
