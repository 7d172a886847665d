package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MistypedOptionsTest {
    @TempDir
    Path dir;

    private String input;

    @BeforeEach
    void writeInput() throws IOException {
        input = Files.writeString(dir.resolve("a.csv"), "a,b\n1,2\n").toString();
    }

    private Run run(String line) {
        return Run.of(Splitter.on(' ')
                .splitToStream(line)
                .map(word -> word.equals("IN") ? input : word.equals("OUT") ? dir.resolve("out.parquet") : word)
                .toArray());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cat IN -r storageOptions:hfToken:SEKRET",
                "cat IN -r storageOptions:hfToken:SEKRET==",
                "cat IN -r SEKRET==",
                "cat IN -r =SEKRET",
                "cat IN -r storageOption=hfToken=SEKRET",
                "cat IN -r storageOptions=SEKRET",
                "cat IN -r storageOptions=hfToken:SEKRET==",
                "cat IN -r storageOptions=hfTokenSEKRET==",
                "cat IN -r storageOptions=hfToken=a,SEKRET=b",
                "cat IN -r storageOptions=anonymous=SEKRET",
                "cat IN -r storageOptions=region=x;secretAccessKey=SEKRET",
                "cat IN -r maxRows=1,storageOptions=hfToken=SEKRET",
                "cat IN -r storageOptions=region=x secretAccessKey=SEKRET",
                "cat IN -r storageOptions=hfToken= SEKRET",
                "cat IN -r hfToken SEKRET",
                "cat IN --hf-token SEKRET",
                "cat IN --hf-token=SEKRET",
                "cat IN --hf-token:SEKRET",
                "cat IN -pSEKRET",
                "cat IN -psekret",
                "cat IN -r columnsToRead=a,storageOptions=hfToken=SEKRET",
                "cat IN --workers SEKRET",
                "cat IN --columns -r=storageOptions=hfToken=SEKRET",
                "head IN -n SEKRET",
                "convert IN -o OUT --output-storage SEKRET",
                "convert IN -o OUT --output-storage secretAccessKey= SEKRET",
                "convert IN -o OUT --overwrite=SEKRET",
                "convert IN -o OUT --shard-size SEKRET",
                "plugins csv SEKRET",
                "hfToken:SEKRET cat IN"
            })
    void noMessageRepeatsAValue(String line) {
        Run run = run(line + " --debug");

        assertThat(run.code()).as(run.err()).isEqualTo(2);
        assertThat(run.out() + run.err()).doesNotContainIgnoringCase("SEKRET");
    }

    @Test
    void theNameIsStillShown() {
        assertThat(run("cat IN -r max_rws=1").err()).contains("'max_rws'; did you mean 'maxRows'");
        assertThat(run("cat IN --hf-token:x").err()).contains("'--hf-token'");
        assertThat(run("cat IN -r maxRows=x").err()).contains("bad value for maxRows: expected a whole number");
        assertThat(run("cat IN --where").err()).contains("--where needs a value");
    }

    @Test
    void norDoesAnExceptionOrItsCause() {
        List<Supplier<Pipeline>> mistakes = List.of(
                () -> Sluice.read(input, Setting.of("storageOptions=hfToken=SEKRET", "")),
                () -> Sluice.read(input, Setting.of("batchSize", "SEKRET")),
                () -> Sluice.read(input, ReadOptions.storageOptions(Map.of("SEKRET", "hfToken"))),
                () -> Sluice.read(List.of(input, Map.of("hfToken", "SEKRET"))));

        assertThat(mistakes)
                .allSatisfy(mistake -> assertThat(Throwables.getStackTraceAsString(
                                catchThrowable(() -> mistake.get().check())))
                        .contains("OptionException")
                        .doesNotContain("SEKRET"));
    }
}
