package io.sluice.writer.rerun.internal.table;

import io.sluice.data.ColumnBuilder;
import io.sluice.data.EntityPath;
import io.sluice.data.Type;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.util.List;

/** The log messages of ROS 1, ROS 2 and Foxglove, and messages that are only a text. */
final class TextLogs {
    private static final List<String> LEVELS = List.of("DEBUG", "INFO", "WARN", "ERROR", "CRITICAL");

    private TextLogs() {}

    static boolean takes(Message message) {
        return message.hasNumbers("level")
                ? message.hasText("msg") || message.hasText("message")
                : message.column().type().fields().size() == 1 && message.has("data", Type.STRING::equals);
    }

    static ChunkBuilder of(EntityPath entity, Message message) {
        List<String> texts = message.texts("msg", "message", "data");
        List<String> nodes = message.texts("name");
        long[] numbers = message.counts("level");
        // Only ROS 1's has the topics of its node.
        List<Long> scale = message.find("topics").isPresent()
                ? List.of(1L, 2L, 4L, 8L, 16L)
                : message.hasText("msg") ? List.of(10L, 20L, 30L, 40L, 50L) : List.of(1L, 2L, 3L, 4L, 5L);
        ColumnBuilder lines = ColumnBuilder.of(Type.STRING);
        ColumnBuilder levels = ColumnBuilder.of(Type.STRING);
        for (int row = 0; row < texts.size(); row++) {
            lines.add(nodes.get(row).isEmpty() ? texts.get(row) : "[" + nodes.get(row) + "] " + texts.get(row));
            int level = scale.indexOf(numbers[row]);
            levels.add(level >= 0 ? LEVELS.get(level) : String.valueOf(numbers[row]));
        }
        ChunkBuilder chunk = new ChunkBuilder(entity).single("TextLog:text", lines.build());
        return message.hasNumbers("level") ? chunk.single("TextLog:level", levels.build()) : chunk;
    }
}
