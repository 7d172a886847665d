package io.sluice.reader.zarr.internal.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.JsonNodes;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Strings as the numbers of their labels, from 1. Any other number is the empty string.
 *
 * @param width the bytes of NumPy's padded string; 0 for objects, which it lays out as {@code vlen-utf8} does
 */
record Categorize(NumberType stored, List<byte[]> labels, int width) implements ByteCodec {
    private static final Pattern TEXT = Pattern.compile("([<>]?)U([1-9]\\d{0,5})");

    static Optional<ByteCodec> of(JsonNode configuration) {
        String dtype = configuration.path("dtype").asText();
        Matcher text = TEXT.matcher(dtype);
        boolean isPadded = text.matches();
        if (!isPadded && !dtype.equals("|O")) {
            return Optional.empty();
        }
        Charset charset = isPadded ? Charset.forName(text.group(1).equals(">") ? "UTF-32BE" : "UTF-32LE") : UTF_8;
        int width = isPadded ? Integer.BYTES * Integer.parseInt(text.group(2)) : 0;
        List<byte[]> labels = JsonNodes.values(configuration.path("labels"))
                .map(label -> label.asText().getBytes(charset))
                .toList();
        return NumberType.parse(configuration.path("astype").asText("u1"))
                .map(stored -> new Categorize(stored, labels, width));
    }

    @Override
    public long encodedSize(long size) {
        return width == 0 ? UNKNOWN : size / width * stored.size();
    }

    @Override
    public byte[] undo(byte[] source, int size, Limits limits) {
        int count = Faults.countOf(source, stored.size());
        ByteSink target = new ByteSink(limits.checkCell((long) count * width, "a chunk"));
        if (width == 0) {
            target.putInt(count);
        }
        for (int i = 0; i < count; i++) {
            double code = stored.getDouble(source, i);
            byte[] label = code >= 1 && code <= labels.size() ? labels.get((int) code - 1) : new byte[0];
            if (width == 0) {
                limits.checkCell((long) target.size() + Integer.BYTES + label.length, "a chunk");
                target.putInt(label.length);
                target.put(label);
            } else {
                target.put(Arrays.copyOf(label, width));
            }
        }
        return target.toArray();
    }
}
