package io.sluice.video.ffmpeg.internal;

import static java.util.Objects.requireNonNull;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FORCE;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_SIZE;
import static org.bytedeco.ffmpeg.global.avformat.avio_alloc_context;
import static org.bytedeco.ffmpeg.global.avformat.avio_context_free;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EXTERNAL;
import static org.bytedeco.ffmpeg.global.avutil.av_free;
import static org.bytedeco.ffmpeg.global.avutil.av_malloc;

import io.sluice.StorageException;
import io.sluice.spi.Location;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.bytedeco.ffmpeg.avformat.AVIOContext;
import org.bytedeco.ffmpeg.avformat.Read_packet_Pointer_BytePointer_int;
import org.bytedeco.ffmpeg.avformat.Seek_Pointer_long_int;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;
import org.jspecify.annotations.Nullable;

/** Serves FFmpeg the bytes of a file on one of Sluice's storages. */
final class StoredFile {
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int SEEK_SET = 0;

    // JavaCPP has room for only ten callbacks of a kind, so all files share these, and are told apart by a key.
    private static final Read READ = new Read();
    private static final Seek SEEK = new Seek();
    private static final Map<Long, StoredFile> OPEN_BY_KEY = new ConcurrentHashMap<>();

    private final String path;
    private final RandomAccess bytes;
    private final long size;
    private final byte[] chunk = new byte[BUFFER_BYTES];
    private long position;
    private @Nullable Throwable failure;

    private StoredFile(String path, RandomAccess bytes) throws IOException {
        this.path = path;
        this.bytes = bytes;
        size = bytes.size();
    }

    static StoredFile open(String path, Map<String, String> storageOptions, Resources resources) {
        try {
            RandomAccess bytes = Location.of(path, storageOptions).open();
            return new StoredFile(path, resources.own(bytes, opened -> close(path, opened)));
        } catch (IOException e) {
            throw new StorageException(path, e);
        }
    }

    private static void close(String path, RandomAccess bytes) {
        try {
            bytes.close();
        } catch (IOException e) {
            throw new StorageException(path, e);
        }
    }

    long size() {
        return size;
    }

    byte[] peek(long start, int mostBytes) {
        try {
            return bytes.read(start, (int) Math.min(mostBytes, size - start));
        } catch (IOException e) {
            throw new StorageException(path, e);
        }
    }

    /** A context that reads from the start. Only the newest may be used. */
    AVIOContext newContext(Resources resources) {
        position = 0;
        Pointer key = resources.own(av_malloc(1), allocated -> {
            OPEN_BY_KEY.remove(allocated.address());
            av_free(allocated);
        });
        OPEN_BY_KEY.put(key.address(), this);
        BytePointer buffer = new BytePointer(av_malloc(BUFFER_BYTES));
        AVIOContext context = avio_alloc_context(buffer, BUFFER_BYTES, /* write_flag= */ 0, key, READ, null, SEEK);
        if (context == null) {
            av_free(buffer);
        }
        return resources.own(context, allocated -> {
            // FFmpeg may have replaced the buffer.
            av_free(allocated.buffer());
            avio_context_free(allocated);
        });
    }

    /** Throws what the storage threw. That cannot pass through native code, and FFmpeg may take it for the end. */
    void throwIfFailed() {
        if (failure instanceof IOException e) {
            throw new StorageException(path, e);
        }
        if (failure instanceof RuntimeException e) {
            throw e;
        }
        if (failure instanceof Error e) {
            throw e;
        }
    }

    private int read(BytePointer target, int most) {
        if (failure != null) {
            return AVERROR_EXTERNAL;
        }
        if (position >= size) {
            return AVERROR_EOF;
        }
        int count = (int) Math.min(Math.min(most, chunk.length), size - position);
        try {
            bytes.read(position, chunk, 0, count);
        } catch (IOException | RuntimeException | Error e) {
            failure = e;
            return AVERROR_EXTERNAL;
        }
        target.put(chunk, 0, count);
        position += count;
        return count;
    }

    private long seek(long offset, int whence) {
        if (whence == AVSEEK_SIZE) {
            return size;
        }
        if (whence != SEEK_SET || offset < 0) {
            return AVERROR_EXTERNAL;
        }
        position = offset;
        return position;
    }

    private static StoredFile of(Pointer key) {
        return requireNonNull(OPEN_BY_KEY.get(key.address()));
    }

    private static final class Read extends Read_packet_Pointer_BytePointer_int {
        @Override
        public int call(Pointer key, BytePointer target, int most) {
            return of(key).read(target, most);
        }
    }

    private static final class Seek extends Seek_Pointer_long_int {
        @Override
        public long call(Pointer key, long offset, int whence) {
            return of(key).seek(offset, whence & ~AVSEEK_FORCE);
        }
    }
}
