package io.sluice.spi;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A staging that keeps its files in {@code java.io.tmpdir} until they are published, for a storage that takes only whole
 * files. A subclass says where the output is, and publishes:
 *
 * <pre>{@code
 * public void publish(List<String> companions, String note) throws IOException {
 *     sealAll();
 *     for (String name : names()) {
 *         upload(Path.of(stagedLocation(name)), location() + name);
 *     }
 * }
 * }</pre>
 */
public abstract class SpooledStaging implements Staging {
    private final Staging local;
    private final Map<String, Draft> drafts = Collections.synchronizedMap(new LinkedHashMap<>());

    protected SpooledStaging(boolean isFolder) throws IOException {
        Path spool = Path.of(System.getProperty("java.io.tmpdir"), "sluice-" + UUID.randomUUID());
        local = Plugins.load().storage("file").stage(spool + (isFolder ? "/" : ""), Terms.ofFile(false));
    }

    /** The files that are staged, in the order in which they were created. */
    protected final List<String> names() {
        return List.copyOf(drafts.keySet());
    }

    protected final void sealAll() throws IOException {
        for (Draft draft : List.copyOf(drafts.values())) {
            draft.seal();
        }
    }

    @Override
    public Draft create(String name) throws IOException {
        Draft draft = local.create(name);
        drafts.put(name, draft);
        return draft;
    }

    @Override
    public RandomAccess open(String name) throws IOException {
        return local.open(name);
    }

    @Override
    public String stagedLocation(String name) {
        return local.stagedLocation(name);
    }

    @Override
    public void discard(String name) throws IOException {
        local.discard(name);
        drafts.remove(name);
    }

    @Override
    public void close() throws IOException {
        local.close();
    }
}
