package io.sluice.internal.datasets.sink;

import io.sluice.internal.storage.StoredFile;
import io.sluice.spi.Draft;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A folder as it will be after an append, for the writer of its summary, who publishes nothing.
 *
 * @param added the new shards under their final names, by their staged ones
 */
record FolderView(Staging staging, OldFolder old, Map<String, EncodedFile> added) implements Staging {
    private String stagedName(String name) {
        return added.entrySet().stream()
                .filter(shard -> shard.getValue().name().equals(name))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(name);
    }

    @Override
    public RandomAccess open(String name) throws IOException {
        return old.shards.containsKey(name) ? old.open(name) : staging.open(stagedName(name));
    }

    @Override
    public String stagedLocation(String name) {
        StoredFile kept = old.shards.get(name);
        return kept == null ? staging.stagedLocation(stagedName(name)) : kept.location();
    }

    @Override
    public String location() {
        return staging.location();
    }

    @Override
    public Optional<byte[]> peek(String companion, int length) throws IOException {
        return staging.peek(companion, length);
    }

    @Override
    public Draft create(String name) throws IOException {
        return staging.create(name);
    }

    @Override
    public void discard(String name) throws IOException {
        staging.discard(name);
    }

    @Override
    public void publish(List<String> companions, String note) {
        throw new IllegalStateException("core publishes a summary");
    }

    @Override
    public void publishOnly(String companion) {
        throw new IllegalStateException("core publishes a summary");
    }

    @Override
    public void close() {}
}
