package io.sluice.reader.mcap;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Bytes;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.Pipeline;
import io.sluice.RunListener;
import io.sluice.data.Row;
import io.sluice.support.bytes.ByteSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Writes small indexed recordings. JSON is given with single quotes, and times in milliseconds. */
final class Tape {
    private final ByteSink file = new ByteSink(64);
    private final ByteSink definitions = new ByteSink(64);
    private final ByteSink indexes = new ByteSink(64);
    private final ByteSink chunk = new ByteSink(64);
    private final Map<String, Short> channels = new HashMap<>();
    private final Set<Short> inChunk = new TreeSet<>();
    private long start = Long.MAX_VALUE;
    private long end;

    Tape() {
        file.put("\u0089MCAP0\r\n".getBytes(ISO_8859_1));
        record(file, 1, "", "");
    }

    private static void record(ByteSink out, int opcode, Object... fields) {
        ByteSink body = new ByteSink(64);
        for (Object field : fields) {
            if (field instanceof String text) {
                body.putInt(text.getBytes(UTF_8).length);
                body.put(text.getBytes(UTF_8));
            } else if (field instanceof Number number) {
                body.putLong(number.longValue());
                body.resize(body.size() - (field instanceof Short ? 6 : field instanceof Integer ? 4 : 0));
            } else {
                body.put((byte[]) field);
            }
        }
        out.put(opcode);
        out.putLong(body.size());
        out.put(body.toArray());
    }

    @CanIgnoreReturnValue
    Tape channel(String topic, String encoding, String definition) {
        String language = Map.of("cdr", "ros2msg", "ros1", "ros1msg").getOrDefault(encoding, "");
        return channel(topic, encoding, "demo/Any", language, definition.getBytes(UTF_8));
    }

    @CanIgnoreReturnValue
    Tape channel(String topic, String encoding, String type, String language, byte[] definition) {
        short id = (short) (channels.size() + 1);
        channels.put(topic, id);
        record(definitions, 3, id, type, language, definition.length, definition);
        record(definitions, 4, id, id, topic, encoding, 0);
        return this;
    }

    @CanIgnoreReturnValue
    Tape bytes(String topic, double millis, byte[] data) {
        inChunk.add(channels.get(topic));
        long time = Math.round(millis * 1e6);
        start = Math.min(start, time);
        end = Math.max(end, time);
        record(chunk, 5, channels.get(topic), 0, time, 0L, data);
        return this;
    }

    @CanIgnoreReturnValue
    Tape json(String topic, double millis, Object message) {
        if (!channels.containsKey(topic)) {
            channel(topic, "json", "");
        }
        return bytes(topic, millis, message.toString().replace('\'', '"').getBytes(UTF_8));
    }

    @CanIgnoreReturnValue
    Tape attachment(String name, String mediaType, byte[] data) {
        record(file, 9, 0L, 0L, name, mediaType, (long) data.length, data, 0);
        return this;
    }

    @CanIgnoreReturnValue
    Tape metadata(String name, String key, String value) {
        record(file, 12, name, 2 * Integer.BYTES + key.length() + value.length(), key, value);
        return this;
    }

    @CanIgnoreReturnValue
    Tape endChunk() {
        byte[] records = Bytes.concat(definitions.toArray(), chunk.toArray());
        CRC32 crc = new CRC32();
        crc.update(records);
        long offset = file.size();
        record(file, 6, start, end, (long) records.length, (int) crc.getValue(), "", (long) records.length, records);
        ByteBuffer map = ByteBuffer.allocate(10 * inChunk.size()).order(ByteOrder.LITTLE_ENDIAN);
        inChunk.forEach(id -> map.putShort(id).putLong(0));
        record(indexes, 8, start, end, offset, file.size() - offset, map.capacity(), map.array(), 0L, "", 0L, 0L);
        chunk.resize(0);
        inChunk.clear();
        end = 0;
        start = Long.MAX_VALUE;
        return this;
    }

    Path saveIn(Path folder) throws IOException {
        return saveAs(folder.resolve("tape.mcap"));
    }

    @CanIgnoreReturnValue
    Path saveAs(Path path) throws IOException {
        if (chunk.size() > 0) {
            endChunk();
        }
        record(file, 15, 0);
        long summary = file.size();
        file.put(definitions.toArray());
        file.put(indexes.toArray());
        record(file, 2, summary, 0L, 0);
        file.put(file.toArray(), 0, 8);
        return Files.write(path, file.toArray());
    }

    /** Each episode's records, as the values of some fields. */
    static String shown(Pipeline episodes, String... fields) {
        return episodes.materialize().stream()
                .map(episode -> episode.getList("records", Row.class).stream()
                        .map(record -> Stream.of(fields)
                                .map(field -> String.valueOf(record.get(field)))
                                .collect(joining("/")))
                        .collect(joining(" ")))
                .collect(joining(" | "));
    }

    /** Changes the byte after the first place at which a text stands. */
    static void damage(Path file, String after) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[Bytes.indexOf(bytes, after.getBytes(ISO_8859_1)) + after.length()] ^= 1;
        Files.write(file, bytes);
    }

    static RunListener into(List<String> warnings) {
        return new RunListener() {
            @Override
            public void warning(String message) {
                warnings.add(message);
            }
        };
    }
}
