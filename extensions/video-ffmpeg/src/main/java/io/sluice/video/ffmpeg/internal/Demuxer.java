package io.sluice.video.ffmpeg.internal;

import static org.bytedeco.ffmpeg.avformat.AVFormatContext.AVFMT_FLAG_CUSTOM_IO;
import static org.bytedeco.ffmpeg.avformat.AVFormatContext.AVFMT_FLAG_NOFILLIN;
import static org.bytedeco.ffmpeg.avformat.AVFormatContext.AVFMT_FLAG_NOPARSE;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_ALL;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_BACKWARD;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_ATTACHED_PIC;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.av_seek_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entries_count;
import static org.bytedeco.ffmpeg.global.avformat.avformat_index_get_entry;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_AUDIO;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.av_opt_set;

import io.sluice.DataException;
import java.util.stream.IntStream;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.AVIndexEntry;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.global.avformat;

/** Reads the packets of a container's first video stream, with the times that the container gives them. */
final class Demuxer {
    /** Playlists and the like are left out, since they name other files. */
    private static final String CONTAINERS = "mov,matroska,avi";

    private final StoredFile file;
    private final AVFormatContext format;
    private final AVStream stream;

    Demuxer(StoredFile file, Resources resources) {
        this.file = file;
        AVIOContext bytes = file.newContext(resources);
        format = resources.own(avformat_alloc_context(), avformat::avformat_close_input);
        format.pb(bytes);
        format.flags(format.flags() | AVFMT_FLAG_CUSTOM_IO | AVFMT_FLAG_NOFILLIN | AVFMT_FLAG_NOPARSE);
        Ffmpeg.check(av_opt_set(format, "format_whitelist", CONTAINERS, 0), "the containers cannot be limited");
        Ffmpeg.check(av_opt_set(format, "protocol_whitelist", "none", 0), "the protocols cannot be limited");
        Ffmpeg.forgetErrors();
        int result = avformat_open_input(format, "", null, null);
        file.throwIfFailed();
        if (result < 0) {
            throw new DataException("it does not open as MP4, MOV, Matroska, WebM or AVI (" + Ffmpeg.reason(result)
                    + "); check that it is whole, or convert it to one of them");
        }
        stream = keepFirstVideo(format);
    }

    private static AVStream keepFirstVideo(AVFormatContext format) {
        AVStream video = null;
        for (int index = 0; index < format.nb_streams(); index++) {
            AVStream each = format.streams(index);
            boolean isCover = (each.disposition() & AV_DISPOSITION_ATTACHED_PIC) != 0;
            if (video == null && each.codecpar().codec_type() == AVMEDIA_TYPE_VIDEO && !isCover) {
                video = each;
            } else {
                each.discard(AVDISCARD_ALL);
            }
        }
        if (video == null) {
            throw new DataException("it has no video stream; check that it is the right file");
        }
        return video;
    }

    boolean hasAudio() {
        return IntStream.range(0, format.nb_streams())
                .anyMatch(index -> format.streams(index).codecpar().codec_type() == AVMEDIA_TYPE_AUDIO);
    }

    AVStream stream() {
        return stream;
    }

    /** Replaces a packet's content by the next; false at the end. */
    boolean read(AVPacket packet) {
        do {
            av_packet_unref(packet);
            Ffmpeg.forgetErrors();
            int result = av_read_frame(format, packet);
            file.throwIfFailed();
            // Matroska's demuxer skips over damage, and says so only in the log.
            if (Ffmpeg.hasLoggedError() || (result < 0 && result != AVERROR_EOF)) {
                throw Ffmpeg.damaged("the next frame cannot be read (" + Ffmpeg.reason(result) + ")");
            }
            if (result == AVERROR_EOF) {
                checkNothingIsLeft();
                return false;
            }
        } while (packet.stream_index() != stream.index());
        if ((packet.flags() & AV_PKT_FLAG_CORRUPT) != 0) {
            throw Ffmpeg.damaged("the frame at byte " + packet.pos() + " is incomplete");
        }
        return true;
    }

    /** A file that is cut between two frames seems to end well. */
    private void checkNothingIsLeft() {
        int entries = avformat_index_get_entries_count(stream);
        AVIndexEntry last = entries == 0 ? null : avformat_index_get_entry(stream, entries - 1);
        boolean indexGoesOn = last != null && last.pos() + last.size() > file.size();
        if (indexGoesOn || StatedSize.of(file) > file.size()) {
            throw Ffmpeg.damaged("it ends at byte " + file.size() + ", sooner than its header says");
        }
    }

    /** Goes to a key frame near a tick, which is mostly before it; false if it cannot. */
    boolean seek(long tick) {
        int result = av_seek_frame(format, stream.index(), tick, AVSEEK_FLAG_BACKWARD);
        file.throwIfFailed();
        return result >= 0;
    }
}
