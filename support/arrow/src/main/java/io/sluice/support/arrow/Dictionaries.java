package io.sluice.support.arrow;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.jspecify.annotations.Nullable;

/** The wanted dictionaries of a file or stream, as far as its messages have been read. */
final class Dictionaries {
    private final IpcInput input;
    private final Map<Long, StoredField.Encoding> wanted;
    private final boolean isFile;
    private final Map<Long, Dictionary.Version> current = new HashMap<>();
    private @Nullable Map<Long, Dictionary.Version> snapshot;

    Dictionaries(IpcInput input, Map<Long, StoredField.Encoding> wanted, boolean isFile) {
        this.input = input;
        this.wanted = wanted;
        this.isFile = isFile;
    }

    /** Applies a dictionary batch. Returns its id and what it made of that dictionary, unless that is not wanted. */
    Optional<Map.Entry<Long, Dictionary>> apply(IpcMessage message) {
        return IpcInput.parsing("the dictionary at byte " + message.start(), () -> {
            DictionaryBatch batch = (DictionaryBatch) message.table().header(new DictionaryBatch());
            StoredField.Encoding encoding = wanted.get(batch.id());
            if (encoding == null) {
                return Optional.empty();
            }
            Dictionary.Version old = current.get(batch.id());
            if (old != null && isFile && !batch.isDelta()) {
                throw IpcInput.corrupt("it has the dictionary " + batch.id() + " twice, which only a stream may");
            }
            Dictionary dictionary =
                    old != null && batch.isDelta() ? old.dictionary() : new Dictionary(input, encoding.values());
            BatchHeader header = BatchHeader.ofDictionary(message, batch, encoding.size());
            // A file's dictionaries lie in any order, and are all known before a value is decoded.
            Map<Long, Dictionary.Version> inner =
                    encoding.values().children().isEmpty() ? Map.of() : isFile ? current : snapshot();
            current.put(batch.id(), dictionary.add(header, inner));
            snapshot = null;
            return Optional.of(Map.entry(batch.id(), dictionary));
        });
    }

    void clear() {
        current.clear();
        snapshot = null;
    }

    Map<Long, Dictionary.Version> snapshot() {
        if (snapshot == null) {
            snapshot = Map.copyOf(current);
        }
        return snapshot;
    }
}
