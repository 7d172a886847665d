package io.sluice.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import java.util.List;

/** Several inputs in one, parted by a mark that no format uses. */
final class Parts {
    private static final String MARK = "<~>";

    private final List<String> parts;

    Parts(byte[] input) {
        parts = Splitter.on(MARK).splitToList(new String(input, ISO_8859_1));
    }

    int size() {
        return parts.size();
    }

    /** Empty past the last. */
    String text(int index) {
        return index < parts.size() ? parts.get(index) : "";
    }

    byte[] bytes(int index) {
        return text(index).getBytes(ISO_8859_1);
    }
}
