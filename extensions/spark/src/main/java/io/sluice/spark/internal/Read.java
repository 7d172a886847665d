package io.sluice.spark.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.spark.SparkCluster;
import io.sluice.spi.Messages;
import io.sluice.spi.ShardedPipeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.jspecify.annotations.Nullable;

/**
 * What the options of a Spark read ask for.
 *
 * @param reader null to detect the format
 * @param paths as Spark spells them
 * @param options the reader's, and any of Hadoop's, as text
 * @param dtypes those that a stated schema calls for
 */
record Read(@Nullable String reader, List<String> paths, Map<String, String> options, List<Field> dtypes) {
    private static final String OF_HADOOP = "fs.";

    static Read of(Map<String, String> given) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(given.containsKey(TableCatalog.PROP_PROVIDER) ? optionsOfTable(given) : given);
        List<String> paths =
                new ArrayList<>(Stream.ofNullable(options.remove("path")).toList());
        try {
            paths.addAll(List.of(
                    new ObjectMapper().readValue(requireNonNullElse(options.remove("paths"), "[]"), String[].class)));
        } catch (JsonProcessingException e) {
            throw new OptionException("the option paths is not a JSON list; pass the paths to load");
        }
        if (paths.isEmpty()) {
            throw new OptionException("there is no input; pass a path to load, or give the table a LOCATION");
        }
        return new Read(options.remove("reader"), paths, options, List.of());
    }

    /** Spark 4 passes all of a table's properties, such as its owner, and marks those that are its options. */
    private static Map<String, String> optionsOfTable(Map<String, String> properties) {
        Map<String, String> options = new HashMap<>();
        properties.forEach((key, value) -> {
            if (key.startsWith(TableCatalog.OPTION_PREFIX)) {
                options.put(key.substring(TableCatalog.OPTION_PREFIX.length()), value);
            } else if (key.equals("path")) {
                options.put(key, value);
            }
        });
        return options;
    }

    Read withDtypes(List<Field> stated) {
        return new Read(reader, paths, options, stated);
    }

    /** Whether a key is an option's name, in any spelling. */
    static boolean spells(String key, String name) {
        return key.replaceAll("[-_]", "").equalsIgnoreCase(name);
    }

    /** The value of an option that every reader takes. */
    <T> Optional<T> find(Option<T> option) {
        List<Setting> given =
                own().filter(setting -> spells(setting.name(), option.name())).toList();
        return Settings.of("reader", List.of(option), given).find(option);
    }

    private Stream<Setting> own() {
        return options.entrySet().stream()
                .filter(option -> !option.getKey().startsWith(OF_HADOOP))
                .map(option -> Setting.of(option.getKey(), option.getValue()));
    }

    ShardedPipeline open(List<Setting> overrides) {
        SparkSession spark = SparkSession.active();
        List<Setting> all = new ArrayList<>(own().toList());
        all.add(ReadOptions.storageOptions(HadoopLocations.storageOptions(
                paths, find(ReadOptions.STORAGE_OPTIONS).orElseThrow(), hadoopSettings(spark))));
        if (!dtypes.isEmpty()) {
            all.add(ReadOptions.DTYPES.is(allDtypes()));
        }
        all.addAll(overrides);
        Setting[] settings = all.toArray(Setting[]::new);
        List<String> inputs = paths.stream().map(HadoopLocations::toSluice).toList();
        Pipeline pipeline = reader == null ? Sluice.read(inputs, settings) : Sluice.readAs(reader, inputs, settings);
        return pipeline.sharded(SparkCluster.of(spark));
    }

    private Configuration hadoopSettings(SparkSession spark) {
        Configuration hadoop = spark.sessionState().newHadoopConf();
        options.forEach((key, value) -> {
            if (key.startsWith(OF_HADOOP)) {
                hadoop.set(key, value);
            }
        });
        return hadoop;
    }

    /** The schema's were derived from the option's, and so replace those of the same columns. */
    private List<Field> allDtypes() {
        Stream<Field> kept = find(ReadOptions.DTYPES).orElse(List.of()).stream()
                .filter(own -> dtypes.stream().noneMatch(stated -> (own.name() + ".").startsWith(stated.name() + ".")));
        return Stream.concat(kept, dtypes.stream()).toList();
    }

    /** Spark shows this in plans and logs, so it has no option and no query. */
    @Override
    public String toString() {
        return "sluice " + Messages.location(paths.get(0)) + (paths.size() > 1 ? ", ..." : "");
    }
}
