package io.sluice.lens;

import static io.sluice.lens.Samples.cells;
import static io.sluice.lens.Samples.file;
import static io.sluice.lens.Samples.lines;
import static io.sluice.lens.Samples.table;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.data.Unit;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingTest {
    @TempDir
    Path dir;

    @Test
    void theExampleGivesTheSameInJavaAndAsAFile() {
        Pipeline table = Sluice.read("../examples/data/poses.csv");
        ChunkStream inJava = Chunks.stream(
                        table, TableOptions.defaults().indexColumns(IndexColumn.timestamp("timestamp", Unit.MICROS)))
                .lenses(DeriveLens.of("data")
                        .outputEntity("/pose")
                        .toTranslation("pos_x", "pos_y", "pos_z")
                        .toQuaternion("quat_x", "quat_y", "quat_z", "quat_w"));
        assertThat(lines(Mapping.read(Path.of("../examples/data/poses.yaml")).stream(table)))
                .isEqualTo(lines(inJava))
                .first()
                .isEqualTo(
                        "/pose {'timestamp':1700000000000000000} {'Transform3D:translation':[1.0,2.0,3.0],'Transform3D:quaternion':[0.0,0.0,0.0,1.0]}");
    }

    @ParameterizedTest
    @CsvSource({"a", "ab"})
    void anEmojiMayLieAtAnyOffset(String start) {
        String name = start + "🤖".repeat(1500);
        Mapping mapping = Mapping.parse("steps: [{addStatic: {entity: /s, components: {name: " + name + "}}}]");
        assertThat(lines(mapping.stream(table(dir, "{'x':1}")))).anyMatch(line -> line.contains(name));
    }

    @Test
    void everyKindOfStepAndOutputIsRead() {
        Mapping mapping = Mapping.parse("""
                table: {columnGrouping: whole, staticColumns: [no], indexColumns: [{name: t, type: duration_ns, inputUnit: us}]}
                steps:
                  - split:
                      match: {isStatic: true}
                      matched: [{lenses: {apply: [{mutate: no, selector: 'string_suffix("!")'}]}}]
                      rest:
                        - lenses:
                            outputMode: forward_unmatched
                            apply:
                              - derive: data
                                to:
                                  - {component: "Acme:force", pack: [y, n]}
                                  - {component: v, selector: .y, castTo: float32}
                                  - {timeline: tick, type: sequence, selector: .n}
                  - addStatic: {entity: /s, components: {"SeriesLines:names": [on, 1.10], "Points3D:colors": 0xFF0000FF}}
                """);
        assertThat(lines(mapping.stream(table(dir, "{'t':1,'y':2,'n':3,'no':'a'}"))))
                .containsExactly(
                        "/ {'t':1000,'tick':3} {'Acme:force':[2,3],'v':2.0}",
                        "/ {} {'no':'a!'}",
                        "/s {} {'SeriesLines:names':['on','1.10'],'Points3D:colors':[4278190335]}");
    }

    @Test
    void anOrderedPluginSeesEveryRowInOrderInEachRun() {
        Pipeline table = Sluice.read(
                file(
                        dir,
                        "a.csv",
                        "x\n" + IntStream.range(0, 50).mapToObj(n -> n + "\n").collect(joining())),
                ReadOptions.batchSize(1));
        ChunkStream stream = Mapping.parse(
                "{\n\t\"steps\": [{\"lenses\": {\"apply\": [{\"use\": \"acme.list\", \"options\": {\"of\": \"x\"}}]}}]\n}")
                .stream(table.workers(4));
        String expected =
                "{'all':'" + IntStream.range(0, 50).mapToObj(String::valueOf).collect(joining(" ")) + "'}";
        assertThat(cells(stream)).isEqualTo(cells(stream)).containsExactly(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            tabel: {}                                                       => column 1: unknown key 'tabel'; did you mean 'table'
            table: {useStructs: no}                                         => column 21: expected true or false
            table: {delimiter: _, delimiter: _}                             => column 23: the key 'delimiter' is given twice
            table: {indexColumns: [{name: t, type: sequence, inputUnit: s}]} => column 61: a sequence takes no inputUnit
            table: {columnGrouping: prefx}                                  => did you mean 'prefix'
            steps: [{filter: {content: /a/*}}]                              => column 28: the rule
            steps: [{filter: {}, drop: {}}]                                 => just one of
            steps: [{lenses: {apply: [{mutate: a, selector: '.a['}]}}]      => column 49: expected ']'
            steps: [{lenses: {apply: [{mutate: a, scatter: true}]}}]        => unknown key 'scatter'
            steps: [{lenses: {apply: [{derive: a}]}}]                       => writes no component
            steps: [{lenses: {apply: [{derive: a, to: [{scale: [x, y]}]}]}}] => takes 3 fields, not 2
            steps: [{lenses: {apply: [{use: acme.lst}]}}]                   => did you mean 'acme.list'
            steps: [{lenses: {apply: [{use: acme.list, options: {off: x}}]}}] => did you mean 'of'
            steps: [{addStatic: {entity: a, components: {"Transform3D:scale": [1, 2, 3]}}}] => a list of instances
            steps: &s [{split: {match: {}, rest: *s}}]                      => nests too deeply
            steps: [                                                        => not YAML or JSON
            """)
    void aMistakeIsNamedByLineAndColumnWithoutAnyData(String text, String message) {
        assertThatThrownBy(() -> Mapping.parse("\n" + text))
                .isInstanceOf(OptionException.class)
                .hasMessageStartingWith("mapping: line 2, column ")
                .hasMessageContaining(message);
    }

    @Test
    void aNoBreakSpaceThatBreaksTheSyntaxIsNamed() {
        assertThatThrownBy(() -> Mapping.parse("table:\n  delimiter:\u00a0x\n  useStructs: true"))
                .isInstanceOf(OptionException.class)
                .hasMessageContaining("line 2 has a no-break space");
    }

    @Test
    void aMistakeThatTheSchemaShowsNamesItsStep() {
        Mapping mapping =
                Mapping.parse("steps:\n  - drop: {isStatic: true}\n  - lenses: {apply: [{mutate: a, selector: .x}]}");
        assertThatThrownBy(() -> mapping.stream(table(dir, "{'a':1}")))
                .hasMessageStartingWith("mapping: line 3, column 5: component 'a' of /a");
    }
}
