package io.sluice.internal.data;

import static com.google.common.base.Preconditions.checkArgument;

import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.internal.base.OptionText;
import java.util.ArrayList;
import java.util.List;

/** Parses the value of {@code dtypes}. */
public final class FieldText {
    private FieldText() {}

    /** {@code name=type} pairs. A type may also be a kind of asset, which tags a column and keeps its type. */
    public static List<Field> parse(String text) {
        List<Field> fields = new ArrayList<>();
        for (String pair : OptionText.split(text, "<([", ">)]")) {
            int equals = pair.indexOf('=', pair.startsWith("\"") ? Math.max(0, pair.indexOf("\"=")) : 0);
            checkArgument(equals > 0, "expected name=type, such as zip=string");
            String name = OptionText.unquote(pair.substring(0, equals).strip());
            String type = pair.substring(equals + 1).strip();
            boolean isAsset = List.of("file", "image", "audio", "video", "pdf").contains(type);
            fields.add(
                    isAsset
                            ? Field.of(name, Type.NULL).withMetadata(Field.ASSET, type)
                            : Field.of(name, Type.parse(type)));
        }
        return List.copyOf(fields);
    }
}
