package io.sluice.video.ffmpeg.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_ERROR;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.av_strerror;
import static org.bytedeco.ffmpeg.global.avutil.setLogCallback;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.spi.Messages;
import org.bytedeco.ffmpeg.avformat.Read_packet_Pointer_BytePointer_int;
import org.bytedeco.ffmpeg.avutil.LogCallback;
import org.bytedeco.ffmpeg.global.avformat;
import org.bytedeco.ffmpeg.global.swscale;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;

/** Loads the native libraries, and turns their codes and their log into errors. */
final class Ffmpeg {
    private static final int MESSAGE_BYTES = 256;

    /** SVT-AV1 prints to standard error by itself, and only this variable stops it. */
    private static final String SVT_LOG = "SVT_LOG";

    private static final ThreadLocal<@Nullable String> FIRST_ERROR = new ThreadLocal<>();

    /** Held for good, since native code calls it. */
    private static @Nullable ErrorLog log;

    private Ffmpeg() {}

    static synchronized void load() {
        if (log != null) {
            return;
        }
        try {
            Loader.load(avformat.class);
            Loader.load(swscale.class);
        } catch (LinkageError e) {
            OptionException missing = new OptionException("FFmpeg's native libraries did not load (" + e.getMessage()
                    + "); add org.bytedeco:ffmpeg and org.bytedeco:javacpp with the classifier "
                    + Loader.getPlatform());
            missing.addSuppressed(e);
            throw missing;
        }
        log = new ErrorLog();
        av_log_set_level(AV_LOG_ERROR);
        setLogCallback(log);
        if (System.getenv(SVT_LOG) == null) {
            setEnvironment(SVT_LOG, "0");
        }
    }

    /** Java cannot set a variable for native code, so this calls the C library's function as a callback of its shape. */
    private static void setEnvironment(String name, String value) {
        Pointer function = Loader.addressof(Loader.getPlatform().startsWith("windows") ? "_putenv_s" : "setenv");
        // JavaCPP's callback points to the function's address, which the Java object that it may belong to follows.
        try (PointerPointer<Pointer> callback =
                        new PointerPointer<>(2).put(0, function).put(1, null);
                BytePointer variable = new BytePointer(name);
                BytePointer text = new BytePointer(value)) {
            new Read_packet_Pointer_BytePointer_int(callback).call(variable, text, /* overwrite */ 0);
        }
    }

    static void forgetErrors() {
        FIRST_ERROR.remove();
    }

    /** Whether this thread has logged an error since {@link #forgetErrors}. Some damage is reported in no other way. */
    static boolean hasLoggedError() {
        return FIRST_ERROR.get() != null;
    }

    static void check(int result, String problem) {
        if (result < 0) {
            throw damaged(problem + " (" + reason(result) + ")");
        }
    }

    static DataException damaged(String problem) {
        return new DataException(problem + "; the video is cut or damaged, so fetch or encode it again");
    }

    /** FFmpeg's own words: what it logged, or else the meaning of a code. */
    static String reason(int code) {
        String logged = FIRST_ERROR.get();
        if (logged != null) {
            return logged;
        }
        byte[] text = new byte[MESSAGE_BYTES];
        av_strerror(code, text, text.length);
        return new String(text, UTF_8).trim();
    }

    private static final class ErrorLog extends LogCallback {
        @Override
        public void call(int level, BytePointer message) {
            if (level <= AV_LOG_ERROR && !hasLoggedError()) {
                // The prefix holds a memory address.
                String text = message.getString().replaceFirst("^(\\[[^]]*] )+", "");
                FIRST_ERROR.set(Messages.printable(text.strip()));
            }
        }
    }
}
