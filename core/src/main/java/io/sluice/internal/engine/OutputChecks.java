package io.sluice.internal.engine;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.internal.datasets.Failures;
import io.sluice.internal.spi.KnownModules;
import io.sluice.internal.storage.Compression;
import io.sluice.internal.storage.LocalStorage;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import io.sluice.spi.Storage;
import io.sluice.spi.Writer;
import io.sluice.support.bytes.Suffixes;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What must hold of an output's name and place, whichever writer fills it. */
public final class OutputChecks {
    /** Suffixes that promise no format. */
    private static final Set<String> NEUTRAL = Set.of("", "tmp", "temp", "part", "new", "out", "bin", "dat", "data");

    private OutputChecks() {}

    /** The writer that an output's name asks for. Parquet is for a name that asks for none. */
    public static Writer writerFor(Plugins plugins, String output) {
        String name = output.toLowerCase(Locale.ROOT);
        String bare = Compression.plainName(CharMatcher.is('/').trimTrailingFrom(name));
        for (Writer writer : plugins.writers()) {
            // A format whose files core names and compresses is also asked for by out.jsonl/ and out.jsonl.gz.
            String plain = writer instanceof EncodingWriter ? bare : name;
            if (writer.extensions().stream().anyMatch(plain::endsWith)) {
                return plugins.writer(writer.name());
            }
        }
        if (output.endsWith("/") || NEUTRAL.contains(Suffixes.of(output))) {
            return plugins.writer("parquet");
        }
        Optional<String> missing = KnownModules.readerFor(bare)
                .filter(format -> plugins.writers().stream()
                        .noneMatch(writer -> writer.name().equals(format)))
                .flatMap(format -> KnownModules.missing("writer", format));
        String endings = plugins.writers().stream()
                .flatMap(writer -> writer.extensions().stream())
                .collect(joining(", "));
        throw new OptionException(missing.map(hint -> Messages.quote(output) + ": " + hint)
                .orElse("no writer makes files like " + Messages.quote(output) + "; end the name in one of "
                        + endings));
    }

    /** Refuses to replace a file that the run reads, since running it again would then give other rows. */
    static void checkNotAnInput(Storage storage, String output, Supplier<List<String>> inputs) {
        Optional<Storage.Entry> old = Failures.at(() -> output, () -> {
            try {
                return storage.stat(output);
            } catch (AccessDeniedException e) {
                // What cannot be seen is not being read, and one may write where one may not look.
                return Optional.empty();
            }
        });
        if (old.isEmpty()) {
            return;
        }
        String place = LocalStorage.realLocationOf(old.get().location()).replaceFirst("/$", "");
        for (String input : inputs.get()) {
            String real = LocalStorage.realLocationOf(input);
            if (real.equals(place) || real.startsWith(place + "/")) {
                throw new OptionException(Messages.location(output) + (real.equals(place) ? " is" : " holds")
                        + " the input " + Messages.location(input)
                        + ", and an output is never its own input; write to a place outside the inputs");
            }
        }
    }

    /** A run with nothing to write must not pass for having replaced old rows. */
    static void checkVacant(Storage storage, String output) {
        boolean isTaken = Failures.at(() -> output, () -> {
            Optional<Storage.Entry> old = storage.stat(output);
            return old.isPresent()
                    && (old.get().isFolder()
                            ? !storage.list(output).isEmpty()
                            : old.get().size() > 0);
        });
        if (isTaken) {
            throw new DataException("the input has no rows and no columns, so there is nothing to replace "
                    + Messages.location(output) + " with; remove that if it should go");
        }
    }
}
