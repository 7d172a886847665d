package io.sluice.episodes;

import io.sluice.Experimental;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A video codec whose packets can lie end to end: H.264 and H.265 in the byte stream format of their Annex B, and AV1
 * in its low-overhead format. This finds the pictures in packets, and decodes none.
 */
@Experimental
public enum PacketCodec {
    H264,
    H265,
    AV1;

    private static final int START_CODE_BYTES = 3;
    private static final int H265_VIDEO_PARAMETERS = 0x40;
    private static final int AV1_DELIMITER = 0x12;
    private static final int AV1_SEQUENCE_HEADER = 0x0A;

    /** What a NAL unit or an OBU is to the picture before it. */
    private enum Role {
        CONTINUES,
        LEADS_TO_NEXT,
        STARTS_NEXT
    }

    /** The codec of a sequence of frames; none if they are images, or packets of another codec. */
    public static Optional<PacketCodec> of(List<byte[]> frames) {
        byte[] first = frames.isEmpty() ? new byte[0] : frames.get(0);
        if (first.length > 2 && (first[0] == AV1_SEQUENCE_HEADER || (first[0] == AV1_DELIMITER && first[1] == 0))) {
            return Optional.of(AV1);
        }
        if (!hasStartCode(first, 0) && !(hasStartCode(first, 1) && first[0] == 0)) {
            return Optional.empty();
        }
        // H.264's slices and sequence parameters have odd headers, and no unit of H.265's base layer does.
        for (byte[] frame : frames) {
            for (int at = nextStartCode(frame, 0); at < frame.length; at = nextStartCode(frame, at + 1)) {
                int header = frame[at + START_CODE_BYTES];
                if (header % 2 != 0 || header == H265_VIDEO_PARAMETERS) {
                    return Optional.of(header == H265_VIDEO_PARAMETERS ? H265 : H264);
                }
            }
        }
        return Optional.of(H265);
    }

    /** Where the bytes of each picture that is shown end. What follows the last, such as parameters, is the next one's. */
    public int[] pictureEnds(byte[] packets) {
        IntStream.Builder ends = IntStream.builder();
        boolean isInPicture = false;
        int at = this == AV1 ? 0 : nextStartCode(packets, 0);
        for (; at < packets.length; at = this == AV1 ? obuEnd(packets, at) : nextStartCode(packets, at + 1)) {
            Role role = roleAt(packets, at);
            if (role != Role.CONTINUES) {
                if (isInPicture) {
                    ends.add(at);
                }
                isInPicture = role == Role.STARTS_NEXT;
            }
        }
        return (isInPicture ? ends.add(packets.length) : ends).build().toArray();
    }

    private Role roleAt(byte[] bytes, int at) {
        return switch (this) {
            case H264 -> h264Role(byteAt(bytes, at + 3) & 0x1F, byteAt(bytes, at + 4) >= 0x80);
            case H265 -> h265Role(byteAt(bytes, at + 3) >> 1, byteAt(bytes, at + 5) >= 0x80);
            case AV1 -> av1Role(byteAt(bytes, at) >> 3, byteAt(bytes, obuPayload(bytes, at)));
        };
    }

    /** H.264, 7.4.1.2.3. */
    private static Role h264Role(int type, boolean isFirstSlice) {
        return switch (type) {
            case 1, 5 -> isFirstSlice ? Role.STARTS_NEXT : Role.CONTINUES;
            case 6, 7, 8, 9 -> Role.LEADS_TO_NEXT;
            default -> Role.CONTINUES;
        };
    }

    /** H.265, 7.4.2.4.4. */
    private static Role h265Role(int type, boolean isFirstSlice) {
        return switch (type) {
            case 32, 33, 34, 35, 39 -> Role.LEADS_TO_NEXT;
            default -> type < 32 && isFirstSlice ? Role.STARTS_NEXT : Role.CONTINUES;
        };
    }

    /** AV1, 5.9.2: a frame's header starts with show_existing_frame, two bits of its type, and show_frame. */
    private static Role av1Role(int type, int firstByte) {
        return switch (type) {
            case 3, 6 -> (firstByte & 0b1001_0000) != 0 ? Role.STARTS_NEXT : Role.LEADS_TO_NEXT;
            case 1, 2 -> Role.LEADS_TO_NEXT;
            default -> Role.CONTINUES;
        };
    }

    private static boolean hasStartCode(byte[] bytes, int at) {
        return at + START_CODE_BYTES < bytes.length && bytes[at + 2] == 1 && bytes[at + 1] == 0 && bytes[at] == 0;
    }

    private static int nextStartCode(byte[] bytes, int from) {
        int at = from;
        while (at + START_CODE_BYTES < bytes.length && !hasStartCode(bytes, at)) {
            at += (bytes[at + 2] & 0xFE) == 0 ? 1 : START_CODE_BYTES;
        }
        return at + START_CODE_BYTES < bytes.length ? at : bytes.length;
    }

    private static int obuSizeField(byte[] bytes, int at) {
        return at + ((bytes[at] & 0b100) == 0 ? 1 : 2);
    }

    private static boolean obuHasSize(byte[] bytes, int at) {
        return (bytes[at] & 0b10) != 0;
    }

    private static int obuPayload(byte[] bytes, int at) {
        int next = obuSizeField(bytes, at);
        for (boolean goesOn = obuHasSize(bytes, at); goesOn; next++) {
            goesOn = byteAt(bytes, next) >= 0x80;
        }
        return next;
    }

    /** A size that is too large is left for a decoder to report. */
    private static int obuEnd(byte[] bytes, int at) {
        int payload = obuPayload(bytes, at);
        long size = obuHasSize(bytes, at) ? 0 : bytes.length;
        for (int digit = payload - 1; digit >= obuSizeField(bytes, at); digit--) {
            size = Math.min(bytes.length, (size << 7) | (byteAt(bytes, digit) & 0x7F));
        }
        return (int) Math.min(bytes.length, payload + size);
    }

    private static int byteAt(byte[] bytes, int at) {
        return at < bytes.length ? Byte.toUnsignedInt(bytes[at]) : 0;
    }
}
