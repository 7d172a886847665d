package io.sluice.webdataset.internal;

import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members of one key, which become one row. */
final class Sample {
    /** One file of the archive, with its content if that was read. */
    @SuppressWarnings("ArrayRecordComponent") // Members are never compared.
    record Member(long offset, long size, byte @Nullable [] content) {}

    final String key;

    /** Where the headers of its first member start. */
    final long start;

    /** By suffix. */
    final Map<String, Member> members = new LinkedHashMap<>();

    Sample(String key, long start) {
        this.key = key;
        this.start = start;
    }

    String nameOf(String suffix) {
        return Messages.quote(suffix.equals(Names.KEY) ? key : key + "." + suffix);
    }

    void add(String suffix, Member member) {
        if (suffix.equals(Names.KEY)) {
            throw new DataException("a member of " + Messages.quote(key) + " has the suffix " + Names.KEY
                    + ", which names the column of keys; rename it and pack it again");
        }
        if (members.put(suffix, member) != null) {
            throw new DataException(
                    nameOf(suffix) + " is in it twice, and a row holds one; pack it again with one of them");
        }
    }

    /** The bytes of the members that were read. */
    long loadedBytes() {
        long bytes = key.length();
        for (Member member : members.values()) {
            bytes += member.content() == null ? 0 : member.size();
        }
        return bytes;
    }
}
