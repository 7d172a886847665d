package io.sluice.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.cli.internal.Main;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** One run of the command, in this JVM. */
record Run(int code, String out, String err) {
    static Run of(Object... words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code =
                Main.run(out, err, 0, Arrays.stream(words).map(String::valueOf).toArray(String[]::new));
        return new Run(code, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The output of a run that must succeed. */
    @CanIgnoreReturnValue
    static String output(Object... words) {
        Run run = of(words);
        assertThat(run.code()).as(run.err()).isZero();
        return run.out();
    }
}
