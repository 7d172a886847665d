package io.sluice.reader.zarr.internal.store;

import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Values by key. It holds no open handle, and is thread-safe. */
public interface Store extends Serializable {
    /** The folder or archive. */
    Location location();

    /** Text that changes when the root's metadata does, or some arrays do. */
    String fingerprint(List<String> arrayPaths);

    /** The value of a key. It is empty only if the store says that there is none; a failure to ask is thrown. */
    Optional<Value> find(String key);

    boolean canList();

    /** The names of the folders directly below a prefix, which is empty or ends in a slash. */
    Collection<String> folders(String prefix);

    /** A key's place, for messages. */
    default String describe(String key) {
        return location() + (key.isEmpty() ? "" : "/" + Messages.printable(key));
    }
}
