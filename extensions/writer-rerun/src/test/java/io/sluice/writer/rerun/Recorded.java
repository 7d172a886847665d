package io.sluice.writer.rerun;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ObjectArrays;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.WriteOptions;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.JsonLines;
import io.sluice.data.Timeline;
import io.sluice.lens.Chunks;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a recording holds, read back. */
record Recorded(List<Chunk> chunks) {
    static final Path EXAMPLES = Path.of("../../examples/data");
    static final Path FIXTURES = Path.of("src/test/resources");

    static Recorded in(Path file, Setting... settings) {
        return new Recorded(Chunks.read(file.toString(), settings).toChunks());
    }

    static Recorded of(Pipeline rows, Path folder, Setting... settings) {
        Path file = folder.resolve("out.rrd");
        rows.write(file.toString(), ObjectArrays.concat(settings, WriteOptions.overwrite()));
        return in(file);
    }

    private Stream<Chunk> with(String entity, String component) {
        return chunks.stream()
                .filter(chunk -> chunk.schema().entity().equals(EntityPath.parse(entity)))
                .filter(chunk -> chunk.schema().component(component).isPresent());
    }

    private static List<Object> valuesIn(Stream<Column> columns) {
        return columns.flatMap(column -> IntStream.range(0, column.size()).mapToObj(column::get))
                .toList();
    }

    List<Object> cells(String entity, String component) {
        return valuesIn(with(entity, component).map(chunk -> chunk.cells(component)));
    }

    /** One member of each struct that is stored as it is. */
    List<Object> plain(String entity, String member) {
        return cells(entity, "data").stream()
                .<Object>map(struct -> ((Map<?, ?>) struct).get(member))
                .toList();
    }

    List<Object> times(String entity, String component, String timeline) {
        return valuesIn(with(entity, component)
                .filter(chunk -> chunk.schema().timeline(timeline).isPresent())
                .map(chunk -> chunk.times(timeline)));
    }

    List<Timeline> timelines(String entity, String component) {
        return with(entity, component).findFirst().orElseThrow().schema().timelines();
    }

    /** The rows of each layout, as JSON. */
    Map<ChunkSchema, String> byLayout() {
        return chunks.stream()
                .collect(Collectors.groupingBy(
                        Chunk::schema,
                        Collectors.mapping(chunk -> new String(JsonLines.encode(chunk.toBlock()), UTF_8), joining())));
    }

    /** A map of names and values in turn, which may be null. */
    static Map<String, Object> struct(Object... pairs) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            members.put((String) pairs[i], pairs[i + 1]);
        }
        return members;
    }
}
