package io.sluice.reader.hdf5.internal.file;

import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.sluice.DataException;
import io.sluice.StorageException;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files that an input names. The file chooses those names, so unless the user lifts that, they reach only
 * what lies in or below the input's folder.
 *
 * @param input null for a pipe, a stream or an array, which lies in no folder
 */
public record Reach(@Nullable Location input, boolean isUnlimited) {
    /** A name that leads out of reach. */
    public static final class Refusal extends DataException {
        private static final long serialVersionUID = 1;

        Refusal(String problem) {
            super(problem);
        }
    }

    private static final Pattern ABSOLUTE = Pattern.compile("/|[A-Za-z]:/|[\\w+.-]+://");

    /**
     * Looks where the HDF5 library does. An absolute name is taken as it is, or else its last part is looked for beside
     * the file that holds it, since folders get moved. A relative one starts there, or else in the working directory.
     *
     * @throws Refusal if it leads, or might lead, out of reach
     */
    Optional<Location> find(@Nullable Location holder, String storedName) {
        String name = storedName.replace('\\', '/');
        boolean isAbsolute = ABSOLUTE.matcher(name).lookingAt();
        if (name.isEmpty() || CharMatcher.javaIsoControl().matchesAnyOf(name)) {
            return Optional.empty();
        }
        if (holder == null || input == null) {
            if (!isUnlimited) {
                throw refusal(storedName);
            }
            return fileAt(Location.of(name, Map.of()));
        }
        Optional<Location> found = isAbsolute
                ? absolute(holder, name, storedName)
                : beside(holder, name, storedName).or(() -> inWorkingDirectory(holder, name));
        if (found.isPresent()
                && !isUnlimited
                && isLocal(holder)
                && !isInside(realPathOf(found.get().address()))) {
            throw refusal(storedName);
        }
        return found;
    }

    private Optional<Location> absolute(Location holder, String name, String storedName) {
        boolean isOnDisk = isLocal(holder) && !name.contains("://");
        Optional<Location> named = Optional.empty();
        if (isOnDisk && Files.isRegularFile(Path.of(name))) {
            named = fileAt(holder.at(name));
        } else if (!isOnDisk && isUnlimited) {
            named = fileAt(Location.of(name, Map.of()));
        }
        Optional<Location> found =
                named.or(() -> beside(holder, name.substring(name.lastIndexOf('/') + 1), storedName));
        if (found.isEmpty() && !isOnDisk && !isUnlimited) {
            throw refusal(storedName);
        }
        return found;
    }

    private Optional<Location> beside(Location holder, String name, String storedName) {
        Location place = holder.parent();
        for (String part : Splitter.on('/').omitEmptyStrings().split(name)) {
            if (part.equals("..")) {
                place = place.parent();
            } else if (!part.equals(".")) {
                place = place.child(part);
            }
        }
        String folder = requireNonNull(input).parent().child("").address();
        boolean isBelow = isLocal(holder)
                ? isInside(Path.of(place.address())) || Path.of(place.address()).startsWith(folder)
                : place.address().startsWith(folder);
        if (!isUnlimited && !isBelow) {
            throw refusal(storedName);
        }
        return fileAt(place);
    }

    private Optional<Location> inWorkingDirectory(Location holder, String name) {
        return isLocal(holder) && Files.isRegularFile(Path.of(name))
                ? fileAt(holder.at(name)).filter(found -> isUnlimited || isInside(realPathOf(found.address())))
                : Optional.empty();
    }

    private static Optional<Location> fileAt(Location place) {
        return place.find()
                .filter(found -> !found.entry().isFolder() && found.entry().size() >= 0);
    }

    private static boolean isLocal(Location place) {
        return !place.address().contains("://");
    }

    /** In a download cache, the input and its neighbours are all symbolic links into one other folder. */
    private boolean isInside(Path real) {
        Location file = requireNonNull(input);
        return real.startsWith(realPathOf(file.parent().address()))
                || Objects.equals(real.getParent(), realPathOf(file.address()).getParent());
    }

    private static Path realPathOf(String path) {
        try {
            return Path.of(path).toRealPath();
        } catch (IOException e) {
            throw new StorageException(path, e);
        }
    }

    private static Refusal refusal(String name) {
        return new Refusal("it names the file " + Messages.quote(Messages.location(name))
                + ", which is not in or below the input's folder; if you trust the input, set -r linkAnywhere=true");
    }
}
