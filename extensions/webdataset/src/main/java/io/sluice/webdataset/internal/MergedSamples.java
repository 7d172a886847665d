package io.sluice.webdataset.internal;

import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One sample for each key of a shard, wherever its members lie. The places of all members are held in memory. */
final class MergedSamples implements SampleStream.Feed {
    private final RandomAccess file;
    private final ReadSettings settings;
    private final Set<String> loaded;
    private @Nullable Iterator<Sample> rest;

    MergedSamples(RandomAccess file, ReadSettings settings, Set<String> loaded) {
        this.file = file;
        this.settings = settings;
        this.loaded = loaded;
    }

    @Override
    public @Nullable Sample next() throws IOException {
        if (rest == null) {
            rest = merge();
        }
        if (!rest.hasNext()) {
            return null;
        }
        Sample sample = rest.next();
        rest.remove();
        for (Map.Entry<String, Sample.Member> entry : sample.members.entrySet()) {
            Sample.Member member = entry.getValue();
            if (loaded.contains(entry.getKey())) {
                byte[] content = file.read(member.offset(), settings.limits().checkCell(member.size(), "a member"));
                entry.setValue(new Sample.Member(member.offset(), member.size(), content));
            }
        }
        return sample;
    }

    private Iterator<Sample> merge() throws IOException {
        Samples runs = new Samples(new TarMembers(FileStream.of(file, 0), 0, Long.MAX_VALUE), settings, Set.of());
        Map<String, Sample> byKey = new LinkedHashMap<>();
        for (Sample run = runs.next(); run != null; run = runs.next()) {
            Sample first = byKey.putIfAbsent(run.key, run);
            if (first != null) {
                run.members.forEach(first::add);
            }
        }
        return byKey.values().iterator();
    }
}
