package io.sluice.reader.mcap.internal.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.reader.mcap.internal.sqlite.Database;
import io.sluice.spi.Input;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;

/** The kinds of file that hold a recording, in the order in which copies of one are preferred. */
public enum Container {
    MCAP("MCAP"),
    SQLITE("ROS 2 SQLite bag"),
    ROS1("ROS 1 bag");

    public static final int SIGNATURE_BYTES = 16;

    /** The statements that made an SQLite file's tables are in its first pages. */
    private static final int SCHEMA_BYTES = 64 << 10;

    private final String title;

    Container(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    static Optional<Container> signedIn(byte[] head) {
        if (Arrays.equals(Arrays.copyOf(head, Summary.MAGIC.length), Summary.MAGIC)) {
            return Optional.of(MCAP);
        }
        if (new String(head, ISO_8859_1).startsWith("#ROSBAG V")) {
            return Optional.of(ROS1);
        }
        return Database.isSignedIn(head) ? Optional.of(SQLITE) : Optional.empty();
    }

    /** By the first bytes. Few SQLite files are bags. */
    public static Optional<Container> of(Input file) throws IOException {
        Optional<Container> signed = signedIn(file.head(SIGNATURE_BYTES));
        boolean isOtherDatabase = signed.equals(Optional.of(SQLITE))
                && !new String(file.head(SCHEMA_BYTES), ISO_8859_1).contains("serialization_format");
        return isOtherDatabase ? Optional.empty() : signed;
    }
}
