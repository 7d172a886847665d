package io.sluice.reader.tfrecord.internal;

import static io.sluice.spi.Messages.quote;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Named features, which become a struct. */
record DictFeature(Map<String, Feature> members) implements Feature {
    @Override
    public Field field(String name) {
        return Field.of(name, Type.struct(fields()));
    }

    List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        members.forEach((name, member) -> fields.add(member.field(name)));
        return fields;
    }

    @Override
    public Items read(Examples examples) {
        List<Items> parts =
                members.values().stream().map(member -> member.read(examples)).toList();
        Items first = parts.get(0);
        for (int i = 1; i < parts.size(); i++) {
            for (int level = 0; level < first.sequences().size(); level++) {
                if (!parts.get(i)
                        .sequences()
                        .get(level)
                        .matches(first.sequences().get(level))) {
                    throw new DataException(quote(fields().get(i).name()) + " and "
                            + quote(fields().get(0).name())
                            + " are in one sequence but differ in length; prepare the dataset again");
                }
            }
        }
        Column struct = new StructColumn(
                Type.struct(fields()), first.items().size(), null, Lists.transform(parts, Items::items));
        return new Items(struct, first.sequences());
    }

    @Override
    public DictFeature withImagesEncoded() {
        return new DictFeature(new LinkedHashMap<>(Maps.transformValues(members, Feature::withImagesEncoded)));
    }

    @Override
    public StructColumn decodeImages(Column items) {
        Iterator<Column> encoded = ((StructColumn) items).children().iterator();
        List<Column> decoded = new ArrayList<>();
        members.values().forEach(member -> decoded.add(member.decodeImages(encoded.next())));
        return new StructColumn(Type.struct(fields()), items.size(), null, decoded);
    }

    @Override
    public boolean expands() {
        return members.values().stream().anyMatch(Feature::expands);
    }
}
