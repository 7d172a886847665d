package io.sluice.spi;

import java.io.Closeable;
import java.io.IOException;

/** A file that nobody sees until it is published. Closing it before that removes every trace. */
public interface Draft extends Closeable {
    /** What to do when the output is already there. */
    enum IfExists {
        REFUSE,
        REPLACE
    }

    /** The absolute path or URL that it will have. */
    String location();

    /** Appends bytes. Nothing is buffered, so write large pieces. */
    void write(byte[] bytes, int offset, int length) throws IOException;

    /** Makes what was written durable, and opens it afresh for checking. Nothing more can be written. */
    RandomAccess reopen() throws IOException;

    /** Makes it durable and puts it in place, all at once. */
    void publish() throws IOException;
}
