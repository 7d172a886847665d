package io.sluice.writer.rerun.internal.table;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import io.sluice.data.Bits;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.writer.rerun.internal.chunk.Cells;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Pixels that are not encoded: a ROS {@code Image}, or lists of rows of samples. */
final class RawImages {
    private static final Type FORMAT = Type.struct(
            Field.of("width", Type.UINT32).withNullable(false),
            Field.of("height", Type.UINT32).withNullable(false),
            Field.of("pixel_format", Type.UINT8),
            Field.of("color_model", Type.UINT8),
            Field.of("channel_datatype", Type.UINT8));

    /** Rerun numbers its colour models from 1 in this order. */
    private static final List<String> COLOR_MODELS = List.of("mono", "rgb", "rgba", "bgr", "bgra");

    private static final Map<Type, Integer> CHANNEL_DATATYPES = Map.of(
            Type.UINT8,
            6,
            Type.INT8,
            7,
            Type.UINT16,
            8,
            Type.INT16,
            9,
            Type.INT32,
            11,
            Type.FLOAT32,
            34,
            Type.FLOAT64,
            35);
    private static final Map<String, Type> OPENCV_SAMPLES = Map.of(
            "8U",
            Type.UINT8,
            "8S",
            Type.INT8,
            "16U",
            Type.UINT16,
            "16S",
            Type.INT16,
            "32S",
            Type.INT32,
            "32F",
            Type.FLOAT32,
            "64F",
            Type.FLOAT64);
    private static final Pattern NAMED = Pattern.compile("(mono|rgba?|bgra?|bayer_[rgb]{4})(8|16)");
    private static final Pattern OPENCV = Pattern.compile("([0-9]+[USF])C([134])");

    // PixelFormat
    private static final int NV12 = 26;
    private static final int YUY2 = 27;

    /** A smaller array is more likely a matrix. */
    private static final int LEAST_SIDE = 8;

    /**
     * How samples are laid out.
     *
     * @param pixelFormat 0 unless the chroma is subsampled
     * @param swaps whether each two bytes are the other way round than Rerun's
     */
    private record Layout(String model, Type sample, int pixelFormat, boolean swaps) {
        static Layout of(String model, Type sample) {
            return new Layout(model, sample, 0, false);
        }

        static Optional<Layout> named(String encoding) {
            Matcher named = NAMED.matcher(encoding);
            Matcher openCv = OPENCV.matcher(encoding);
            if (named.matches()) {
                // A Bayer mosaic is shown as grey.
                return Optional.of(of(
                        encoding.startsWith("bayer") ? "mono" : named.group(1),
                        named.group(2).equals("8") ? Type.UINT8 : Type.UINT16));
            } else if (openCv.matches()) {
                String model =
                        openCv.group(2).equals("1") ? "mono" : openCv.group(2).equals("3") ? "bgr" : "bgra";
                return Optional.ofNullable(OPENCV_SAMPLES.get(openCv.group(1))).map(sample -> of(model, sample));
            }
            return switch (encoding) {
                case "yuv422_yuy2", "yuyv" -> Optional.of(new Layout("mono", Type.UINT16, YUY2, false));
                case "yuv422", "uyvy" -> Optional.of(new Layout("mono", Type.UINT16, YUY2, true));
                case "nv12" -> Optional.of(new Layout("mono", Type.UINT8, NV12, false));
                default -> Optional.empty();
            };
        }

        int pixelBytes() {
            return sample.byteWidth() * (model.equals("mono") ? 1 : model.length());
        }

        Map<String, Object> format(long width, long height) {
            return pixelFormat != 0
                    ? Map.of("width", width, "height", height, "pixel_format", pixelFormat)
                    : Map.of(
                            "width",
                            width,
                            "height",
                            height,
                            "color_model",
                            1 + COLOR_MODELS.indexOf(model),
                            "channel_datatype",
                            requireNonNull(CHANNEL_DATATYPES.get(sample)));
        }
    }

    private RawImages() {}

    /** Shows the images of the encodings that the viewer has, and returns the bytes of all that it had to repack or leave. */
    static BytesColumn showMessages(EntityPath entity, Message message, Times times, Log log) {
        BytesColumn data = (BytesColumn) message.get("data");
        List<String> encodings = message.texts("encoding");
        long[] widths = message.counts("width");
        long[] heights = message.counts("height");
        long[] steps = message.counts("step");
        long[] bigEndian = message.counts("is_bigendian");
        BitSet unchanged = new BitSet();
        for (int row = 0; row < data.size(); row++) {
            Layout layout = Layout.named(encodings.get(row)).orElse(null);
            int size = data.isNull(row) ? 0 : data.end(row) - data.start(row);
            if (layout == null
                    || widths[row] <= 0
                    || heights[row] <= 0
                    || widths[row] > size
                    || heights[row] > size
                    || steps[row] > size) {
                continue;
            }
            long lineBytes = widths[row] * layout.pixelBytes();
            long lines = layout.pixelFormat() == NV12 ? heights[row] * 3 / 2 : heights[row];
            long step = Math.max(steps[row], lineBytes);
            if (step > size || (lines - 1) * step + lineBytes > size) {
                continue;
            }
            byte[] pixels = new byte[(int) (lines * lineBytes)];
            for (int line = 0; line < lines; line++) {
                System.arraycopy(
                        data.data(), (int) (data.start(row) + line * step), pixels, (int) (line * lineBytes), (int)
                                lineBytes);
            }
            int width = layout.sample().byteWidth();
            boolean swaps = layout.pixelFormat() == 0 ? bigEndian[row] != 0 && width > 1 : layout.swaps();
            for (int at = 0; swaps && at < pixels.length; at += width) {
                Bytes.reverse(pixels, at, at + width);
            }
            unchanged.set(row, !swaps && pixels.length == size);
            String archetype = encodings.get(row).matches("(16U|32F|64F)C1") ? "DepthImage" : "Image";
            log.put(
                    new ChunkBuilder(entity)
                            .single(
                                    archetype + ":buffer",
                                    new FlatBytesColumn(Type.BINARY, 1, null, new int[] {0, pixels.length}, pixels))
                            .value(archetype + ":format", FORMAT, layout.format(widths[row], heights[row])),
                    times.slice(row, row + 1));
        }
        return Pictures.without(data, Bits.of(data.size(), unchanged::get));
    }

    /** Whether a type is height, width and perhaps channels of 8 or 16 bits. */
    static boolean takes(Type type) {
        return layoutOf(type).isPresent();
    }

    private static Optional<Layout> layoutOf(Type type) {
        Type pixel = type;
        for (int side = 0; side < 2; side++) {
            if (pixel.kind() != Kind.FIXED_LIST || pixel.length() < LEAST_SIDE) {
                return Optional.empty();
            }
            pixel = pixel.element().type();
        }
        boolean hasChannels = pixel.kind() == Kind.FIXED_LIST;
        Type sample = hasChannels ? pixel.element().type() : pixel;
        return Optional.ofNullable(Map.of(1, "mono", 3, "rgb", 4, "rgba").get(hasChannels ? pixel.length() : 1))
                .filter(model -> sample.equals(Type.UINT8) || sample.equals(Type.UINT16))
                .map(model -> Layout.of(model, sample));
    }

    static void showPixels(EntityPath entity, ListColumn images, Times times, Log log) {
        if (Cells.hasNullInside(images)) {
            log.putPlain(entity, images, times);
            return;
        }
        Column samples = images;
        while (samples instanceof ListColumn lists) {
            samples = Cells.elementsOf(lists);
        }
        FixedColumn bytes = (FixedColumn) samples;
        int each = bytes.size() / images.size() * bytes.type().byteWidth();
        int[] offsets = new int[images.size() + 1];
        Arrays.setAll(offsets, row -> bytes.start(0) + row * each);
        Type type = images.type();
        Object format =
                layoutOf(type).orElseThrow().format(type.element().type().length(), type.length());
        log.put(
                new ChunkBuilder(entity)
                        .single(
                                "Image:buffer",
                                new FlatBytesColumn(Type.BINARY, images.size(), null, offsets, bytes.data()))
                        .single("Image:format", Column.repeat(FORMAT, format, images.size())),
                times);
    }
}
