package io.sluice.reader.zarr.internal.codec;

import com.fasterxml.jackson.databind.JsonNode;
import io.sluice.reader.zarr.internal.codec.Checksum.Algorithm;
import io.sluice.support.codec.Codec;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** Finds a codec by its id in version 2, or its name in version 3. */
public final class Codecs {
    private static final String IMAGECODECS = "imagecodecs_";

    /** Those whose chunk is a picture's file, which other programs open. */
    private static final Pattern PICTURES = Pattern.compile(IMAGECODECS
            + "(apng|avif|bmp|exr|gif|heif|htj2k|jpeg|jpeg2k|jpegls|jpegxl|jpegxr|jpegxs|ljpeg|qoi|tiff|webp)");

    private Codecs() {}

    /** A name without the prefix that version 3 gives to the codecs of numcodecs. */
    public static String idOf(String name) {
        return name.replaceFirst("^numcodecs\\.", "");
    }

    /** Whether it makes a whole picture's file of a chunk. JPEG may keep its tables apart. */
    public static boolean makesPicture(String id, JsonNode configuration) {
        return PICTURES.matcher(id).matches()
                && !configuration.hasNonNull("tables")
                && !configuration.hasNonNull("header");
    }

    /**
     * Empty if it cannot be undone.
     *
     * @param dataType the array's, which a filter takes where it names none
     */
    public static Optional<ByteCodec> find(String id, JsonNode configuration, String dataType) {
        String decoded = configuration.path("dtype").asText(dataType);
        String stored = configuration.path("astype").asText(decoded);
        return switch (id) {
            case "blosc", IMAGECODECS + "blosc" -> Optional.of(new Compressor(Codec.BLOSC));
            case "gzip" -> Optional.of(new Compressor(Codec.GZIP));
            case "lz4" -> Optional.of(new Compressor(Codec.LZ4_BLOCK));
            case "zlib", IMAGECODECS + "zlib", IMAGECODECS + "zlibng" -> Optional.of(new Compressor(Codec.ZLIB));
            case "zstd", IMAGECODECS + "zstd" -> Optional.of(new Compressor(Codec.ZSTD));
            case IMAGECODECS + "brotli" -> Optional.of(new Compressor(Codec.BROTLI));
            case "bz2", IMAGECODECS + "bz2" -> Optional.of(new StreamCompressor.Bzip2());
            case "lzma", IMAGECODECS + "lzma" -> Lzma.of(configuration);
            case IMAGECODECS + "png", IMAGECODECS + "spng" -> Optional.of(new Png());
            case "adler32" -> checksum(Algorithm.ADLER32, configuration, "start");
            case "crc32" -> checksum(Algorithm.CRC32, configuration, "start");
            case "crc32c" -> checksum(Algorithm.CRC32C, configuration, "end");
            case "fletcher32" -> Optional.of(new Checksum(Algorithm.FLETCHER32, false, 0));
            case "jenkins_lookup3" ->
                configuration.hasNonNull("prefix")
                        ? Optional.empty()
                        : Optional.of(new Checksum(Algorithm.JENKINS_LOOKUP3, false, (int)
                                configuration.path("initval").asLong()));
            case "shuffle" ->
                Optional.of(new Shuffle(configuration.path("elementsize").asInt(Integer.BYTES)));
            case "packbits" -> Optional.of(new PackBits());
            case "categorize" -> Categorize.of(configuration);
            case "delta" -> filter(stored, decoded, NumberFilter.Delta::new);
            case "quantize" -> filter(stored, decoded, NumberFilter.Cast::new);
            case "astype" ->
                filter(
                        configuration.path("encode_dtype").asText(),
                        configuration.path("decode_dtype").asText(dataType),
                        NumberFilter.Cast::new);
            case "fixedscaleoffset" -> fixedScaleOffset(stored, decoded, configuration);
            default -> Optional.empty();
        };
    }

    private static Optional<ByteCodec> checksum(Algorithm algorithm, JsonNode configuration, String usualLocation) {
        return Optional.of(new Checksum(
                algorithm, configuration.path("location").asText(usualLocation).equals("start"), 0));
    }

    private static Optional<ByteCodec> fixedScaleOffset(String stored, String decoded, JsonNode configuration) {
        JsonNode scale = configuration.path("scale");
        JsonNode offset = configuration.path("offset");
        return scale.isNumber() && offset.isNumber()
                ? filter(
                        stored,
                        decoded,
                        (from, to) -> new NumberFilter.FixedScaleOffset(from, to, scale.asDouble(), offset.asDouble()))
                : Optional.empty();
    }

    private static Optional<ByteCodec> filter(
            String stored, String decoded, BiFunction<NumberType, NumberType, ByteCodec> between) {
        return NumberType.parse(stored)
                .flatMap(from -> NumberType.parse(decoded).map(to -> between.apply(from, to)));
    }
}
