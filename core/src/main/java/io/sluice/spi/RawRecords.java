package io.sluice.spi;

import io.sluice.Experimental;
import io.sluice.Option;
import io.sluice.data.Field;
import io.sluice.data.Type;

/**
 * How a reader of JSON hands on each record as it was written, for a writer that parses it against a schema of its
 * own. A reader offers this by listing {@link #OPTION}.
 */
@Experimental
public final class RawRecords {
    /** The name of the column when a writer asks for it. */
    public static final String COLUMN = "sluice:record";

    /** {@code problem} is null unless the record is malformed; then the row's other columns are null. */
    public static final Type TYPE = Type.struct(
            Field.of("source", Type.STRING),
            Field.of("line", Type.INT64),
            Field.of("text", Type.STRING),
            Field.of("problem", Type.STRING));

    public static final Option<String> OPTION = Option.text(
            "recordColumn",
            "Appends each record's source, line and text. A malformed line is then a row, with its problem.");

    private RawRecords() {}
}
