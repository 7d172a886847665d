package io.sluice.writer.parquet.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.spi.Draft;
import io.sluice.spi.Messages;
import io.sluice.spi.RawRecords;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import io.sluice.support.bytes.ByteSink;
import io.sluice.writer.parquet.ExamplesOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** aiwg's training records. Each is judged alone, and one that fails is kept in the rejects file. */
public final class Examples implements Arrangement {
    public static final String SCHEMA_VERSION = "1.0.0";
    public static final String REJECTS = ".rejects.jsonl";

    private static final Pattern REJECTS_START =
            Pattern.compile("(?d)\\{\"source\":\".*\",\"line\":\\d+,\"id\":.*,\"reasons\":\\[");
    private static final int MOST_DROPPED_PATHS = 1000;
    private static final String OTHER_PATHS = "(other fields)";

    private final WriteRequest request;
    private final Rule rule;
    private final Schema schema;
    private final Supplier<String> tableName;
    private final Map<String, Long> dropped = new TreeMap<>();
    private ByteSink unstagedRejects = new ByteSink(0);
    private @Nullable Draft rejects;
    private @Nullable String firstReject;
    private long received;
    private long rejected;

    public Examples(WriteRequest request) {
        this.request = request;
        rule = Rule.ofRecord(request.settings().get(ExamplesOptions.PREFERENCES));
        schema = Schema.of(rule.type().fields());
        tableName = Suppliers.memoize(() -> request.origin().name());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Block apply(Block block) {
        boolean isRaw = block.schema().names().equals(List.of(RawRecords.COLUMN));
        Records records = isRaw
                ? Records.of((StructColumn) block.column(0))
                : Records.ofRows(block, tableName.get(), received + 1);
        Validation[] validations = new Validation[block.rowCount()];
        request.workers().forEach(validations.length, row -> validations[row] = records.judge(rule, row, !isRaw));

        List<Validation> accepted = new ArrayList<>();
        for (int row = 0; row < validations.length; row++) {
            if (validations[row].reasons().isEmpty()) {
                accepted.add(validations[row]);
                account(validations[row]);
            } else {
                reject(records, row, validations[row]);
            }
        }
        received += validations.length;
        Column[] columns = new Column[schema.size()];
        request.workers().forEach(columns.length, index -> columns[index] = columnOf(schema.field(index), accepted));
        return Block.of(schema, columns);
    }

    private static Column columnOf(Field field, List<Validation> accepted) {
        ColumnBuilder column = ColumnBuilder.of(field.type());
        accepted.forEach(validation -> column.add(validation.values().get(field.name())));
        return column.build();
    }

    private void account(Validation validation) {
        for (String path : validation.dropped()) {
            dropped.merge(
                    dropped.size() < MOST_DROPPED_PATHS || dropped.containsKey(path) ? path : OTHER_PATHS,
                    1L,
                    Long::sum);
        }
        if (validation.lostNulls()) {
            request.warn(
                    "tools were read as structs, which cannot tell a null member from an absent one, so null members are left out;"
                            + " convert JSON with no step, columns or dtypes to keep them as written");
        }
    }

    private void reject(Records records, int row, Validation validation) {
        ObjectNode line = JsonNodeFactory.instance
                .objectNode()
                .put("source", records.sources().text(row))
                .put("line", records.lines().getLong(row))
                .put("id", validation.id());
        ArrayNode reasons = line.putArray("reasons");
        validation
                .reasons()
                .forEach(reason ->
                        reasons.addObject().put("field", reason.field()).put("problem", reason.problem()));
        line.put("record", records.texts().getString(row));
        unstagedRejects.put((line + "\n").getBytes(UTF_8));
        if (rejected++ == 0) {
            Validation.Reason reason = validation.reasons().get(0);
            firstReject =
                    records.sources().text(row) + " line " + records.lines().getLong(row) + " ("
                            + (reason.field() == null ? "" : reason.field() + ": ") + reason.problem() + ")";
        }
    }

    /** Writes the rejects of the blocks so far. */
    public void stageRejects(Staging staging) throws IOException {
        if (unstagedRejects.size() > 0) {
            rejects = rejects == null ? staging.create(REJECTS) : rejects;
            rejects.write(unstagedRejects.array(), 0, unstagedRejects.size());
            unstagedRejects = new ByteSink(0);
        }
    }

    /** Whether a file that starts so holds the rejects of an earlier write. */
    public static boolean isRejectsFile(byte[] start) {
        return REJECTS_START.matcher(new String(start, UTF_8)).lookingAt();
    }

    public long rejected() {
        return rejected;
    }

    /** For each unknown field, how many stored records had it. */
    public Map<String, Long> dropped() {
        return dropped;
    }

    /** Reports what was left out. If that is too much, it publishes the rejects alone, and fails. */
    public void conclude(Staging staging) throws IOException {
        String outcome = Messages.printable(rejected + " of " + received + " records were rejected, the first at "
                + firstReject + "; they are in " + staging.location() + REJECTS + " with the reasons");
        long most = request.settings().find(ExamplesOptions.MAX_REJECTS).orElse(Long.MAX_VALUE);
        if (rejected > most || (rejected > 0 && rejected == received)) {
            staging.publishOnly(REJECTS);
            throw new DataException(
                    outcome + (rejected > most ? ". That is more than maxRejects allows" : ". None is left")
                            + ", so nothing else was written");
        }
        if (rejected > 0) {
            request.warn(outcome);
        }
        if (!dropped.isEmpty()) {
            request.warn("unknown fields were dropped: "
                    + dropped.entrySet().stream()
                            .map(field -> Messages.quote(field.getKey()) + " (" + field.getValue()
                                    + (field.getValue() == 1 ? " record)" : " records)"))
                            .collect(joining(", ")));
        }
    }
}
