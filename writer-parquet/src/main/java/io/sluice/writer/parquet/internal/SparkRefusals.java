package io.sluice.writer.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.Messages;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.JsonKeys;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import shaded.sluice.parquet.format.ColumnChunk;
import shaded.sluice.parquet.format.ColumnMetaData;
import shaded.sluice.parquet.format.Encoding;
import shaded.sluice.parquet.format.LogicalType;
import shaded.sluice.parquet.format.RowGroup;
import shaded.sluice.parquet.format.SchemaElement;

/** Finds the columns of a write that Spark will refuse or misread. Every write asks, so this links no lambda. */
final class SparkRefusals {
    private static final int MOST_NAMED = 20;

    /** 1582-10-15 and 1900-01-01, before which Spark 3.5 must be told the calendar. */
    private static final int FIRST_SURE_DAY = -141_427;

    private static final long FIRST_SURE_MILLI = -2_208_988_800_000L;

    private SparkRefusals() {}

    /** The top-level columns that Spark 3.5 refuses for their encoding or their values, whatever their types. */
    static List<String> inChunks(Footer footer, Schema schema) {
        boolean tellsCalendar = schema.metadata().containsKey(SparkKeys.VERSION);
        Set<String> refused = new HashSet<>();
        for (RowGroup group : footer.rowGroups()) {
            Iterator<ColumnChunk> chunks = group.getColumns().iterator();
            for (SchemaElement element : footer.metadata().getSchema()) {
                if (element.isSetType()) {
                    ColumnMetaData chunk = chunks.next().getMeta_data();
                    if (chunk.getEncodings().contains(Encoding.BYTE_STREAM_SPLIT)
                            || (!tellsCalendar && isAncient(element, chunk))) {
                        refused.add(chunk.getPath_in_schema().get(0));
                    }
                }
            }
        }
        return List.copyOf(refused);
    }

    private static boolean isAncient(SchemaElement element, ColumnMetaData chunk) {
        LogicalType type = element.getLogicalType();
        if (type == null || !chunk.isSetStatistics() || !chunk.getStatistics().isSetMin_value()) {
            return false;
        }
        ByteBuffer least = ByteBuffer.wrap(chunk.getStatistics().getMin_value()).order(ByteOrder.LITTLE_ENDIAN);
        if (type.isSetTIMESTAMP() && type.getTIMESTAMP().isIsAdjustedToUTC()) {
            return least.getLong()
                    < FIRST_SURE_MILLI * (type.getTIMESTAMP().getUnit().isSetMILLIS() ? 1 : 1000);
        }
        return type.isSetDATE() && least.getInt() < FIRST_SURE_DAY;
    }

    /** Fails a write for Spark whose folders Spark would misread. Only all of a key's values tell. */
    static void checkFolders(Schema schema, List<String> keys, List<EncodedFile> files) {
        List<String> misread = SparkFolders.misreadKeys(schema, keys, files);
        if (!misread.isEmpty()) {
            throw new DataException("Spark would take this text in the folders' names for times or numbers;"
                            + " partition by another column, " + SparkArrangement.WAY_OUT)
                    .at("column " + Messages.quote(misread.get(0)));
        }
    }

    /** One line that names the columns, or none. */
    static List<String> notes(Schema schema, List<String> keys, List<EncodedFile> files) {
        Set<String> refused = new HashSet<>(SparkForms.namesAlikeIn(schema.fields()));
        for (EncodedFile file : files) {
            refused.addAll(FooterFacts.of(file).refusedBySpark());
        }
        if (!keys.isEmpty()) {
            refused.addAll(SparkFolders.misreadKeys(schema, keys, files));
        }
        boolean hasSparkSchema = schema.metadata().containsKey(JsonKeys.SPARK_SCHEMA);
        List<String> names = new ArrayList<>();
        for (Field field : schema.fields()) {
            if (refused.contains(field.name()) || !SparkForms.isRead(field, hasSparkSchema)) {
                names.add(Messages.quote(field.name()));
            }
        }
        if (names.isEmpty()) {
            return List.of();
        }
        int named = Math.min(names.size(), MOST_NAMED);
        return List.of("Spark will refuse or misread " + String.join(", ", names.subList(0, named))
                + (names.size() > named ? " and " + (names.size() - named) + " more" : "")
                + "; see --readable-by spark");
    }
}
