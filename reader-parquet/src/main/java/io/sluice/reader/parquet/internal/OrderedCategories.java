package io.sluice.reader.parquet.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.data.BytesColumn;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.support.parquet.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the categories of ordered categoricals. Arrow's writers keep them only as each chunk's dictionary page. */
final class OrderedCategories {
    private OrderedCategories() {}

    static boolean occurIn(List<Field> fields) {
        return fields.stream()
                .anyMatch(field -> field.metadata().containsKey(Field.CATEGORIES)
                        || occurIn(field.type().fields()));
    }

    /** A file's wanted columns, with their categories. */
    static List<Node> addTo(OpenFile file) {
        if (CreatedBy.of(file.footer()).program().equals("sluice")) {
            return file.columns(); // They are in its fields' metadata, even if it has no rows.
        }
        return file.columns().stream()
                .map(column -> column.mapLeaves(leaf -> leaf.field().metadata().containsKey(Field.CATEGORIES)
                        ? leaf.with(withCategories(file, leaf), List.of())
                        : leaf))
                .toList();
    }

    private static Field withCategories(OpenFile file, Node leaf) {
        Charset charset = leaf.type().kind() == Kind.STRING ? UTF_8 : ISO_8859_1;
        Optional<List<String>> categories = firstDictionary(file, leaf)
                .map(entries -> IntStream.range(0, entries.size())
                        .mapToObj(row -> new String(
                                entries.data(), entries.start(row), entries.end(row) - entries.start(row), charset))
                        .distinct()
                        .toList());
        if (categories.isEmpty() && file.footer().rowCount() > 0) {
            return leaf.field().withoutMetadata(Field.CATEGORIES::equals); // Its writer did not keep the order.
        }
        return leaf.field().withCategories(categories.orElse(List.of()));
    }

    private static Optional<BytesColumn> firstDictionary(OpenFile file, Node leaf) {
        int groups = file.footer().groups().size();
        if (groups == 0) {
            return Optional.empty();
        }
        int first = IntStream.range(0, groups)
                .filter(group -> file.rowsIn(group) > 0)
                .findFirst()
                .orElse(0);
        try (LeafReader reader = new LeafReader(file, first, leaf, leaf.field().name())) {
            return reader.readDictionary().map(BytesColumn.class::cast);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (DataException e) {
            return Optional.empty(); // Reading the rows meets it again, and says where.
        }
    }
}
