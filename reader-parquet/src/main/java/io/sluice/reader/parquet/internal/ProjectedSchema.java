package io.sluice.reader.parquet.internal;

import io.sluice.data.Schema;
import io.sluice.support.parquet.Node;
import io.sluice.support.parquet.RangeIndex;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/**
 * What is read of the files that share a footer's outline.
 *
 * @param columns those that are wanted
 * @param leafCount of all columns
 * @param range a pandas index that is wanted as a column
 */
record ProjectedSchema(
        ByteBuffer outlineKey,
        Schema schema,
        List<Node> columns,
        int leafCount,
        LegacyCalendar calendar,
        CreatedBy writer,
        Optional<RangeIndex> range) {
    ProjectedSchema withColumns(List<Node> newColumns) {
        Schema newSchema =
                schema.withFields(newColumns.stream().map(Node::field).toList());
        return new ProjectedSchema(outlineKey, newSchema, newColumns, leafCount, calendar, writer, range);
    }
}
