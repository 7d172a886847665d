package io.sluice.internal.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.SluiceException;
import io.sluice.internal.spi.KnownModules;
import io.sluice.internal.storage.Compression;
import io.sluice.spi.Input;
import io.sluice.spi.Plugins;
import io.sluice.spi.Reader;
import io.sluice.support.bytes.Signatures;
import io.sluice.support.bytes.Suffixes;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Tells the format of one file, by its name or its first bytes. */
final class Recognizer {

    private final Plugins plugins;
    private final Consumer<String> warnings;

    Recognizer(Plugins plugins, Consumer<String> warnings) {
        this.plugins = plugins;
        this.warnings = warnings;
    }

    /** A file's path in lower case, less the suffix of any codec, as in pandas' {@code .parquet.gzip}. */
    private static String plainPathOf(Input file) {
        String path = file.location().toLowerCase(Locale.ROOT);
        int dot = path.lastIndexOf('.');
        return dot > 0 && Suffixes.isCodec(path.substring(dot + 1)) ? path.substring(0, dot) : path;
    }

    static String suffixOf(Input file) {
        return Suffixes.of(plainPathOf(file));
    }

    static boolean isNamedFor(Input file, Reader reader) {
        return reader.recognizesName(plainPathOf(file))
                || reader.recognizesName(file.location().toLowerCase(Locale.ROOT));
    }

    Optional<String> byName(Input file) {
        List<String> claims = plugins.readers().stream()
                .filter(reader -> isNamedFor(file, reader))
                .map(Reader::name)
                .distinct()
                .toList();
        if (claims.size() > 1) {
            throw new OptionException(
                    file.name() + " could be " + String.join(" or ", claims) + "; choose with --format");
        }
        return claims.stream().findFirst().or(() -> KnownModules.readerFor(Compression.plainName(file.location())));
    }

    /** The reader of a file that is named as delimited text, which any text could be, but starts with a JSON object. */
    Optional<String> despiteName(Input file) {
        boolean isJson = Set.of("csv", "tsv").contains(suffixOf(file))
                && Signatures.startsLikeJson(Failures.in(file, () -> new String(file.head(1024), UTF_8)));
        return isJson ? surest(file, Reader.Recognition.YES) : Optional.empty();
    }

    /** The reader that is surest of a file, if any has a use for it. */
    Optional<String> byContent(Input file) {
        return surest(file, Reader.Recognition.MAYBE);
    }

    Optional<String> surest(Input file, Reader.Recognition least) {
        Optional<String> possible = Optional.empty();
        for (Reader reader : plugins.readers()) {
            Reader.Recognition recognition = ask(reader, file);
            if (recognition == Reader.Recognition.YES) {
                return Optional.of(reader.name());
            }
            if (recognition == least && possible.isEmpty()) {
                possible = Optional.of(reader.name());
            }
        }
        return possible;
    }

    /** One reader's fault must not keep the others from their files. */
    Reader.Recognition ask(Reader reader, Input file) {
        return Failures.in(file, () -> {
            try {
                return reader.recognizes(file);
            } catch (DataException e) {
                // A zip of many files has no first bytes, yet another reader may know it as a whole.
                return Reader.Recognition.NO;
            } catch (SluiceException | UncheckedIOException e) {
                throw e;
            } catch (RuntimeException | LinkageError e) {
                warnings.accept("the " + reader.name() + " reader failed to look at " + file.name() + ": " + e);
                return Reader.Recognition.NO;
            }
        });
    }
}
