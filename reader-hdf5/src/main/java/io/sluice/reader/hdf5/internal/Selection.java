package io.sluice.reader.hdf5.internal;

import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.reader.hdf5.Hdf5Options;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.Projection;
import io.sluice.support.array.NamedPaths;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a user asked for of each file.
 *
 * @param datasets paths by column name, or null for all
 * @param stated the types that {@code dtypes} gives
 */
record Selection(
        GroupPattern groups,
        @Nullable Map<String, String> datasets,
        Map<String, String> attributes,
        @Nullable String pathColumn,
        Hdf5Options.MissingPolicy policy,
        boolean isTable,
        boolean readsPictures,
        Projection projection,
        Map<String, Type> stated,
        Limits limits)
        implements Serializable {
    private static final String NONE = "none";

    static Selection of(Settings settings, List<Field> dtypes, Projection projection, Limits limits) {
        Set<String> names = new HashSet<>();
        Optional<String> pathColumn =
                settings.find(Hdf5Options.GROUP_PATH_COLUMN).filter(name -> !name.equals(NONE));
        pathColumn.ifPresent(names::add);
        Optional<Map<String, String>> datasets =
                settings.find(Hdf5Options.DATASETS).map(items -> named(items, names));
        datasets.ifPresent(paths -> paths.values().forEach(Selection::checkRelative));
        Map<String, Type> stated = new HashMap<>();
        for (Field field : dtypes) {
            if (field.type().kind() != Kind.NULL) {
                stated.put(field.name(), field.type());
            }
        }
        return new Selection(
                GroupPattern.of(settings.get(Hdf5Options.GROUPS)),
                datasets.orElse(null),
                named(settings.find(Hdf5Options.ATTRS).orElse(List.of()), names),
                pathColumn.orElse(null),
                settings.get(Hdf5Options.MISSING_POLICY),
                settings.get(Hdf5Options.TABLE),
                settings.get(Hdf5Options.PICTURES),
                projection,
                stated,
                limits);
    }

    private static Map<String, String> named(List<String> items, Set<String> taken) {
        Map<String, String> paths = NamedPaths.parse(items);
        for (String name : paths.keySet()) {
            if (!taken.add(name)) {
                throw new OptionException(NamedPaths.clash(name));
            }
        }
        return paths;
    }

    private static void checkRelative(String path) {
        if (path.startsWith("/")) {
            throw new OptionException("the dataset " + Messages.quote(path)
                    + " is absolute; name its group in groups, and give the path below that");
        }
    }

    /** The columns that are known by name before any file is opened. */
    List<String> names() {
        List<String> names = new ArrayList<>(Stream.ofNullable(pathColumn).toList());
        names.addAll(datasets == null ? Set.of() : datasets.keySet());
        names.addAll(attributes.keySet());
        return names;
    }

    boolean needs(String column) {
        return !projection.within(column).isEmpty();
    }
}
