package io.sluice.video.ffmpeg.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_BMP;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_PGM;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_PNG;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_PPM;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_TIFF;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_WEBP;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;

import io.sluice.DataException;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.PictureDecoder;
import io.sluice.video.ffmpeg.Pixels;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.global.avcodec;

/** Decodes images, whose formats their first bytes tell. */
public final class ImageDecoder implements PictureDecoder {
    private final Resources resources = new Resources();
    private final Map<Integer, Decoder> decoderByCodec = new HashMap<>();
    private final AVPacket packet;
    private final NativePicture picture;

    public ImageDecoder() {
        Ffmpeg.load();
        packet = resources.own(av_packet_alloc(), avcodec::av_packet_free);
        picture = new NativePicture(resources);
    }

    @Override
    public void add(byte[] image, Consumer<Picture> pictures) {
        int codec = codecOf(image);
        Pixels deep = codec == AV_CODEC_ID_TIFF ? TiffDecoder.deepPixelsOf(image) : null;
        if (deep != null) {
            pictures.accept(deep);
            return;
        }
        Decoder decoder = decoderByCodec.computeIfAbsent(codec, id -> Decoder.ofCodec(id, resources));
        pictures.accept(picture.of(decoder.decodeImage(packet, image)));
    }

    private static int codecOf(byte[] image) {
        return switch (new String(image, 0, Math.min(2, image.length), ISO_8859_1)) {
            case "\u0089P" -> AV_CODEC_ID_PNG;
            case "\u00FF\u00D8" -> AV_CODEC_ID_MJPEG;
            case "II", "MM" -> AV_CODEC_ID_TIFF;
            case "RI" -> AV_CODEC_ID_WEBP;
            case "BM" -> AV_CODEC_ID_BMP;
            case "P5" -> AV_CODEC_ID_PGM;
            case "P6" -> AV_CODEC_ID_PPM;
            default ->
                throw new DataException("it is not a PNG, JPEG, TIFF, WebP, BMP or Netpbm image;"
                        + " frames must be such images, or all packets of H.264, H.265 or AV1");
        };
    }

    @Override
    public void close() {
        resources.close();
    }
}
