package io.sluice.internal.datasets;

import static io.sluice.support.bytes.PartitionNames.NULL_VALUE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.internal.data.Columns;
import io.sluice.internal.storage.StoredFile;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.PartitionNames;
import io.sluice.support.bytes.Utf8;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns that Hive's {@code key=value} folders stand for. */
public final class FolderColumns implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");

    private final Map<String, Set<String>> valuesByKey = new LinkedHashMap<>();

    /** By a column's name and stated type. Finding one parses every value, and each shard asks for the schema. */
    private final Map<List<String>, Typing> typings = new ConcurrentHashMap<>();

    private record Typing(Type type, boolean isRecorded) implements Serializable {}

    FolderColumns(List<StoredFile> files) {
        for (StoredFile file : files) {
            pairsOf(file)
                    .forEach((key, value) -> valuesByKey
                            .computeIfAbsent(key, unused -> new HashSet<>())
                            .add(value));
        }
        valuesByKey.values().forEach(values -> values.remove(NULL_VALUE));
    }

    /** The columns that one file's folders give, from the outermost. */
    public static List<String> keysOf(StoredFile file) {
        return List.copyOf(pairsOf(file).keySet());
    }

    Set<String> names() {
        return valuesByKey.keySet();
    }

    /** The columns, with the types that the files' writer recorded, or else those that the values suggest. */
    List<Field> fields(Map<String, String> metadata, Set<String> disputedKeys) {
        List<Field> fields = new ArrayList<>();
        valuesByKey.forEach((key, values) -> {
            Optional<String> stated = Optional.ofNullable(metadata.get(PartitionNames.typeKey(key)))
                    .filter(spelling -> !disputedKeys.contains(PartitionNames.typeKey(key)));
            Typing typing =
                    typings.computeIfAbsent(List.of(key, stated.orElse("")), unused -> typingOf(values, stated));
            Field field = Field.of(key, typing.type());
            String prefix = PartitionNames.metadataPrefix(key);
            for (Map.Entry<String, String> entry : metadata.entrySet()) {
                if (typing.isRecorded()
                        && entry.getKey().startsWith(prefix)
                        && !disputedKeys.contains(entry.getKey())) {
                    field = field.withMetadata(entry.getKey().substring(prefix.length()), entry.getValue());
                }
            }
            fields.add(field);
        });
        return fields;
    }

    private static Typing typingOf(Set<String> values, Optional<String> stated) {
        Column texts = Column.of(Type.STRING, List.copyOf(values));
        Optional<Type> recorded = stated.flatMap(FolderColumns::parse).filter(type -> keepsSpelling(texts, type));
        return new Typing(recorded.orElseGet(() -> losslessType(texts)), recorded.isPresent());
    }

    private static Optional<Type> parse(String spelling) {
        try {
            return Optional.of(Type.parse(spelling));
        } catch (OptionException notOurs) {
            return Optional.empty();
        }
    }

    /** One file's value for a field, as a column of one row. */
    static Column valueOf(StoredFile file, Field field) {
        String text = pairsOf(file).getOrDefault(field.name(), NULL_VALUE);
        try {
            return text.equals(NULL_VALUE)
                    ? Column.nulls(field.type(), 1)
                    : Column.of(Type.STRING, List.of(text)).cast(field.type());
        } catch (DataException e) {
            throw e.at("folder column " + Messages.quote(field.name()));
        }
    }

    /** Puts a folder's value wherever a column of the same name, which some files have themselves, has none. */
    static Block fill(Block block, StoredFile file, String name) {
        Column own = block.column(name);
        if (own.nullCount() == 0) {
            return block;
        }
        Field field = block.schema().field(name);
        Column value = valueOf(file, field);
        ColumnBuilder filled = ColumnBuilder.of(own.type());
        for (int row = 0; row < own.size(); row++) {
            filled.addFrom(own.isNull(row) ? value : own, own.isNull(row) ? 0 : row);
        }
        return Columns.put(block, field, filled.build());
    }

    private static Map<String, String> pairsOf(StoredFile file) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String folder : file.folders()) {
            int equals = folder.indexOf('=');
            if (equals > 0
                    && pairs.put(decode(folder.substring(0, equals)), decode(folder.substring(equals + 1))) != null) {
                throw new DataException(file.name() + ": two of its folders give the column "
                        + Messages.quote(folder.substring(0, equals)) + "; read from a folder below the first");
            }
        }
        return pairs;
    }

    /** Decodes escapes that spell UTF-8. Any other percent sign, and a plus, is itself. */
    private static String decode(String text) {
        return ESCAPES.matcher(text).replaceAll(escapes -> {
            byte[] bytes = HexFormat.of().withPrefix("%").parseHex(escapes.group());
            boolean isText = Utf8.firstInvalid(bytes, 0, bytes.length) < 0;
            return Matcher.quoteReplacement(isText ? new String(bytes, UTF_8) : escapes.group());
        });
    }

    /** The first type in which every value is spelled as it was. */
    private static Type losslessType(Column texts) {
        for (Type type : List.of(Type.BOOLEAN, Type.INT64, Type.FLOAT64, Type.DATE)) {
            if (texts.size() > 0 && keepsSpelling(texts, type)) {
                return type;
            }
        }
        return Type.STRING;
    }

    private static boolean keepsSpelling(Column texts, Type type) {
        try {
            Column typed = texts.cast(type);
            // Python spells booleans with a capital, but true beside True is two values.
            return Stream.<UnaryOperator<String>>of(text -> text, FolderColumns::asPython)
                    .anyMatch(spell -> IntStream.range(0, texts.size())
                            .allMatch(row -> !typed.isNull(row)
                                    && spell.apply(typed.text(row)).equals(texts.text(row))));
        } catch (DataException | OptionException doesNotParse) {
            return false;
        }
    }

    private static String asPython(String text) {
        return text.equals("true") ? "True" : text.equals("false") ? "False" : text;
    }
}
