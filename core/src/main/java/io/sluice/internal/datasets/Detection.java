package io.sluice.internal.datasets;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.internal.spi.KnownModules;
import io.sluice.internal.storage.Listing;
import io.sluice.internal.storage.StoredFile;
import io.sluice.spi.Input;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import io.sluice.spi.Reader;
import io.sluice.spi.Storage;
import io.sluice.support.bytes.Signatures;
import io.sluice.support.bytes.Suffixes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Chooses the reader of some inputs, and the files that it reads. */
final class Detection {

    private final Plugins plugins;
    private final Recognizer recognizer;
    private final List<Listing> inputs;
    private final boolean mayScatter;

    /** Picking may open files, so it is done once. */
    private final Map<List<Object>, List<StoredFile>> picks = new LinkedHashMap<>();

    /** With {@code mayScatter}, the data of a folder may lie in several of its folders. */
    Detection(Plugins plugins, List<Listing> inputs, boolean mayScatter, Consumer<String> warnings) {
        this.plugins = plugins;
        this.inputs = inputs;
        this.mayScatter = mayScatter;
        recognizer = new Recognizer(plugins, warnings);
    }

    /** The files for a reader, each at its first place. */
    synchronized List<Input> filesFor(Reader reader) {
        Map<String, Input> byIdentity = new LinkedHashMap<>();
        for (Listing input : inputs) {
            List<StoredFile> files = input.folder().isPresent() ? pick(input, reader) : input.files();
            if (files.isEmpty()) {
                throw input.holdsNo(
                        reader.extensions().isEmpty() ? "files" : String.join(" or ", reader.extensions()) + " files");
            }
            if (input.folder().isPresent() && !mayScatter) {
                DataFiles.checkTogether(input, files);
            }
            files.forEach(file -> byIdentity.putIfAbsent(file.entry().identity(), file));
        }
        return List.copyOf(byIdentity.values());
    }

    private List<StoredFile> pick(Listing folder, Reader reader) {
        return picks.computeIfAbsent(
                List.of(folder, reader.name()), unused -> DataFiles.of(folder, reader, recognizer));
    }

    synchronized Reader reader() {
        Map<String, String> inputByReader = new LinkedHashMap<>();
        for (Listing input : inputs) {
            Optional<Storage.Entry> folder = input.folder();
            if (folder.isPresent()) {
                inputByReader.putIfAbsent(
                        ofDataset(input, folder.get()).orElseGet(() -> ofFolder(input)), input.name());
            } else {
                Optional<String> misnamed = input.files().size() == 1 && inputs.size() == 1
                        ? recognizer.despiteName(input.files().get(0))
                        : Optional.empty();
                input.files()
                        .forEach(
                                file -> inputByReader.putIfAbsent(misnamed.orElseGet(() -> ofFile(file)), file.name()));
            }
        }
        if (inputByReader.size() > 1) {
            throw new OptionException("the inputs have different formats (" + describe(inputByReader)
                    + "); join them with --concat, read them apart, or name one with --format");
        }
        return plugins.reader(inputByReader.keySet().iterator().next());
    }

    private static String describe(Map<String, String> nameByFormat) {
        return Messages.printable(nameByFormat.entrySet().stream()
                .map(entry -> entry.getValue() + " is " + entry.getKey())
                .collect(joining(", ")));
    }

    private Optional<String> ofDataset(Listing input, Storage.Entry folder) {
        return plugins.readers().stream()
                .filter(reader -> Failures.at(input::name, () -> reader.recognizesFolder(input.storage(), folder)))
                .map(Reader::name)
                .findFirst()
                .or(() -> Failures.at(input::name, () -> KnownModules.readerFor(input.storage(), folder)));
    }

    /** The reader that leaves none of the folder's data out. */
    private String ofFolder(Listing folder) {
        Predicate<StoredFile> mayBeData = file -> !SideFiles.describesOtherFormat(file);
        List<StoredFile> candidates = folder.files().stream().filter(mayBeData).toList();
        Map<String, String> formats = formatsByName(candidates);
        if (formats.isEmpty()) {
            firstByContent(candidates).ifPresent(first -> formats.put(first.getKey(), first.getValue()));
        }
        if (formats.isEmpty()) {
            formats.putAll(formatsByName(folder.files()));
        }
        if (formats.isEmpty()) {
            throw folder.holdsNo(
                    "file of a known format; name one with --format, or list the files with --format files");
        }
        for (Reader reader : plugins.readers()) {
            if (!formats.containsKey(reader.name())) {
                continue;
            }
            Set<String> taken =
                    pick(folder, reader).stream().map(StoredFile::location).collect(toSet());
            List<StoredFile> rest = candidates.stream()
                    .filter(file -> !taken.contains(file.location()))
                    .toList();
            if (formatsByName(rest).isEmpty()) {
                Optional<Map.Entry<String, String>> other = firstByContent(rest);
                if (other.isEmpty()) {
                    return reader.name();
                }
                formats.putIfAbsent(other.get().getKey(), other.get().getValue());
                break;
            }
        }
        if (formats.size() > 1) {
            throw new OptionException(folder.name() + " holds data of several formats (" + describe(formats)
                    + "); choose one with --format, or pick the files with a glob");
        }
        Map.Entry<String, String> only = formats.entrySet().iterator().next();
        if (KnownModules.missing("reader", only.getKey()).isPresent()) {
            return only.getKey();
        }
        throw new DataException(only.getValue() + " is " + only.getKey() + ", which no reader here reads");
    }

    /** The first file of each format that a name tells, whether or not it has a reader. */
    private Map<String, String> formatsByName(List<StoredFile> files) {
        Map<String, String> formats = new LinkedHashMap<>();
        for (StoredFile file : files) {
            recognizer
                    .byName(file)
                    .or(() -> Optional.of(Recognizer.suffixOf(file)).filter(Suffixes::isData))
                    .ifPresent(format -> formats.putIfAbsent(format, file.name()));
        }
        return formats;
    }

    /** The format and name of the first file that is data by its bytes. Without a suffix, all but notes are. */
    private Optional<Map.Entry<String, String>> firstByContent(List<StoredFile> files) {
        Multiset<String> looks = HashMultiset.create();
        for (StoredFile file : files) {
            String suffix = Recognizer.suffixOf(file);
            if (SideFiles.isNote(file) || looks.add(suffix, 1) >= DataFiles.MOST_LOOKS) {
                continue;
            }
            Optional<String> format = suffix.isEmpty()
                    ? recognizer
                            .byContent(Failures.in(file, file::unpackedByBytes))
                            .or(() -> Optional.of("of an unknown format"))
                    : recognizer.surest(
                            file, SideFiles.looksLikeTable(file) ? Reader.Recognition.MAYBE : Reader.Recognition.YES);
            if (format.isPresent()) {
                return Optional.of(Map.entry(format.get(), file.name()));
            }
        }
        return Optional.empty();
    }

    private String ofFile(Input file) {
        return recognizer
                .byName(file)
                .or(() -> recognizer.byContent(file))
                .orElseGet(() -> Failures.in(file, () -> {
                    String names = plugins.readers().stream().map(Reader::name).collect(joining(", "));
                    throw new DataException(Signatures.describe(file.head(64))
                            .map(what -> "it looks like " + what)
                            .orElse("its format is not known; name one with --format: " + names));
                }));
    }
}
