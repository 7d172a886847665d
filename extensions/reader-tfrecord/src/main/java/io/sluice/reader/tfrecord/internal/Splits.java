package io.sluice.reader.tfrecord.internal;

import static io.sluice.spi.Messages.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.spi.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The splits of dataset_info.json, and TFDS's way to spell slices of them.
 *
 * <p>See <a href="https://www.tensorflow.org/datasets/splits">TFDS, Splits and slicing</a>.
 */
final class Splits {
    private static final String BOUND = "(?:(-?\\d[\\d_]{0,17})(%|shard)?)?";
    private static final Pattern SLICE = Pattern.compile("([\\w-]+)(?:\\[" + BOUND + "(:)?" + BOUND + "])?");
    private static final Pattern PLAIN_PATH =
            Pattern.compile("(?!.*\\.\\.)[^/\\\\:%?#{}\\p{Cntrl}][^\\\\:%?#{}\\p{Cntrl}]*");
    private static final String USUAL_TEMPLATE = "{DATASET}-{SPLIT}.{FILEFORMAT}-{SHARD_X_OF_Y}";
    private static final long LONGEST_FILE = 1L << 40;

    private final DatasetFolder folder;
    private final Map<String, JsonNode> byName = new LinkedHashMap<>();

    /** The number of the first example of each split that has been named, so that no two examples share one. */
    private final Map<String, Long> firstNumbers = new HashMap<>();

    private long nextNumber;

    Splits(DatasetFolder folder) {
        this.folder = folder;
        String format = folder.info().path("fileFormat").asText("tfrecord");
        if (!format.equals("tfrecord")) {
            throw problem("the fileFormat " + quote(format)
                    + " is not supported; prepare the dataset with file_format='tfrecord'");
        }
        folder.info()
                .path("splits")
                .forEach(split -> byName.put(split.path("name").asText(), split));
    }

    List<FileInstruction> select(String slices) {
        List<FileInstruction> instructions = new ArrayList<>();
        for (String slice : Splitter.on('+').trimResults().split(slices)) {
            if (slice.equals("all")) {
                byName.keySet().forEach(name -> instructions.addAll(filesOf(name)));
            } else {
                instructions.addAll(selectOne(slice));
            }
        }
        return instructions;
    }

    private List<FileInstruction> selectOne(String text) {
        Matcher slice = SLICE.matcher(text);
        if (!slice.matches()) {
            throw badSlice(text);
        }
        List<FileInstruction> files = filesOf(slice.group(1));
        long total = FileInstruction.totalSize(files);
        if (!text.endsWith("]")) {
            return files;
        }
        String unit = slice.group(3) == null ? slice.group(6) : slice.group(3);
        if (slice.group(4) == null) {
            if (!"shard".equals(unit) || slice.group(5) != null) {
                throw badSlice(text);
            }
            long index = number(slice.group(2));
            if (index >= files.size() || index < -files.size()) {
                throw outside(text, files);
            }
            return List.of(files.get(Math.floorMod(index, files.size())));
        }
        if (slice.group(6) != null && !slice.group(6).equals(unit)) {
            throw badSlice(text);
        }
        long from = slice.group(2) == null ? 0 : bound(number(slice.group(2)), unit, files, text);
        long to = slice.group(5) == null ? total : bound(number(slice.group(5)), unit, files, text);
        return FileInstruction.slice(files, from, to);
    }

    private static long number(String digits) {
        return Long.parseLong(digits.replace("_", ""));
    }

    /** The example at a bound, which counts from the end if it is negative. */
    private static long bound(long value, @Nullable String unit, List<FileInstruction> files, String slice) {
        long total = FileInstruction.totalSize(files);
        boolean countsFiles = "shard".equals(unit);
        long range = countsFiles ? files.size() : total;
        // Halves go to the even number, as they do in Python.
        long index = "%".equals(unit) ? (long) Math.rint(value * (double) total / 100) : value;
        if (Math.abs(index) > range) {
            throw outside(slice, files);
        }
        long fromStart = index < 0 ? range + index : index;
        return countsFiles ? FileInstruction.totalSize(files.subList(0, (int) fromStart)) : fromStart;
    }

    private static OptionException badSlice(String slice) {
        return new OptionException("bad split " + quote(slice)
                + "; expected a name, or a slice such as train[10:20], train[:5%] or train[2shard]");
    }

    private static OptionException outside(String slice, List<FileInstruction> files) {
        return new OptionException("the slice " + quote(slice) + " reaches outside the split, which has "
                + FileInstruction.totalSize(files) + " examples in " + files.size() + " files");
    }

    private List<FileInstruction> filesOf(String name) {
        JsonNode split = byName.get(name);
        if (split == null) {
            throw OptionException.unknown("split", name, byName.keySet());
        }
        List<Long> lengths = new ArrayList<>();
        split.path("shardLengths").forEach(length -> lengths.add(length.asLong(-1)));
        if (lengths.isEmpty() || lengths.stream().anyMatch(length -> length < 0 || length > LONGEST_FILE)) {
            throw problem("the split " + quote(name) + " has no valid shardLengths; prepare the dataset again");
        }
        long total = lengths.stream().mapToLong(Long::longValue).sum();
        long exampleBytes = Math.max(1, split.path("numBytes").asLong() / Math.max(1, total));
        if (firstNumbers.putIfAbsent(name, nextNumber) == null) {
            nextNumber += total;
        }
        long before = firstNumbers.getOrDefault(name, 0L);
        List<FileInstruction> files = new ArrayList<>();
        for (long length : lengths) {
            files.add(new FileInstruction(
                    locationOf(split, files.size(), lengths.size()), before, length, 0, length, exampleBytes));
            before += length;
        }
        return files;
    }

    private Location locationOf(JsonNode split, int index, int count) {
        String digits = "%0" + Math.max(5, Integer.toString(count).length()) + "d";
        String path = split.path("filepathTemplate")
                .asText(USUAL_TEMPLATE)
                .replace("{DATASET}", folder.info().path("name").asText())
                .replace("{SPLIT}", split.path("name").asText())
                .replace("{FILEFORMAT}", "tfrecord")
                .replace("{SHARD_X_OF_Y}", "{SHARD_INDEX}-of-{NUM_SHARDS}")
                .replace("{SHARD_INDEX}", String.format(Locale.ROOT, digits, index))
                .replace("{NUM_SHARDS}", String.format(Locale.ROOT, digits, count));
        if (!PLAIN_PATH.matcher(path).matches()) {
            throw problem("the path " + quote(path) + " is not a plain one inside the dataset; mend filepathTemplate");
        }
        return folder.location().child(path);
    }

    private DataException problem(String what) {
        return new DataException(what).at(folder.placeOf(DatasetFolder.INFO));
    }
}
