package io.sluice.writer.rerun.internal.file;

/**
 * The numbers of the format. A file is a header, and then messages that each start with their kind and length.
 *
 * @see <a href="https://github.com/rerun-io/rerun/blob/main/crates/store/re_log_encoding/src/rrd/frames.rs">Frames</a>
 * @see <a href="https://github.com/rerun-io/rerun/blob/main/crates/store/re_protos/proto/rerun/v1alpha1/log_msg.proto">Messages</a>
 */
final class Rrd {
    static final String MAGIC = "RRF2";
    static final String FOOTER_MAGIC = "RRF2FOOT";
    static final int HEADER_BYTES = 12;
    static final int MESSAGE_HEADER_BYTES = 16;
    static final int STREAM_FOOTER_BYTES = 32;
    static final int PROTOBUF = 2;

    /** What the {@code StoreSource} of a file of ours says. */
    static final String SOURCE = "Sluice";

    // MessageKind
    static final int END = 0;
    static final int SET_STORE_INFO = 1;
    static final int ARROW_MSG = 2;
    static final int BLUEPRINT_ACTIVATION = 3;

    // StoreKind
    static final int RECORDING = 1;
    static final int BLUEPRINT = 2;

    // Compression
    static final int UNCOMPRESSED = 1;
    static final int LZ4 = 2;

    // Encoding
    static final int ARROW_IPC = 1;

    private Rrd() {}
}
