package io.sluice.reader.zarr.internal.array;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.data.Type;
import io.sluice.reader.zarr.internal.codec.ByteCodec;
import io.sluice.reader.zarr.internal.codec.Codecs;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The filters and compressors of an array, in the order that they were applied. One that is unknown fails only a read. */
final class CodecChain implements Serializable {
    private static final long serialVersionUID = 1;

    private final String dataType;
    private final List<ByteCodec> codecs = new ArrayList<>();
    private @Nullable VariableBytes variable;
    private @Nullable String picture;
    private @Nullable String unsupported;

    CodecChain(String dataType) {
        this.dataType = dataType;
    }

    void add(String name, JsonNode configuration) {
        String id = Codecs.idOf(name);
        boolean isFirst = isEmpty();
        if (id.equals("bitround")) {
            // It only zeroes bits, so nothing is left to undo.
            return;
        }
        if (isFirst && (id.equals("vlen-utf8") || id.equals("vlen-bytes"))) {
            variable = new VariableBytes(id.equals("vlen-utf8") ? Type.STRING : Type.BINARY);
        } else if (isFirst && Codecs.makesPicture(id, configuration)) {
            picture = name;
        } else {
            if (isFirst && dataType.equals("|O")) {
                // Of the other codecs of objects only categorize is read, but every array has a type.
                variable = new VariableBytes(id.equals("categorize") ? Type.STRING : Type.BINARY);
            }
            Codecs.find(id, configuration, dataType).ifPresentOrElse(codecs::add, () -> refuse(name));
        }
    }

    boolean isEmpty() {
        return codecs.isEmpty() && variable == null && picture == null;
    }

    /** Names the first thing that cannot be undone. */
    void refuse(String what) {
        unsupported = requireNonNullElse(unsupported, what);
    }

    /** Those that are undone. */
    List<ByteCodec> codecs() {
        return codecs;
    }

    @Nullable
    VariableBytes variable() {
        return variable;
    }

    /** The codec, before all of those, that made a picture's file of each chunk. */
    Optional<String> picture() {
        return Optional.ofNullable(picture);
    }

    Optional<String> unsupported() {
        return Optional.ofNullable(unsupported);
    }
}
