package io.sluice.internal.datasets;

import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.expr.Expr;
import io.sluice.internal.base.OptionText;
import io.sluice.internal.data.RowBlocks;
import io.sluice.internal.storage.Listing;
import io.sluice.internal.storage.Locations;
import io.sluice.internal.storage.Pipes;
import io.sluice.internal.storage.Storages;
import io.sluice.spi.Input;
import io.sluice.spi.Plugins;
import io.sluice.spi.Projection;
import io.sluice.spi.RawRecords;
import io.sluice.spi.Reader;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Inputs, a reader and its settings. Nothing is touched until {@link #open} is called. */
public final class ReadSpec {
    private final Plugins plugins;
    private final Pipes pipes;
    private final List<String> inputs;
    private final List<Setting> settings;
    private final List<Setting> defaults;
    private final @Nullable Reader named;

    /** Stated types that apply only if the input has their column. */
    private final List<Field> optionalDtypes;

    private final boolean mayScatter;

    private ReadSpec(List<?> inputs, List<Setting> settings, Function<Plugins, @Nullable Reader> choose) {
        Pipes held = new Pipes();
        this.inputs = inputs.stream()
                .map(input -> held.hold(input).orElseGet(() -> spell(input)))
                .toList();
        this.settings = settings;
        defaults = List.of();
        plugins = Plugins.load();
        pipes = held;
        named = choose.apply(plugins);
        optionalDtypes = List.of();
        mayScatter = false;
    }

    private ReadSpec(ReadSpec base, @Nullable Reader reader, List<Setting> more, List<Field> optionalDtypes) {
        this(base, reader, more, optionalDtypes, base.defaults, base.mayScatter);
    }

    private ReadSpec(
            ReadSpec base,
            @Nullable Reader reader,
            List<Setting> more,
            List<Field> optionalDtypes,
            List<Setting> defaults,
            boolean mayScatter) {
        this.mayScatter = mayScatter;
        this.optionalDtypes = optionalDtypes;
        this.defaults = defaults;
        inputs = base.inputs;
        settings = Stream.concat(base.settings.stream(), more.stream()).toList();
        plugins = base.plugins;
        pipes = base.pipes;
        named = reader;
    }

    /** The same read, with settings that yield to the user's, and that a reader without such options does not get. */
    public ReadSpec withDefaults(List<Setting> newDefaults) {
        return new ReadSpec(
                this,
                named,
                List.of(),
                optionalDtypes,
                Stream.concat(defaults.stream(), newDefaults.stream()).toList(),
                mayScatter);
    }

    /** The same read, in which a folder's data may lie in several of its folders, as that of splits does. */
    public ReadSpec inAnyFolders() {
        return new ReadSpec(this, named, List.of(), optionalDtypes, defaults, /* mayScatter= */ true);
    }

    /** The same rows as one column of {@link RawRecords}, unless the reader has none or the user chose columns or types. */
    public ReadSpec preferringRawRecords(Consumer<String> warnings) {
        Request request = open(warnings);
        Settings given = request.settings();
        boolean isReshaped = Stream.of(ReadOptions.COLUMNS_TO_READ, ReadOptions.DTYPES, RawRecords.OPTION)
                .anyMatch(option -> given.find(option).isPresent());
        if (isReshaped || !request.reader().options().contains(RawRecords.OPTION)) {
            return new ReadSpec(this, request.reader(), List.of(), optionalDtypes);
        }
        List<Setting> more = new ArrayList<>();
        more.add(RawRecords.OPTION.is(RawRecords.COLUMN));
        more.add(ReadOptions.columnsToRead(RawRecords.COLUMN));
        // No filter can judge a malformed record, so none may drop it.
        Expr isMalformed = Expr.col(RawRecords.COLUMN + ".problem").isNotNull();
        given.find(ReadOptions.FILTER).ifPresent(filter -> more.add(ReadOptions.filter(isMalformed.or(filter))));
        return new ReadSpec(this, request.reader(), more, optionalDtypes);
    }

    /** The same read with more stated types, for those of their columns that the input has. */
    public ReadSpec withOptionalDtypes(List<Field> more) {
        List<Field> all = Stream.concat(Dtypes.of(commonSettings()).stated().stream(), more.stream())
                .toList();
        return more.isEmpty() ? this : new ReadSpec(this, named, List.of(ReadOptions.DTYPES.is(all)), more);
    }

    public boolean isOptionalDtype(String name) {
        return optionalDtypes.stream().anyMatch(field -> field.name().equals(name));
    }

    /** Whether this reads one shard of a larger input. */
    public boolean isShard() {
        return named instanceof ShardReader;
    }

    /** Checks the settings now if the reader is named, and otherwise once it has been detected. */
    public static ReadSpec of(@Nullable String reader, List<?> inputs, List<Setting> settings) {
        if (inputs.isEmpty()) {
            throw new OptionException("there is no input; give a file, folder or glob");
        }
        ReadSpec spec = new ReadSpec(inputs, settings, plugins -> reader == null ? null : plugins.reader(reader));
        if (spec.named != null) {
            spec.settingsFor(spec.named);
        } else {
            spec.commonSettings();
        }
        return spec;
    }

    public static ReadSpec ofRows(@Nullable Class<?> declared, Iterable<?> rows, List<Field> dtypes) {
        Block block = RowBlocks.of(declared, rows, dtypes);
        return new ReadSpec(List.of(), List.of(), plugins -> new MemoryReader(block));
    }

    public static ReadSpec ofSource(Source source) {
        return new ReadSpec(List.of(), List.of(), plugins -> new OpenedReader(source));
    }

    public static ReadSpec ofShard(Source source, Shard shard, List<Setting> settings) {
        return new ReadSpec(List.of("shard " + shard.id()), settings, plugins -> new ShardReader(source, shard));
    }

    private static String spell(Object input) {
        if (input instanceof Path path) {
            return Locations.of(path);
        }
        if (input instanceof String text && !text.isEmpty()) {
            return text;
        }
        // It may be a map of credentials in the wrong place.
        String found = input instanceof String
                ? "an empty one"
                : "a " + input.getClass().getName();
        throw new OptionException(
                "an input is a path, a non-empty string, an InputStream, a byte[] or a SeekableByteChannel, not "
                        + found);
    }

    public Plugins plugins() {
        return plugins;
    }

    @CanIgnoreReturnValue
    private Settings settingsFor(Reader reader) {
        List<Option<?>> options = new ArrayList<>(reader.options());
        options.addAll(ReadOptions.all());
        Stream<Setting> known = defaults.stream()
                .filter(setting ->
                        options.stream().anyMatch(option -> option.name().equals(setting.name())));
        return checked(Settings.of(
                reader.name() + " reader",
                options,
                Stream.concat(known, settings.stream()).toList()));
    }

    /** The settings that mean the same for every reader. */
    @CanIgnoreReturnValue
    private Settings commonSettings() {
        Set<String> common = ReadOptions.all().stream()
                .map(option -> OptionText.key(option.name()))
                .collect(Collectors.toSet());
        List<Setting> known = settings.stream()
                .filter(setting -> common.contains(OptionText.key(setting.name())))
                .toList();
        return checked(Settings.of("reader", ReadOptions.all(), known));
    }

    private static Settings checked(Settings settings) {
        if (settings.find(ReadOptions.BAD_ROWS_PATH).isPresent()
                && settings.get(ReadOptions.ON_BAD_ROWS) != ReadOptions.BadRows.SKIP) {
            throw new OptionException("badRowsPath keeps skipped records, so it needs onBadRows=skip");
        }
        return settings;
    }

    /** Finds the reader, listing the inputs if it must be detected. */
    public Request open(Consumer<String> warnings) {
        return open(warnings, options -> Optional.empty());
    }

    /** The same, with the storages of another request if it has these options. They know what has been listed. */
    Request open(Consumer<String> warnings, Function<Map<String, String>, Optional<Storages>> shared) {
        plugins.problems().forEach(warnings);
        Settings common = commonSettings();
        Map<String, String> storageOptions = common.get(ReadOptions.STORAGE_OPTIONS);
        Storages storages = shared.apply(storageOptions).orElseGet(() -> new Storages(plugins, storageOptions, pipes));
        Optional<Boolean> recursive = common.find(ReadOptions.RECURSIVE);
        // A reader of any file lists those of a lakehouse table, and not their rows.
        boolean readsRows = named == null || !named.extensions().isEmpty();
        Supplier<Detection> detection = Suppliers.memoize(() -> new Detection(
                plugins,
                inputs.stream()
                        .map(input -> new Listing(input, storages, pipes, recursive.orElse(true), readsRows))
                        .toList(),
                mayScatter || recursive.isPresent(),
                warnings));
        Reader reader = named != null ? named : detection.get().reader();
        Supplier<List<Input>> files = Suppliers.memoize(() -> detection.get().filesFor(reader));
        Settings checked = settingsFor(reader);
        return new Request(
                reader,
                inputs,
                files,
                checked,
                storages,
                Projection.ALL,
                checked.find(ReadOptions.MAX_ROWS).map(OptionalLong::of).orElse(OptionalLong.empty()),
                checked.find(ReadOptions.FILTER).orElse(null));
    }
}
