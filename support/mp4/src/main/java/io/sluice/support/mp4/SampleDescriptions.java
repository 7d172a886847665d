package io.sluice.support.mp4;

import io.sluice.spi.Messages;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the size and codec in an {@code stsd} box (8.5.2, 12.1.3). Codecs have the names that ffprobe gives them.
 *
 * <p>See <a href="https://www.iso.org/standard/83102.html">ISO/IEC 14496-12, 8.5.2, Sample description box</a>.
 */
final class SampleDescriptions {
    private static final int BYTES_BEFORE_ENTRIES = 8;
    private static final int BYTES_BEFORE_WIDTH = 24;
    private static final int VISUAL_ENTRY_BYTES = 78;
    private static final int STREAM_DESCRIPTOR = 3;
    private static final int DECODER_DESCRIPTOR = 4;

    private SampleDescriptions() {}

    static Probe.Coding read(Box descriptions, List<String> warnings) throws IOException {
        Box entries = descriptions.skipping(BYTES_BEFORE_ENTRIES);
        Box first = entries.first();
        if (first == null) {
            throw descriptions.corrupt("is empty");
        }
        Probe.Coding common = codingOf(first, warnings);
        for (Box entry = entries.after(first); entry != null; entry = entries.after(entry)) {
            Probe.Coding other = codingOf(entry, warnings);
            if (!other.equals(common)) {
                warnings.add("its size or codec changes along the way, and what changes is null");
                common = new Probe.Coding(
                        Objects.equals(common.width(), other.width()) ? common.width() : null,
                        Objects.equals(common.height(), other.height()) ? common.height() : null,
                        Objects.equals(common.codec(), other.codec()) ? common.codec() : null);
            }
        }
        return common;
    }

    private static Probe.Coding codingOf(Box entry, List<String> warnings) throws IOException {
        Fields fields = entry.firstFields(VISUAL_ENTRY_BYTES);
        fields.skip(BYTES_BEFORE_WIDTH);
        int width = fields.uint16();
        int height = fields.uint16();
        String codec = codecOf(entry);
        if (codec == null) {
            warnings.add("its codec " + Messages.quote(entry.type()) + " is not known, so codec is null");
        }
        return new Probe.Coding(width == 0 ? null : width, height == 0 ? null : height, codec);
    }

    private static @Nullable String codecOf(Box entry) throws IOException {
        return switch (entry.type()) {
            case "avc1", "avc2", "avc3", "avc4" -> "h264";
            case "hvc1", "hev1", "dvh1", "dvhe" -> "hevc";
            case "vvc1", "vvi1" -> "vvc";
            case "av01" -> "av1";
            case "vp08" -> "vp8";
            case "vp09" -> "vp9";
            case "s263", "h263" -> "h263";
            case "jpeg", "mjpa" -> "mjpeg";
            case "png " -> "png";
            case "apco", "apcs", "apcn", "apch", "ap4h", "ap4x" -> "prores";
            case "mp4v" -> codecOfStream(entry.skipping(VISUAL_ENTRY_BYTES).find("esds"));
            default -> null;
        };
    }

    /** Several codecs share {@code mp4v}. The object type of ISO/IEC 14496-1 tells them apart. */
    private static @Nullable String codecOfStream(@Nullable Box stream) throws IOException {
        if (stream == null) {
            return null;
        }
        Fields fields = stream.fields().versioned();
        if (enterDescriptor(fields) != STREAM_DESCRIPTOR) {
            return null;
        }
        fields.skip(Short.BYTES);
        boolean hasOptionalFields = (fields.uint8() & 0xE0) != 0;
        if (hasOptionalFields || enterDescriptor(fields) != DECODER_DESCRIPTOR) {
            return null;
        }
        return switch (fields.uint8()) {
            case 0x20 -> "mpeg4";
            case 0x60, 0x61, 0x62, 0x63, 0x64, 0x65 -> "mpeg2video";
            case 0x6A -> "mpeg1video";
            case 0x6C -> "mjpeg";
            case 0x6D -> "png";
            default -> null;
        };
    }

    /** Returns the tag, and passes the length, whose bytes but the last have their top bit set. */
    private static int enterDescriptor(Fields fields) {
        int tag = fields.uint8();
        int lengthByte;
        do {
            lengthByte = fields.uint8();
        } while (lengthByte >= 0x80);
        return tag;
    }
}
