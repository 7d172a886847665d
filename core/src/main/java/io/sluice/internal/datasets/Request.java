package io.sluice.internal.datasets;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.expr.Expr;
import io.sluice.internal.spi.Pruner;
import io.sluice.internal.storage.Storages;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.Messages;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Reader;
import io.sluice.spi.RowFilter;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.Storage;
import io.sluice.spi.UnitRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one {@link ReadRequest}.
 *
 * @param condition what every row that is kept will meet, by the reader's filter or a later one
 */
public record Request(
        Reader reader,
        List<String> inputs,
        Supplier<List<Input>> listing,
        Settings settings,
        Storages storages,
        Projection projection,
        OptionalLong rowHint,
        @Nullable Expr condition)
        implements ReadRequest {
    @Override
    public List<Input> files() {
        return listing.get();
    }

    @Override
    public List<Shard> packFiles() {
        if (rowHint.isPresent()) {
            return List.of(
                    new FileShard(0, files().stream().map(FilePart::whole).toList()));
        }
        return ShardPlanner.of(settings).plan(files(), file -> false);
    }

    @Override
    public List<UnitRange> packUnits(long count, LongUnaryOperator bytesOfUnit) {
        return (rowHint.isPresent() ? new ShardPlanner(0, 1, 1) : ShardPlanner.of(settings))
                .planUnits(count, bytesOfUnit);
    }

    @Override
    public Source forward(List<String> others, List<Setting> overrides) {
        return openOthers(null, others, overrides);
    }

    @Override
    public Source forward(String format, List<String> others, List<Setting> overrides) {
        return openOthers(format, others, overrides);
    }

    private Source openOthers(@Nullable String format, List<String> others, List<Setting> overrides) {
        List<Setting> given = new ArrayList<>();
        ReadOptions.all().forEach(option -> settingOf(option).ifPresent(given::add));
        given.addAll(overrides);
        return ReadSpec.of(format, others, given)
                .open(
                        warning -> {},
                        options -> options.equals(settings.get(ReadOptions.STORAGE_OPTIONS))
                                ? Optional.of(storages)
                                : Optional.empty())
                .needing(projection, rowHint)
                .meeting(condition)
                .open();
    }

    private <T> Optional<Setting> settingOf(Option<T> option) {
        return settings.find(option).map(option::is);
    }

    @Override
    public Storage storage(String location) {
        return storages.of(location);
    }

    @Override
    public RowFilter filter() {
        return Pruner.of(condition, Dtypes.of(settings)::touches, null);
    }

    public Request needing(Projection columns, OptionalLong rows) {
        return new Request(reader, inputs, listing, settings, storages, columns, rows, condition);
    }

    public Request meeting(@Nullable Expr pushed) {
        return new Request(reader, inputs, listing, settings, storages, projection, rowHint, pushed);
    }

    public Source open() {
        return Failures.at(this::describe, () -> reader.open(this));
    }

    /** The inputs, for a message about no file in particular. */
    public String describe() {
        return inputs.isEmpty() ? "rows" : Messages.location(inputs.get(0)) + (inputs.size() > 1 ? ", ..." : "");
    }
}
