package io.sluice.lens.internal.mapping;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import io.sluice.Pipeline;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.lens.ChunkStream;
import io.sluice.lens.Chunks;
import io.sluice.lens.ColumnGrouping;
import io.sluice.lens.IndexColumn;
import io.sluice.lens.Match;
import io.sluice.lens.OutputMode;
import io.sluice.lens.TableOptions;
import io.sluice.lens.internal.function.Components;
import io.sluice.spi.Lens;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The table options and steps of a mapping. Everything that needs no schema is checked when this is made. */
public final class MappingFile {
    /** Each step is a level of the stack while chunks pass. */
    private static final int MOST_STEPS = 100;

    private final Yaml root;
    private final @Nullable Yaml table;
    private final TableOptions options;
    private final Function<ChunkStream, ChunkStream> steps;
    private int stepCount;

    public MappingFile(Yaml root) {
        this.root = root;
        Keys sections = root.keys("table", "steps");
        table = sections.find("table").orElse(null);
        options = sections.with(TableOptions.defaults(), "table", MappingFile::tableOptions);
        steps = stepsOf(sections.items("steps"));
    }

    public ChunkStream stream(Pipeline rows) {
        return steps.apply(requireNonNullElse(table, root).blaming(() -> Chunks.stream(rows, options)));
    }

    public ChunkStream apply(ChunkStream chunks) {
        if (table != null) {
            throw table.fault("the input is chunks already, so it takes steps but no table section");
        }
        return steps.apply(chunks);
    }

    private static TableOptions tableOptions(TableOptions defaults, Yaml table) {
        Keys keys = table.keys(
                "entityPathPrefix",
                "columnGrouping",
                "delimiter",
                "prefixes",
                "useStructs",
                "indexColumns",
                "staticColumns");
        TableOptions options =
                keys.with(defaults, "entityPathPrefix", (base, value) -> base.entityPathPrefix(value.text()));
        options = keys.with(
                options,
                "columnGrouping",
                (base, value) -> base.columnGrouping(value.choice(ColumnGrouping.class, "grouping")));
        options = keys.with(options, "delimiter", (base, value) -> base.delimiter(value.text()));
        options = keys.with(options, "prefixes", (base, value) -> base.prefixes(value.texts()));
        options = keys.with(options, "useStructs", (base, value) -> base.useStructs(value.flag()));
        options = keys.with(options, "staticColumns", (base, value) -> base.staticColumns(value.texts()));
        return options.indexColumns(keys.items("indexColumns").stream()
                .map(MappingFile::indexColumn)
                .toArray(IndexColumn[]::new));
    }

    private static IndexColumn indexColumn(Yaml column) {
        Keys keys = column.keys("name", "type", "inputUnit");
        String name = keys.get("name").text();
        Map<String, Unit> units = Maps.uniqueIndex(List.of(Unit.values()), Unit::symbol);
        Optional<Unit> unit = keys.find("inputUnit").map(value -> value.among(units, "unit", value.text()));
        return switch (LensItems.timeType(keys.get("type"))) {
            case TIMESTAMP ->
                unit.map(stated -> IndexColumn.timestamp(name, stated)).orElse(IndexColumn.timestamp(name));
            case DURATION ->
                unit.map(stated -> IndexColumn.duration(name, stated)).orElse(IndexColumn.duration(name));
            case SEQUENCE -> {
                if (unit.isPresent()) {
                    throw keys.get("inputUnit")
                            .fault("a sequence takes no inputUnit; make it a duration or a timestamp");
                }
                yield IndexColumn.sequence(name);
            }
        };
    }

    private Function<ChunkStream, ChunkStream> stepsOf(List<Yaml> items) {
        Function<ChunkStream, ChunkStream> all = Function.identity();
        for (Yaml item : items) {
            if (++stepCount > MOST_STEPS) {
                throw item.fault("a mapping has at most " + MOST_STEPS + " steps; put several lenses or rules in one");
            }
            UnaryOperator<ChunkStream> step = item.blaming(() -> step(item));
            all = all.andThen(stream -> item.blaming(() -> step.apply(stream)));
        }
        return all;
    }

    private UnaryOperator<ChunkStream> step(Yaml item) {
        String[] kinds = {"filter", "drop", "lenses", "split", "addStatic"};
        Keys keys = item.keys(kinds);
        String kind = keys.oneOf(kinds);
        Yaml body = keys.get(kind);
        return switch (kind) {
            case "lenses" -> lenses(body.keys("apply", "content", "outputMode"));
            case "split" -> split(body.keys("match", "matched", "rest"));
            case "addStatic" -> addStatic(body.keys("entity", "components"));
            default -> {
                Match match = match(body);
                yield stream -> kind.equals("filter") ? stream.filter(match) : stream.drop(match);
            }
        };
    }

    private static Match match(Yaml body) {
        Keys keys = body.keys("content", "hasTimeline", "isStatic", "components");
        Match match = keys.with(Match.any(), "content", (any, value) -> Match.content(value.texts()));
        match = keys.with(match, "hasTimeline", (base, value) -> base.hasTimeline(value.text()));
        match = keys.with(match, "isStatic", (base, value) -> base.isStatic(value.flag()));
        return keys.with(match, "components", (base, value) -> base.components(value.texts()));
    }

    private static UnaryOperator<ChunkStream> lenses(Keys keys) {
        List<Lens> lenses =
                keys.get("apply").items().stream().map(LensItems::lens).toList();
        OutputMode mode = keys.find("outputMode")
                .map(value -> value.choice(OutputMode.class, "output mode"))
                .orElse(OutputMode.DROP_UNMATCHED);
        Optional<String> content = keys.find("content").map(value -> {
            value.blaming(() -> Match.content(value.texts()));
            return String.join(" ", value.texts());
        });
        return stream -> content.isPresent() ? stream.lenses(lenses, content.get(), mode) : stream.lenses(lenses, mode);
    }

    private UnaryOperator<ChunkStream> split(Keys keys) {
        Match match = match(keys.get("match"));
        Function<ChunkStream, ChunkStream> matched = stepsOf(keys.items("matched"));
        Function<ChunkStream, ChunkStream> rest = stepsOf(keys.items("rest"));
        return stream -> {
            ChunkStream.Split split = stream.split(match);
            return ChunkStream.merge(matched.apply(split.matched()), rest.apply(split.rest()));
        };
    }

    private static UnaryOperator<ChunkStream> addStatic(Keys keys) {
        String entity = keys.get("entity").text();
        Components registered = new Components();
        Map<String, List<?>> instances = new LinkedHashMap<>();
        keys.get("components").entries().forEach((name, cell) -> {
            boolean wantsText = registered.find(name).equals(Optional.of(Type.STRING));
            instances.put(
                    name,
                    (cell.isList() ? cell.items() : List.of(cell))
                            .stream().map(item -> item.value(wantsText)).toList());
        });
        // A trial finds its mistakes before any data is read.
        ChunkStream.of(List.of()).addStatic(entity, instances);
        return stream -> stream.addStatic(entity, instances);
    }
}
