package io.sluice.reader.hf.internal;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.reader.hf.HfOptions;
import io.sluice.spi.Messages;
import io.sluice.support.http.Web;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses the files of the wanted split: the repository's own where Sluice reads them, or else the Hub's conversion. */
record SplitFinder(Repository repository, Settings settings, Web web) {
    static final String USUAL_SPLIT = "train";

    /** The configs, the splits of one of them, and one of those. */
    record Choice(Set<String> configs, String config, Set<String> splits, String split) {}

    /** Takes the first config or split where a read would ask for one. */
    Choice choose() throws IOException {
        Card card = Card.of(repository);
        Optional<Conversion> conversion = settings.get(HfOptions.USE_CONVERSION) && repository.isOnMain()
                ? Optional.of(conversion())
                : Optional.empty();
        Set<String> configs = orElse(conversion.map(Conversion::configs).orElse(card.configs()), Card.DEFAULT);
        String config = settings.find(HfOptions.CONFIG)
                .or(() -> configs.stream()
                        .filter(name -> name.equals(Card.DEFAULT) || card.isDefault(name))
                        .findFirst())
                .orElse(configs.iterator().next());
        repository.checkAmong("config", config, configs);
        Set<String> saved = card.configs().isEmpty() ? new SavedDataset(repository).splits() : Set.of();
        Set<String> splits = orElse(
                conversion
                        .map(converted -> converted.splits(config))
                        .orElseGet(() -> saved.isEmpty()
                                ? new OwnFiles(repository, card.folder(config), card.patterns(config)).splits()
                                : saved),
                USUAL_SPLIT);
        String usual =
                splits.contains(USUAL_SPLIT) ? USUAL_SPLIT : splits.iterator().next();
        return new Choice(
                configs, config, splits, settings.find(HfOptions.SPLIT).orElse(usual));
    }

    private static Set<String> orElse(Set<String> names, String usual) {
        return names.isEmpty() ? Set.of(usual) : names;
    }

    SplitReader find() throws IOException {
        if (settings.get(HfOptions.USE_CONVERSION)) {
            return anyConversion();
        }
        Optional<String> script = repository.loadingScript();
        if (script.isPresent()) {
            throw refusal("its rows are made by the loading script " + Messages.quote(script.get())
                    + ", which is not run; read its files by their paths"
                    + (repository.isOnMain() ? ", or set useConversion if the Hub has converted it" : ""));
        }
        Card card = Card.of(repository);
        String config = configAmong(card.configs().isEmpty() ? Set.of(Card.DEFAULT) : card.configs(), card);
        // A card that names files is newer than what was once saved and uploaded.
        Optional<SplitReader> saved = card.configs().isEmpty()
                ? new SavedDataset(repository).find(settings.find(HfOptions.SPLIT))
                : Optional.empty();
        if (saved.isPresent()) {
            return saved.get();
        }
        OwnFiles own = new OwnFiles(repository, card.folder(config), card.patterns(config));
        String split = settings.find(HfOptions.SPLIT).orElse(USUAL_SPLIT);
        if (!own.splits().isEmpty()) {
            repository.checkAmong("split", split, own.splits());
        }
        OwnFiles.Split files = own.filesOf(split);
        if (files.locations().isEmpty()) {
            throw refusal("the split " + Messages.quote(split) + " has no data file that the datasets library knows;"
                    + " to read other files, name their format with --format, or give their paths");
        }
        SplitReader reader =
                new SplitReader(files.format(), files.locations(), card.features(config), card.readingOptions(config));
        if (!files.format().prefersConversion() && reader.unknownOption().isEmpty()) {
            return reader;
        }
        Optional<Conversion> conversion = repository.isOnMain() ? Optional.of(conversion()) : Optional.empty();
        boolean isConverted = conversion
                .filter(found -> found.splits(config).contains(split)
                        && !found.wholeFiles(config, split).isEmpty())
                .isPresent();
        if (files.format() == DataFormat.WEBDATASET && reader.unknownOption().isEmpty() && !isConverted) {
            // The card's features are those of the columns that the library makes, such as __url__.
            return new SplitReader(files.format(), files.locations(), new Feature.Struct(Map.of()), Map.of());
        }
        String obstacle = files.format().prefersConversion()
                ? "its own files are not Parquet, Arrow, JSON or CSV"
                : "its card sets " + Messages.quote(reader.unknownOption().orElseThrow())
                        + ", which Sluice does not apply";
        return currentConversion(conversion, config, split, obstacle);
    }

    private SplitReader currentConversion(Optional<Conversion> found, String config, String split, String obstacle)
            throws IOException {
        String byPaths = "; read its files by their paths, or name their format with --format";
        Conversion conversion = found.orElseThrow(() -> refusal(obstacle + byPaths));
        if (!conversion.splits(config).contains(split)) {
            throw refusal("the Hub has no Parquet conversion of it, and " + obstacle + byPaths);
        }
        List<String> files = wholeFiles(conversion, config, split);
        if (!conversion.isCurrent()) {
            throw refusal(obstacle + ", and the Hub's Parquet conversion may be of an older commit;"
                    + " set useConversion to read it all the same, or read the files by their paths");
        }
        return SplitReader.ofParquet(files);
    }

    private SplitReader anyConversion() throws IOException {
        if (!repository.isOnMain()) {
            throw new OptionException(
                    "only the main branch on the Hub has a conversion; give ORG/NAME, or leave out useConversion");
        }
        Conversion conversion = conversion();
        if (conversion.configs().isEmpty()) {
            throw refusal("the Hub has no Parquet conversion of it; leave out useConversion");
        }
        String config = configAmong(conversion.configs(), Card.of(repository));
        String split = settings.find(HfOptions.SPLIT).orElse(USUAL_SPLIT);
        repository.checkAmong("split", split, conversion.splits(config));
        return SplitReader.ofParquet(wholeFiles(conversion, config, split));
    }

    private Conversion conversion() throws IOException {
        return Conversion.of(repository, web, settings.find(HfOptions.VIEWER_ENDPOINT));
    }

    private List<String> wholeFiles(Conversion conversion, String config, String split) {
        List<String> files = conversion.wholeFiles(config, split);
        if (files.isEmpty()) {
            throw refusal("the Hub converted only a part of the split " + Messages.quote(split) + ", which is under "
                    + repository.converted() + "; read that, or the dataset's own files, by their paths");
        }
        return files;
    }

    private String configAmong(Set<String> configs, Card card) {
        Optional<String> given = settings.find(HfOptions.CONFIG);
        if (given.isPresent()) {
            repository.checkAmong("config", given.get(), configs);
            return given.get();
        }
        List<String> defaults = configs.stream()
                .filter(name -> configs.size() == 1 || name.equals(Card.DEFAULT) || card.isDefault(name))
                .toList();
        if (defaults.size() != 1) {
            throw new OptionException(
                    repository.name() + " has several configs; set config to one of " + list(configs));
        }
        return defaults.get(0);
    }

    private static String list(Collection<String> names) {
        return Messages.printable(String.join(", ", names));
    }

    private DataException refusal(String problem) {
        return new DataException(problem).at(repository.name());
    }
}
