package io.sluice.webdataset.internal;

import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Input;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.webdataset.WebDatasetOptions.ScatteredKeys;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the headers of one shard say.
 *
 * @param runs the number of runs of one key
 * @param isScattered whether some key comes back with other suffixes
 * @param pieces where some samples start, about a block's bytes apart
 * @param largestSample in bytes
 */
record ShardIndex(
        Schema schema,
        long runs,
        boolean isScattered,
        List<Long> pieces,
        long largestSample,
        @Nullable String warning) {
    static ShardIndex of(Input file, ReadSettings settings) throws IOException {
        if (file.isSeekable()) {
            try (RandomAccess bytes = file.openRandom()) {
                return of(FileStream.of(bytes, 0), settings);
            }
        }
        try (InputStream in = file.open()) {
            return of(in, settings);
        }
    }

    private static ShardIndex of(InputStream in, ReadSettings settings) throws IOException {
        Samples samples = new Samples(new TarMembers(in, 0, Long.MAX_VALUE), settings, Set.of());
        Map<String, Integer> suffixes = new LinkedHashMap<>();
        SeenKeys keys = new SeenKeys();
        List<Long> pieces = new ArrayList<>(List.of(0L));
        long runs = 0;
        long largest = 0;
        boolean isScattered = false;
        for (Sample sample = samples.next(); sample != null; sample = samples.next()) {
            long columns = 0;
            long bytes = 0;
            for (Map.Entry<String, Sample.Member> member : sample.members.entrySet()) {
                columns |= 1L << suffixes.computeIfAbsent(member.getKey(), suffix -> suffixes.size());
                bytes += member.getValue().size();
            }
            settings.limits().checkColumns(suffixes.size());
            isScattered = isScattered || keys.addIsScattered(sample.key, columns);
            if (isScattered && settings.scatteredKeys() == null) {
                throw new DataException("the members of " + Messages.quote(sample.key) + " do not lie together, so they"
                        + " may be one row or several; set scatteredKeys=merge or scatteredKeys=apart");
            }
            if (sample.start - pieces.get(pieces.size() - 1) >= SampleStream.BLOCK_BYTES) {
                pieces.add(sample.start);
            }
            largest = Math.max(largest, bytes);
            runs++;
        }
        Schema schema = schemaOf(samples.storedColumns(), suffixes.keySet(), settings);
        return new ShardIndex(schema, runs, isScattered, pieces, largest, samples.warning());
    }

    private static Schema schemaOf(@Nullable String storedColumns, Set<String> suffixes, ReadSettings settings) {
        Map<String, Type> types = new LinkedHashMap<>();
        for (Field stored : storedColumns == null ? List.<Field>of() : StoredColumns.parse(storedColumns)) {
            types.put(stored.name(), stored.type());
        }
        types.putIfAbsent(Names.KEY, Type.STRING);
        suffixes.forEach(suffix -> types.putIfAbsent(suffix, Names.typeOf(suffix)));
        types.replaceAll(settings.statedTypes()::getOrDefault);
        return Schema.of(types.entrySet().stream()
                .map(column -> Names.fieldOf(column.getKey(), column.getValue()))
                .toList());
    }

    boolean needsMerging(ReadSettings settings) {
        return isScattered && settings.scatteredKeys() == ScatteredKeys.MERGE;
    }
}
