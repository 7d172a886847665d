package io.sluice.writer.rerun.internal.table;

import com.google.common.math.LongMath;
import io.sluice.data.BytesColumn;
import io.sluice.data.Column;
import io.sluice.data.EntityPath;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import io.sluice.writer.rerun.internal.chunk.Cells;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The positions and colours in a {@code PointCloud2}. One whose layout does not fit its bytes shows no points.
 *
 * @see <a href="https://github.com/ros2/common_interfaces/blob/rolling/sensor_msgs/msg/PointCloud2.msg">PointCloud2</a>
 */
final class PointClouds {
    // PointField's datatype
    private static final int FLOAT32 = 7;
    private static final int FLOAT64 = 8;

    private static final int OPAQUE = 0xFF;

    private record PointField(int offset, int width) {
        float floatAt(ByteBuffer data, int point) {
            return width == Double.BYTES ? (float) data.getDouble(point + offset) : data.getFloat(point + offset);
        }
    }

    private final ByteSink positions = new ByteSink(0);
    private final ByteSink colors = new ByteSink(0);

    private PointClouds() {}

    static boolean takes(Message message) {
        return message.hasBytes("data")
                && message.hasNumbers("width", "height", "point_step", "row_step")
                && message.find("fields").orElse(null) instanceof ListColumn fields
                && new Message(fields.elements()).hasNumbers("offset", "datatype");
    }

    static ChunkBuilder of(EntityPath entity, Message message) {
        BytesColumn data = (BytesColumn) message.get("data");
        ListColumn fields = (ListColumn) message.get("fields");
        long[] widths = message.counts("width");
        long[] heights = message.counts("height");
        long[] pointSteps = message.counts("point_step");
        long[] rowSteps = message.counts("row_step");
        long[] bigEndian = message.counts("is_bigendian");
        PointClouds clouds = new PointClouds();
        int rows = data.size();
        int[] positionOffsets = new int[rows + 1];
        int[] colorOffsets = new int[rows + 1];
        for (int row = 0; row < rows; row++) {
            if (!data.isNull(row)
                    && !fields.isNull(row)
                    && pointSteps[row] > 0
                    && pointSteps[row] <= data.end(row) - data.start(row)) {
                ByteBuffer bytes = ByteBuffer.wrap(data.data(), data.start(row), data.end(row) - data.start(row))
                        .slice()
                        .order(bigEndian[row] == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
                int step = (int) pointSteps[row];
                Map<String, PointField> layout =
                        layoutOf(new Message(Cells.elementsOf(fields.slice(row, row + 1))), step);
                long lineBytes = LongMath.saturatedMultiply(widths[row], step);
                for (long line = 0, start = 0;
                        line < heights[row] && lineBytes > 0 && start <= bytes.limit() - lineBytes;
                        line++) {
                    clouds.add(bytes, (int) start, (int) (start + lineBytes), step, layout);
                    start = LongMath.saturatedAdd(start, Math.max(lineBytes, rowSteps[row]));
                }
            }
            positionOffsets[row + 1] = clouds.positions.size() / (3 * Float.BYTES);
            colorOffsets[row + 1] = clouds.colors.size() / Integer.BYTES;
        }
        ChunkBuilder chunk = new ChunkBuilder(entity)
                .multi(
                        "Points3D:positions",
                        listsOf(Type.fixedList(Type.FLOAT32, 3), positionOffsets, clouds.positions))
                .single("CoordinateFrame:frame", message.frames("header.frame_id"));
        return clouds.colors.size() == 0
                ? chunk
                : chunk.multi("Points3D:colors", listsOf(Type.UINT32, colorOffsets, clouds.colors));
    }

    private static Column listsOf(Type element, int[] offsets, ByteSink values) {
        int rows = offsets.length - 1;
        return ListColumn.of(
                Type.list(element), rows, null, offsets, Column.wrap(element, offsets[rows], values.toArray()));
    }

    private static Map<String, PointField> layoutOf(Message fields, int step) {
        List<String> names = fields.texts("name");
        long[] offsets = fields.counts("offset");
        long[] types = fields.counts("datatype");
        Map<String, PointField> layout = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            int width = types[i] == FLOAT64 ? Double.BYTES : Float.BYTES;
            boolean isColor = names.get(i).equals("rgb") || names.get(i).equals("rgba");
            if ((isColor || types[i] == FLOAT32 || types[i] == FLOAT64)
                    && offsets[i] >= 0
                    && offsets[i] <= step - width) {
                layout.put(isColor ? "rgb" : names.get(i), new PointField((int) offsets[i], width));
            }
        }
        return layout;
    }

    private void add(ByteBuffer data, int from, int to, int step, Map<String, PointField> layout) {
        PointField x = layout.get("x");
        PointField y = layout.get("y");
        PointField z = layout.get("z");
        PointField color = layout.get("rgb");
        if (x == null || y == null || z == null) {
            return;
        }
        for (int point = from; point < to; point += step) {
            float across = x.floatAt(data, point);
            float along = y.floatAt(data, point);
            float up = z.floatAt(data, point);
            // An organized cloud has NaN where nothing was measured.
            if (Float.isFinite(across) && Float.isFinite(along) && Float.isFinite(up)) {
                positions.putInt(Float.floatToRawIntBits(across));
                positions.putInt(Float.floatToRawIntBits(along));
                positions.putInt(Float.floatToRawIntBits(up));
                if (color != null) {
                    colors.putInt((data.getInt(point + color.offset()) << Byte.SIZE) | OPAQUE);
                }
            }
        }
    }
}
