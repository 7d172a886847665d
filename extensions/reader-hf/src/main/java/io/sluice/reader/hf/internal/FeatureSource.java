package io.sluice.reader.hf.internal;

import com.google.common.primitives.Longs;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ForwardingStream;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives what {@code dtypes} cannot: the features' order, nulls for one that the files lack, and numbers for the names
 * of class labels. Columns that the features leave out come last.
 */
record FeatureSource(Source files, Map<String, Feature> features) implements Source {
    /** What pandas, which parses CSV for that library, takes for a missing number. */
    private static final Pattern MISSING = Pattern.compile("|NA|[Nn]/[Aa]|<NA>|#NA|#N/A|NULL|null|None");

    @Override
    public Schema schema() throws IOException {
        return schemaOf(files.schema());
    }

    private Schema schemaOf(Schema stored) {
        List<Field> fields = new ArrayList<>();
        features.forEach((name, feature) -> {
            if (stored.indexOf(name) < 0) {
                fields.add(Field.of(name, feature.type().orElse(Type.NULL)));
            } else {
                fields.add(fieldOf(stored.field(name), feature));
            }
        });
        stored.fields().stream()
                .filter(field -> !features.containsKey(field.name()))
                .forEach(fields::add);
        return stored.withFields(fields);
    }

    /** The files' reader has seen to nested types, unless they hold labels. */
    private static Field fieldOf(Field stored, Feature feature) {
        return feature.type()
                .filter(type -> feature instanceof Feature.Value || feature.hasLabels())
                .filter(type -> !type.toString().equals(stored.type().toString()))
                .map(stored::withType)
                .orElse(stored);
    }

    @Override
    public List<Shard> plan() throws IOException {
        return files.plan();
    }

    @Override
    public OptionalLong rowCount() throws IOException {
        return files.rowCount();
    }

    @Override
    public BlockStream read(Shard shard) throws IOException {
        return conforming(files.read(shard));
    }

    private BlockStream conforming(BlockStream stored) {
        return new ForwardingStream(stored) {
            @Override
            public @Nullable Block next(ReadContext context) throws IOException {
                Block block = super.next(context);
                if (block == null) {
                    return null;
                }
                Schema schema = schemaOf(block.schema());
                return new Block(
                        schema,
                        block.rowCount(),
                        schema.fields().stream()
                                .map(field -> columnOf(field, block))
                                .toList());
            }

            @Override
            protected BlockStream wrap(BlockStream piece) {
                return conforming(piece);
            }
        };
    }

    private Column columnOf(Field field, Block block) {
        if (block.schema().indexOf(field.name()) < 0) {
            return Column.nulls(field.type(), block.rowCount());
        }
        Column stored = block.column(field.name());
        Feature feature = features.get(field.name());
        if (feature == null || stored.type().equals(field.type())) {
            return stored;
        }
        try {
            if (!feature.hasLabels()) {
                return (stored.type().equals(Type.STRING) ? withoutMissing(stored) : stored).cast(field.type());
            }
            ColumnBuilder numbered = ColumnBuilder.of(field.type());
            for (int row = 0; row < stored.size(); row++) {
                numbered.add(numbered(stored.get(row), feature));
            }
            return numbered.build();
        } catch (DataException | OptionException e) {
            throw new DataException(
                    "the column " + Messages.quote(field.name()) + " does not fit the dataset's features: "
                            + e.getMessage() + "; state its type with dtypes",
                    e);
        }
    }

    private static Column withoutMissing(Column texts) {
        ColumnBuilder present = ColumnBuilder.of(Type.STRING);
        for (int row = 0; row < texts.size(); row++) {
            present.add(
                    texts.get(row) instanceof String text
                                    && !MISSING.matcher(text).matches()
                            ? text
                            : null);
        }
        return present.build();
    }

    private static @Nullable Object numbered(@Nullable Object value, @Nullable Feature feature) {
        if (feature instanceof Feature.ClassLabel labels && value instanceof String name) {
            return numberOf(name, labels.numberByName());
        }
        if (feature instanceof Feature.Sequence sequence && value instanceof List<?> items) {
            List<@Nullable Object> converted = new ArrayList<>();
            items.forEach(item -> converted.add(numbered(item, sequence.element())));
            return converted;
        }
        if (feature instanceof Feature.Struct struct && value instanceof Map<?, ?> members) {
            Map<String, @Nullable Object> converted = new LinkedHashMap<>();
            members.forEach((name, member) -> converted.put(
                    name.toString(), numbered(member, struct.members().get(name.toString()))));
            return converted;
        }
        return value;
    }

    /** A label may also be spelled by its number, and -1 stands for none. */
    private static long numberOf(String name, Map<String, Long> numberByName) {
        Long named = numberByName.getOrDefault(name, numberByName.get(name.strip()));
        Long number = named == null ? Longs.tryParse(name.strip()) : named;
        if (number == null
                || number < -1
                || (named == null && !numberByName.isEmpty() && number >= numberByName.size())) {
            throw new DataException(Messages.quote(name) + " is not one of its class labels");
        }
        return number;
    }
}
