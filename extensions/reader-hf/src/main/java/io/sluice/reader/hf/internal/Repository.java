package io.sluice.reader.hf.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A dataset's repository: one commit on the Hub, or a clone on any other storage.
 *
 * @param name for messages; on the Hub, ORG/NAME
 * @param isOnMain whether it is the Hub's main branch, which alone is converted to Parquet
 */
record Repository(String name, Location root, boolean isOnMain) {
    static final int LARGEST_TEXT = 16 << 20;

    private static final String HUB = "hf://datasets/";
    private static final Pattern NAME = Pattern.compile(
            "(?:hf://datasets/)?([\\w-][\\w.-]*/[\\w-][\\w.-]*)(@refs/(?:convert|pr)/[\\w-]+|@[^/]+)?/?");

    /** As in the {@code datasets} library, a folder on disk wins over a name on the Hub. */
    static Repository find(String input, Function<String, Location> locations) {
        Matcher parts = NAME.matcher(input);
        if (!(parts.matches() && input.startsWith(HUB))) {
            Optional<Location> clone = locations.apply(input).find().filter(Location::isFolder);
            if (clone.isPresent()) {
                return new Repository(Messages.location(input), clone.get(), false);
            }
        }
        if (!parts.matches()) {
            throw new OptionException(Messages.quote(Messages.location(input))
                    + " is neither a folder nor a dataset's name; write ORG/NAME or ORG/NAME@REVISION");
        }
        String revision = parts.group(2) == null ? "@main" : parts.group(2);
        Location root = locations.apply(HUB + parts.group(1) + revision).require();
        return new Repository(parts.group(1), root, revision.equals("@main"));
    }

    boolean isOnHub() {
        return root.address().startsWith(HUB);
    }

    /** Refuses a config or split that it does not have. */
    void checkAmong(String what, String wanted, Set<String> real) {
        if (!real.contains(wanted)) {
            throw new OptionException(name + " has no " + what + " " + Messages.quote(wanted) + "; it has "
                    + Messages.printable(String.join(", ", real)));
        }
    }

    /** On the Hub, the commit that is being read. */
    String commit() {
        return root.address().substring(root.address().lastIndexOf('@') + 1);
    }

    /** Where the Hub keeps its Parquet conversion. */
    Location converted() {
        return root.at(HUB + name + "@refs/convert/parquet");
    }

    /** The Python file that once made the rows, which is named after the repository. */
    Optional<String> loadingScript() {
        String folder =
                isOnHub() ? name : root.name().equals(".") ? root.entry().identity() : root.name();
        return root.child(folder.substring(folder.lastIndexOf('/') + 1) + ".py")
                .find()
                .map(Location::name);
    }

    Optional<String> text(String path) {
        return root.child(path).find().map(file -> {
            if (file.entry().size() > LARGEST_TEXT) {
                throw new DataException("it is too large for a description of a dataset; read the files by their paths")
                        .at(file.toString());
            }
            return new String(file.readAll(Limits.DEFAULT), UTF_8);
        });
    }

    /** The address of every file at any depth, by its path below a folder, in order. */
    static Map<String, String> filesBelow(Location folder) {
        return Maps.transformValues(folder.filesBelow(name -> !name.equals(".git")), Location::address);
    }
}
