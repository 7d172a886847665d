package io.sluice.internal.episodes;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.ListColumn;
import io.sluice.data.StructColumn;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes one feature of one or more columns, with a name for each of its numbers. */
final class Vectors {
    private Vectors() {}

    /** A struct stands for its members, as a pose does. */
    static Named of(String name, List<Named> parts) {
        if (parts.size() == 1 && !(parts.get(0).column() instanceof StructColumn)) {
            return parts.get(0).withName(name);
        }
        List<Named> leaves = parts.stream()
                .map(part -> part.withName(parts.size() == 1 ? "" : part.name().replaceFirst(".*/", "")))
                .flatMap(Vectors::leavesOf)
                .toList();
        Column joined = States.joined(leaves);
        ArrayNode names = JsonNodeFactory.instance.arrayNode();
        if (joined.size() > 0) {
            leaves.forEach(leaf -> addNames(leaf, names));
        }
        return new Named(Field.of(name, joined.type()).withMetadata(Field.NAMES, names.toString()), joined);
    }

    private static Stream<Named> leavesOf(Named part) {
        return part.column() instanceof StructColumn
                ? part.members().stream()
                        .map(member ->
                                member.withName((part.name().isEmpty() ? "" : part.name() + ".") + member.name()))
                        .flatMap(Vectors::leavesOf)
                : Stream.of(part);
    }

    private static void addNames(Named leaf, ArrayNode names) {
        String own = leaf.field().metadata().get(Field.NAMES);
        if (own != null) {
            try {
                JsonMapper.builder().build().readTree(own).forEach(names::add);
            } catch (JsonProcessingException e) {
                throw new DataException(
                        "the " + Field.NAMES + " of " + Messages.quote(leaf.name()) + " are not a JSON list", e);
            }
        } else if (leaf.column() instanceof ListColumn) {
            Column numbers = leaf.column().slice(0, 1);
            while (numbers instanceof ListColumn lists) {
                numbers = lists.elements().slice(lists.start(0), lists.start(lists.size()));
            }
            IntStream.range(0, numbers.size()).forEach(index -> names.add(leaf.name() + "_" + index));
        } else {
            names.add(leaf.name());
        }
    }
}
