package io.sluice.internal.spi;

import io.sluice.data.Field;
import io.sluice.spi.Description;
import io.sluice.spi.Messages;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.support.bytes.Amounts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What any source can tell: its files, its size, its rows if metadata has them, and its schema. */
public final class SourceDescription {
    private SourceDescription() {}

    public static Description of(String format, List<String> inputs, Source source) throws IOException {
        List<Shard> shards = source.plan();
        long files = shards.stream()
                .flatMap(shard -> shard.parts().stream())
                .map(part -> part.file().location())
                .distinct()
                .count();
        long bytes = shards.stream().mapToLong(Shard::estimatedBytes).sum();
        List<String> names = inputs.stream().map(Messages::location).toList();
        List<String> facts = new ArrayList<>(List.of(format));
        Description.Builder root = Description.builder().texts("inputs", names).text("format", format);
        source.rowCount().ifPresent(rows -> {
            root.count("rows", rows);
            facts.add(Amounts.count(rows, "row"));
        });
        if (files > 0) {
            root.count("files", files);
            facts.add(Amounts.count(files, "file"));
        }
        if (shards.stream().allMatch(shard -> shard.estimatedBytes() >= 0)) {
            root.size("bytes", bytes);
            facts.add(Amounts.bytes(bytes));
        }
        String name = names.size() == 1 ? names.get(0) : Amounts.count(names.size(), "input");
        return root.title(name + ": " + String.join(", ", facts))
                .children(
                        "columns",
                        source.schema().fields().stream()
                                .map(SourceDescription::of)
                                .toList())
                .build();
    }

    private static Description of(Field field) {
        return Description.builder()
                .text("column", field.name())
                .text("type", field.type().toString())
                .build();
    }
}
