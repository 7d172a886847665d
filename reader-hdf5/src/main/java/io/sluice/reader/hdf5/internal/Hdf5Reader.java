package io.sluice.reader.hdf5.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.StorageException;
import io.sluice.reader.hdf5.Hdf5Options;
import io.sluice.reader.hdf5.internal.file.Hdf5File;
import io.sluice.reader.hdf5.internal.file.LinkedFiles;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Description;
import io.sluice.spi.Input;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import io.sluice.support.array.ArrayTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads HDF5 files. */
public final class Hdf5Reader extends AbstractReader {
    private static final int SIGNATURE_SEARCH_BYTES = 4200;

    public Hdf5Reader() {
        super("hdf5", "HDF5 files, a row for each group or timestep", List.of(".h5", ".hdf5"));
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                Hdf5Options.GROUPS,
                Hdf5Options.DATASETS,
                Hdf5Options.ATTRS,
                Hdf5Options.GROUP_PATH_COLUMN,
                Hdf5Options.MISSING_POLICY,
                Hdf5Options.TABLE,
                Hdf5Options.PICTURES,
                Hdf5Options.LINK_ANYWHERE,
                Hdf5Options.CACHE_REMOTE_FILES);
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        return Hdf5File.isSignedIn(file.head(SIGNATURE_SEARCH_BYTES)) ? Recognition.YES : Recognition.NO;
    }

    @Override
    public Optional<AsFrames> asFrames(Settings given) {
        String group = given.find(Hdf5Options.GROUP_PATH_COLUMN).orElse("sluice:group");
        return given.isGiven(Hdf5Options.TABLE) && !given.get(Hdf5Options.TABLE)
                ? Optional.empty()
                : Optional.of(new AsFrames(
                        List.of(
                                Hdf5Options.TABLE.is(true),
                                Hdf5Options.PICTURES.is(true),
                                Hdf5Options.GROUP_PATH_COLUMN.is(group)),
                        group));
    }

    @Override
    public Source open(ReadRequest request) {
        Selection selection = Selection.of(
                request.settings(),
                request.settings().find(ReadOptions.DTYPES).orElse(List.of()),
                request.projection(),
                request.limits());
        return Source.ofFiles(request, new Hdf5Format(selection, request));
    }

    @Override
    public void describe(ReadRequest request, Consumer<Description> trees) {
        Opener opener = Opener.of(request);
        for (Input file : request.files()) {
            try (LinkedFiles files = opener.open(file, /* readsValues= */ false)) {
                ArrayTree tree = Outline.of(files.root());
                List<String> options = new ArrayList<>(Suggestion.of(files.root(), tree, request.limits()));
                if (opener.linksAnywhere()) {
                    options.add(Hdf5Options.LINK_ANYWHERE.name() + "=true");
                }
                trees.accept(tree.describe(file.name(), "HDF5", options));
            } catch (DataException e) {
                throw e.at(Messages.location(file.name()));
            } catch (IOException e) {
                throw new StorageException(file.name(), e);
            } catch (UncheckedIOException e) {
                throw new StorageException(file.name(), requireNonNull(e.getCause()));
            }
        }
    }
}
