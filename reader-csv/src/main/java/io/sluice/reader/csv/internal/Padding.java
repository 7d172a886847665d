package io.sluice.reader.csv.internal;

import io.sluice.support.text.TextChunk;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Finds the blank rows that a spreadsheet leaves at the very end of a file, which may span many chunks. */
final class Padding {
    /** What DOS put at the end of a text file. */
    private static final int END_OF_FILE = 0x1A;

    private final TextChunk chunk;
    private final byte delimiter;
    private int blankFrom = -1;
    private @Nullable Boolean isRestBlank;

    Padding(TextChunk chunk, byte delimiter) {
        this.chunk = chunk;
        this.delimiter = delimiter;
    }

    /** Whether the file is blank from a place in the chunk on. */
    boolean reaches(int position) throws IOException {
        if (blankFrom < 0) {
            blankFrom = chunk.end();
            while (blankFrom > chunk.start() && isBlank(chunk.data()[blankFrom - 1])) {
                blankFrom--;
            }
        }
        if (position < blankFrom) {
            return false;
        }
        if (isRestBlank == null) {
            isRestBlank = chunk.isFollowedOnlyBy(this::isBlank);
        }
        return isRestBlank;
    }

    private boolean isBlank(int value) {
        return value == delimiter
                || value == ' '
                || value == '\t'
                || value == '\r'
                || value == '\n'
                || value == END_OF_FILE;
    }
}
