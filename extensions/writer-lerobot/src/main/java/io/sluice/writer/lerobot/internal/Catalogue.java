package io.sluice.writer.lerobot.internal;

import io.sluice.DataException;
import io.sluice.Setting;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.spi.StagedDataset;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Numbers a dataset's episodes, frames and tasks, in the order in which they come. */
final class Catalogue {
    /** The loader takes a task's text from the index of the table. */
    private static final String PANDAS = """
            pandas={"index_columns": ["task"], "column_indexes": [], "columns": [\
            {"name": "task_index", "field_name": "task_index", "pandas_type": "int64", "numpy_type": "int64", "metadata": null}, \
            {"name": "task", "field_name": "task", "pandas_type": "unicode", "numpy_type": "object", "metadata": null}], \
            "pandas_version": "2.0.0"}""";

    private final Map<String, Long> tasks = new LinkedHashMap<>();
    private final Set<String> episodeTasks = new LinkedHashSet<>();
    /** The first episode of each of the source's splits. */
    private final Map<String, Long> splitStarts = new LinkedHashMap<>();

    private String lastSplit = "";
    private long episodes;
    private long frames;
    private int length;

    void startEpisode(String split, int episodeLength) {
        if (splitStarts.putIfAbsent(split, episodes) != null && !split.equals(lastSplit)) {
            throw new DataException(
                    "the episodes of the sources' split " + Messages.quote(split)
                            + " would not lie together, so info.json could not tell them; write each split by itself, with -r episodes=..., or deal them anew with split");
        }
        lastSplit = split;
        episodeTasks.clear();
        length = episodeLength;
        episodes++;
        frames += length;
    }

    long indexOf(String task) {
        episodeTasks.add(task);
        return tasks.computeIfAbsent(task, unused -> (long) tasks.size());
    }

    List<String> episodeTasks() {
        return List.copyOf(episodeTasks);
    }

    /** With the current one. */
    long episodes() {
        return episodes;
    }

    /** Up to the end of the current episode. */
    long frames() {
        return frames;
    }

    /** The index of the current episode's first frame. */
    long episodeStart() {
        return frames - length;
    }

    int tasks() {
        return tasks.size();
    }

    Map<String, String> splits() {
        Map<String, String> ranges = new LinkedHashMap<>();
        List<Long> starts = List.copyOf(splitStarts.values());
        splitStarts.forEach((name, start) -> ranges.put(
                name, start + ":" + (ranges.size() + 1 < starts.size() ? starts.get(ranges.size() + 1) : episodes)));
        return ranges;
    }

    void writeTasks(StagedDataset dataset, String root) throws IOException {
        Schema schema = Schema.of(Field.of("task_index", Type.INT64), Field.of(Layout.TASK, Type.STRING));
        StagedDataset.Member file =
                dataset.create(root + "/meta/tasks.parquet", "parquet", schema, List.of(Setting.of("footer", PANDAS)));
        file.write(Block.of(
                schema,
                Column.of(Type.INT64, List.copyOf(tasks.values())),
                Column.of(Type.STRING, List.copyOf(tasks.keySet()))));
        file.finish();
    }
}
