package io.sluice.reader.mcap.internal.file;

/**
 * The kinds of record that matter to a reader.
 *
 * <p>See <a href="https://mcap.dev/spec#records">MCAP, Records</a>.
 */
final class Opcode {
    static final int FOOTER = 0x02;
    static final int SCHEMA = 0x03;
    static final int CHANNEL = 0x04;
    static final int MESSAGE = 0x05;
    static final int CHUNK = 0x06;
    static final int CHUNK_INDEX = 0x08;
    static final int ATTACHMENT = 0x09;
    static final int STATISTICS = 0x0B;
    static final int METADATA = 0x0C;
    static final int DATA_END = 0x0F;

    private Opcode() {}
}
