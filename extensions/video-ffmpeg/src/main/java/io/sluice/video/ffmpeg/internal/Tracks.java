package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_AV1;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_H264;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_HEVC;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MPEG4;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_VP9;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_get_name;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.av_get_pix_fmt_name;

import io.sluice.video.ffmpeg.Track;
import java.util.Arrays;
import java.util.Base64;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.javacpp.BytePointer;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link Track} needs from frames and from codecs' headers. */
final class Tracks {
    private static final int AV1_CONFIGURATION_BYTES = 4;
    private static final int AV1_SEQUENCE_HEADER = 1;
    private static final int AVC_LENGTH_SIZE_AT = 4;
    private static final int HEVC_LENGTH_SIZE_AT = 21;
    private static final int AVC_IDR = 5;
    private static final int HEVC_IDR_WITH_LEADING = 19;
    private static final int HEVC_IDR = 20;

    private Tracks() {}

    static byte[] bytesOf(@Nullable BytePointer data, int size) {
        byte[] bytes = new byte[size];
        if (data != null) {
            data.get(bytes);
        }
        return bytes;
    }

    static Track.Colours coloursOf(AVFrame frame) {
        return new Track.Colours(
                frame.colorspace(),
                frame.color_primaries(),
                frame.color_trc(),
                frame.color_range() == AVCOL_RANGE_JPEG);
    }

    static Track of(int codecId, byte[] header, AVFrame first) {
        // An encoder gives AV1's sequence header bare. A container puts a summary before it, whose first bit is set.
        boolean hasSummary = codecId == AV_CODEC_ID_AV1 && header.length > AV1_CONFIGURATION_BYTES && header[0] < 0;
        return new Track(
                avcodec_get_name(codecId).getString(),
                av_get_pix_fmt_name(first.format()).getString(),
                first.width(),
                first.height(),
                coloursOf(first),
                Base64.getEncoder()
                        .encodeToString(
                                Arrays.copyOfRange(header, hasSummary ? AV1_CONFIGURATION_BYTES : 0, header.length)));
    }

    /** From the first packet of an encoder, whose units all state their sizes (AV1, 5.3). */
    static byte[] av1SequenceHeader(byte[] packet) {
        for (int start = 0; ; ) {
            int end = start + 1;
            int size = 0;
            for (int shift = 0; shift == 0 || packet[end - 1] < 0; shift += 7) {
                size |= (packet[end++] & 0x7F) << shift;
            }
            if (packet[start] >> 3 == AV1_SEQUENCE_HEADER) {
                return Arrays.copyOfRange(packet, start, end + size);
            }
            start = end + size;
        }
    }

    /** Whether MP4 holds a codec's packets as they are. */
    static boolean fitsMp4(int codecId, byte[] header) {
        return switch (codecId) {
            case AV_CODEC_ID_VP9 -> true;
            case AV_CODEC_ID_AV1, AV_CODEC_ID_MPEG4 -> header.length > 0;
            case AV_CODEC_ID_H264 -> header.length > AVC_LENGTH_SIZE_AT && header[0] == 1;
            case AV_CODEC_ID_HEVC -> header.length > HEVC_LENGTH_SIZE_AT && header[0] == 1;
            default -> false;
        };
    }

    /**
     * Whether a key frame of a codec that {@link #fitsMp4} starts its stream anew. Those of an open GOP go on counting
     * pictures (ISO/IEC 14496-15 has the framing).
     */
    static boolean startsAnew(int codecId, byte[] header, byte[] keyFrame) {
        if (codecId != AV_CODEC_ID_H264 && codecId != AV_CODEC_ID_HEVC) {
            return true;
        }
        boolean isAvc = codecId == AV_CODEC_ID_H264;
        int lengthBytes = 1 + (header[isAvc ? AVC_LENGTH_SIZE_AT : HEVC_LENGTH_SIZE_AT] & 0b11);
        for (long at = 0; at + lengthBytes < keyFrame.length; ) {
            long length = 0;
            for (int digit = 0; digit < lengthBytes; digit++) {
                length = (length << Byte.SIZE) | Byte.toUnsignedInt(keyFrame[(int) at++]);
            }
            int type = isAvc ? keyFrame[(int) at] & 0x1F : (keyFrame[(int) at] >> 1) & 0x3F;
            if (isAvc ? type == AVC_IDR : (type == HEVC_IDR || type == HEVC_IDR_WITH_LEADING)) {
                return true;
            }
            at += length;
        }
        return false;
    }
}
