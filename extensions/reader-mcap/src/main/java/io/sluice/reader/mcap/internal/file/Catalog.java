package io.sluice.reader.mcap.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Gathers schemas and channels.
 *
 * <p>See <a href="https://mcap.dev/spec#schema-op0x03">MCAP, Schema</a> and <a href="https://mcap.dev/spec#channel-op0x04">Channel</a>.
 */
final class Catalog {
    private final Map<Integer, Channel.Definition> definitions = new HashMap<>(Map.of(0, Channel.Definition.NONE));
    private final Map<Integer, Channel> channels = new TreeMap<>();
    private boolean isComplete = true;

    void add(int opcode, Body body) {
        if (opcode == Opcode.SCHEMA) {
            definitions.putIfAbsent(
                    body.u16(),
                    new Channel.Definition(body.text(), body.text(), new String(body.bytes(body.u32()), ISO_8859_1)));
        } else if (opcode == Opcode.CHANNEL) {
            int id = body.u16();
            Channel.Definition definition = definitions.get(body.u16());
            if (definition == null) {
                isComplete = false;
            } else {
                channels.putIfAbsent(id, new Channel(id, body.text(), body.text(), definition));
            }
        }
    }

    /** Whether every channel that was added had its schema. */
    boolean isComplete() {
        return isComplete;
    }

    Map<Integer, Channel> channels() {
        return channels;
    }
}
