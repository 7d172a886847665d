package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_PNG;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;

import io.sluice.DataException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.global.avcodec;
import org.jspecify.annotations.Nullable;

/** The frames of a sequence of PNG, JPEG and TIFF images. Each stands alone, so only those in the range are decoded. */
final class ImageFrames<F> implements FrameSource<F> {
    private static final byte[] PNG_SIGNATURE = {(byte) 0x89, 'P', 'N', 'G'};
    private static final byte[] JPEG_SIGNATURE = {(byte) 0xFF, (byte) 0xD8};
    private static final byte[] TIFF_SIGNATURE = {'I', 'I', '*', 0};

    private final List<byte[]> images;
    private final Clock clock;
    private final TimeRange range;
    private final Resources resources;
    private final AVPacket packet;
    private final Converter<F> converter;
    private final Map<Integer, Decoder> decoderByCodec = new HashMap<>();
    private final TiffDecoder tiff;
    private int next;

    ImageFrames(List<byte[]> images, Clock clock, TimeRange range, Converter<F> converter, Resources resources) {
        range.checkReachedBy(images.size(), clock);
        this.images = images;
        this.clock = clock;
        this.range = range;
        this.resources = resources;
        packet = resources.own(av_packet_alloc(), avcodec::av_packet_free);
        this.converter = converter;
        tiff = new TiffDecoder(resources);
    }

    @Override
    public @Nullable F next() {
        while (next < images.size() && range.startsAfter(next, clock)) {
            next++;
        }
        if (next == images.size() || range.endsBy(next, clock)) {
            return null;
        }
        int index = next++;
        try {
            return decode(index);
        } catch (DataException e) {
            throw e.at("frame " + index);
        }
    }

    private F decode(int index) {
        byte[] image = images.get(index);
        if (startsWith(image, TIFF_SIGNATURE)) {
            return converter.convert(tiff.decode(image), clock.seconds(index));
        }
        Decoder decoder = decoderByCodec.computeIfAbsent(codecOf(image), codec -> Decoder.ofCodec(codec, resources));
        return converter.convert(decoder.decodeImage(packet, image), clock.seconds(index));
    }

    private static int codecOf(byte[] image) {
        if (startsWith(image, PNG_SIGNATURE)) {
            return AV_CODEC_ID_PNG;
        }
        if (startsWith(image, JPEG_SIGNATURE)) {
            return AV_CODEC_ID_MJPEG;
        }
        throw new DataException(
                "it is not a PNG, JPEG or TIFF image; frames must be such images, or all packets of H.264, H.265 or AV1");
    }

    private static boolean startsWith(byte[] bytes, byte[] start) {
        return bytes.length >= start.length && Arrays.equals(bytes, 0, start.length, start, 0, start.length);
    }
}
