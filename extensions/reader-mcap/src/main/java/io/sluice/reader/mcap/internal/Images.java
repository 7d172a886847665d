package io.sluice.reader.mcap.internal;

import com.google.common.base.CharMatcher;
import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.data.Row;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.image.CompressedDepth;
import io.sluice.reader.mcap.internal.image.RawImage;
import io.sluice.reader.mcap.internal.sync.Nested;
import io.sluice.spi.Messages;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns messages into the frames of a video value. */
final class Images {
    private static final Pattern CODEC = Pattern.compile("(?i)\\b(h\\.?26[456]|avc|hevc|vp[89]|av1)\\b");
    private static final List<String> MEMBERS =
            List.of("data", "encoding", "width", "height", "step", "is_bigendian", "format");

    private Images() {}

    /** The paths that the frames of a source are made from. */
    static List<List<String>> pathsOf(Leaf leaf) {
        return leaf.type().kind() != Kind.STRUCT
                ? List.of(leaf.path())
                : MEMBERS.stream()
                        .filter(name -> Nested.indexOf(leaf.type(), name) >= 0)
                        .map(name -> Nested.join(leaf.path(), List.of(name)))
                        .toList();
    }

    /** The path to the {@code format} of a source's messages, whether they or their bytes were named. */
    static Optional<List<String>> formatOf(Leaf leaf, Type message) {
        boolean isWhole = leaf.type().kind() == Kind.STRUCT || leaf.path().isEmpty();
        List<String> image =
                isWhole ? leaf.path() : leaf.path().subList(0, leaf.path().size() - 1);
        return Nested.indexOf(Nested.at(message, image), "format") < 0
                ? Optional.empty()
                : Optional.of(Nested.join(image, List.of("format")));
    }

    static boolean namesVideoCodec(Column formats) {
        return IntStream.range(0, formats.size())
                .anyMatch(row ->
                        !formats.isNull(row) && CODEC.matcher(formats.text(row)).find());
    }

    static void check(Leaf leaf) {
        Type type = leaf.type();
        Schema members = Schema.of(type.kind() == Kind.STRUCT ? type.fields() : List.of());
        Kind data = members.indexOf("data") >= 0 ? members.field("data").type().kind() : type.kind();
        if (data != Kind.BINARY && data != Kind.STRING && type.kind() != Kind.NULL) {
            throw new DataException("the video source " + Messages.quote(leaf.name()) + " is " + type
                    + "; name an image message, its bytes, or base64 text");
        }
    }

    static byte[] frameOf(Column images, int row) {
        if (!(images instanceof StructColumn structs)) {
            return bytesOf(images.get(row));
        }
        Row image = new Block(Schema.of(structs.type().fields()), structs.size(), structs.children()).row(row);
        byte[] data = bytesOf(image.get("data"));
        if (image.schema().names().containsAll(List.of("encoding", "width", "height"))) {
            return rawImage(image, data).encode();
        }
        String format = has(image, "format") ? String.valueOf(image.get("format")) : "";
        return CompressedDepth.isNamedBy(format) ? CompressedDepth.encode(format, data) : data;
    }

    /** A packet starts with an Annex B start code or AV1's temporal delimiter, which no image format does. */
    static boolean isPacket(byte[] frame) {
        return frame.length > 4
                && frame[1] == 0
                && (frame[0] == 0x12 || (frame[0] == 0 && (frame[2] == 1 || (frame[2] == 0 && frame[3] == 1))));
    }

    private static byte[] bytesOf(@Nullable Object data) {
        if (data instanceof byte[] bytes) {
            return bytes;
        }
        if (data == null) {
            throw new DataException("an image has no data; name its topic in fields instead");
        }
        try {
            return Base64.getDecoder()
                    .decode(CharMatcher.whitespace().removeFrom(data.toString().replaceFirst("^data:[^,]*,", "")));
        } catch (IllegalArgumentException e) {
            throw new DataException("an image's text is not base64; name its topic in fields instead", e);
        }
    }

    private static RawImage rawImage(Row image, byte[] data) {
        return new RawImage(
                String.valueOf(image.get("encoding")),
                image.getInt("width"),
                image.getInt("height"),
                has(image, "step") ? image.getLong("step") : 0,
                has(image, "is_bigendian") && List.of("1", "true").contains(String.valueOf(image.get("is_bigendian"))),
                data);
    }

    private static boolean has(Row image, String name) {
        return image.schema().indexOf(name) >= 0 && !image.isNull(name);
    }
}
