package io.sluice.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.sluice.spi.Messages;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** Standard output as a file's stream. A terminal is shown each line with its control characters spelled out. */
final class StandardOutput extends OutputStream {
    private final Terminal terminal;
    private final boolean isTerminal = Integer.getInteger("sluice.outputWidth", 0) > 0;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    StandardOutput(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        if (!isTerminal) {
            terminal.write(Arrays.copyOfRange(bytes, from, from + length));
            return;
        }
        for (int at = from; at < from + length; at++) {
            if (bytes[at] == '\n') {
                show("\n");
            } else {
                line.write(bytes[at]);
            }
        }
    }

    private void show(String ending) {
        terminal.print(Splitter.on('\t')
                        .splitToStream(line.toString(UTF_8))
                        .map(Messages::printable)
                        .collect(joining("\t"))
                + ending);
        line.reset();
    }

    @Override
    public void close() {
        show("");
    }
}
