package io.sluice.internal.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.SluiceException;
import io.sluice.internal.options.KnownModules;
import io.sluice.internal.storage.Compression;
import io.sluice.internal.storage.Listing;
import io.sluice.spi.Input;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import io.sluice.spi.Reader;
import io.sluice.spi.Storage;
import io.sluice.support.bytes.Signatures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Chooses a reader by the files' names, or else by their first bytes. */
final class Detection {
    private final Plugins plugins;
    private final Consumer<String> warnings;

    Detection(Plugins plugins, Consumer<String> warnings) {
        this.plugins = plugins;
        this.warnings = warnings;
    }

    Reader readerFor(Listing listing) {
        Map<String, String> inputByReader = new LinkedHashMap<>();
        for (Listing.Found found : listing.found()) {
            if (found.isFolder()) {
                inputByReader.putIfAbsent(ofDataset(found, listing).orElseGet(() -> ofFolder(found)), found.input());
            } else {
                found.files().forEach(file -> inputByReader.putIfAbsent(ofFile(file), file.name()));
            }
        }
        if (inputByReader.size() > 1) {
            String mix = inputByReader.entrySet().stream()
                    .map(entry -> entry.getValue() + " is " + entry.getKey())
                    .collect(joining(", "));
            throw new OptionException("the inputs have different formats (" + Messages.printable(mix)
                    + "); read them apart, or name one with --format");
        }
        return plugins.reader(inputByReader.keySet().iterator().next());
    }

    private Optional<String> ofDataset(Listing.Found found, Listing listing) {
        Storage.Entry folder = requireNonNull(found.folder());
        return plugins.readers().stream()
                .filter(reader ->
                        Failures.at(found::input, () -> reader.recognizesFolder(listing.storageOf(found), folder)))
                .map(Reader::name)
                .findFirst()
                .or(() -> Failures.at(found::input, () -> KnownModules.readerFor(listing.storageOf(found), folder)));
    }

    private String ofFolder(Listing.Found folder) {
        Map<String, Long> bytesByReader = new TreeMap<>();
        for (Input file : folder.files()) {
            byName(file).ifPresent(reader -> bytesByReader.merge(reader, file.size(), Long::sum));
        }
        if (bytesByReader.isEmpty()) {
            throw Listing.emptyFolder(folder, "file of a known format");
        }
        String chosen = Collections.max(bytesByReader.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        bytesByReader.remove(chosen);
        if (!bytesByReader.isEmpty()) {
            warnings.accept(Messages.printable(folder.input()) + ": reading the " + chosen + " files, and not the "
                    + String.join(" or ", bytesByReader.keySet()) + " files; --format chooses");
        }
        return chosen;
    }

    private Optional<String> byName(Input file) {
        List<String> claims = plugins.readers().stream()
                .filter(reader -> Listing.isNamedFor(file, reader))
                .map(Reader::name)
                .distinct()
                .toList();
        if (claims.size() > 1) {
            throw new OptionException(
                    file.name() + " could be " + String.join(" or ", claims) + "; choose with --format");
        }
        return claims.stream().findFirst().or(() -> KnownModules.readerFor(Compression.plainName(file.location())));
    }

    private String ofFile(Input file) {
        return byName(file).orElseGet(() -> Failures.in(file, () -> byContent(file)));
    }

    /** One reader's fault must not keep the others from their files. */
    private Reader.Recognition ask(Reader reader, Input file) throws IOException {
        try {
            return reader.recognizes(file);
        } catch (SluiceException | UncheckedIOException e) {
            throw e;
        } catch (RuntimeException | LinkageError e) {
            warnings.accept("the " + reader.name() + " reader failed to look at " + file.name() + ": " + e);
            return Reader.Recognition.NO;
        }
    }

    private String byContent(Input file) throws IOException {
        Reader best = null;
        Reader.Recognition surest = Reader.Recognition.NO;
        DataException refusal = null;
        for (Reader reader : plugins.readers()) {
            try {
                Reader.Recognition recognition = ask(reader, file);
                if (recognition.compareTo(surest) > 0) {
                    best = reader;
                    surest = recognition;
                }
            } catch (DataException e) {
                // A zip of many files has no first bytes, yet a reader may know it as a whole.
                refusal = refusal == null ? e : refusal;
            }
        }
        if (refusal != null && surest != Reader.Recognition.YES) {
            throw refusal;
        }
        if (best != null) {
            return best.name();
        }
        String names = plugins.readers().stream().map(Reader::name).collect(joining(", "));
        throw new DataException(Signatures.describe(file.head(64))
                .map(what -> "it looks like " + what)
                .orElse("its format is not known; name one with --format: " + names));
    }
}
