package io.sluice.internal.datasets.sink;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.Manifest;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The finished shards of a write, one line each, from which a later run resumes. That run reads the rows of those
 * shards again and compares their digest, since nothing else can tell whether a step or a callback has changed.
 */
final class Journal {
    private static final String VERSION =
            requireNonNullElse(Journal.class.getPackage().getImplementationVersion(), "unpackaged");

    /** What a rerun must share, in the order of a line's first fields. */
    private static final List<String> CHANGES = List.of("Sluice's version has", "the inputs have", "the options have");

    private record Line(List<String> run, String schema, long rows, String sha256, String rowDigest) {
        static Optional<Line> parse(String text) {
            List<String> fields = Splitter.on(' ').splitToList(text);
            Long rows = fields.size() == 7 ? Longs.tryParse(fields.get(4)) : null;
            return Optional.ofNullable(rows)
                    .map(count -> new Line(fields.subList(0, 3), fields.get(3), count, fields.get(5), fields.get(6)));
        }

        @Override
        public String toString() {
            return String.join(" ", String.join(" ", run), schema, Long.toString(rows), sha256, rowDigest);
        }
    }

    private final FileFactory factory;
    private final WriteRequest request;
    private final Staging staging;
    private final Schema schema;
    private final List<String> run;
    private final String schemaDigest;
    private final ArrayDeque<Line> toSkip = new ArrayDeque<>();
    private RowDigest skippedDigest;
    private long skippedRows;

    Journal(FileFactory factory) {
        this.factory = factory;
        request = factory.request();
        staging = factory.staging();
        schema = factory.schema();
        WriteRequest.Origin origin = request.origin();
        String options = factory.plan().describe(factory.layout().optionsFreeOnResume());
        run = List.of(
                VERSION,
                origin.inputsDigest(),
                digest(origin.optionsDigest() + options + new TreeMap<>(schema.metadata())));
        schemaDigest = digest(describe(schema.fields(), new StringBuilder()).toString());
        skippedDigest = new RowDigest(schema, request.workers());
    }

    /** All that a file may store of some columns. A type's own spelling leaves out the metadata. */
    @CanIgnoreReturnValue
    private static StringBuilder describe(List<Field> fields, StringBuilder text) {
        for (Field field : fields) {
            text.append(List.of(field.name(), field.type(), field.nullable(), new TreeMap<>(field.metadata())));
            describe(field.type().fields(), text);
        }
        return text;
    }

    private static String digest(String text) {
        return Hashing.murmur3_128().hashUnencodedChars(text).toString();
    }

    /** The first shards of an earlier run, as far as they are whole. Everything else that it left is discarded. */
    List<EncodedFile> resume() throws IOException {
        List<EncodedFile> kept = new ArrayList<>();
        List<String> lines = staging.journal();
        for (String text : lines) {
            Optional<Line> line = Line.parse(text);
            line.ifPresent(this::checkSameRun);
            String name = factory.nameOf("", kept.size());
            // Another schema was a guess at the types that the earlier run had not yet found wrong.
            if (line.isEmpty() || !line.get().schema().equals(schemaDigest) || !isWhole(name, line.get())) {
                break;
            }
            kept.add(factory.reopen(name, line.get().rows(), line.get().sha256()));
            toSkip.addLast(line.get());
        }
        staging.rewind(kept.size(), kept.stream().map(EncodedFile::name).collect(Collectors.toSet()));
        if (!lines.isEmpty()) {
            request.warn("resuming: kept " + kept.size() + " of the " + lines.size()
                    + " shards that the interrupted run finished");
        }
        return kept;
    }

    private void checkSameRun(Line line) {
        for (int i = 0; i < run.size(); i++) {
            if (!run.get(i).equals(line.run().get(i))) {
                throw refusal(CHANGES.get(i));
            }
        }
    }

    private OptionException refusal(String change) {
        return new OptionException("cannot resume " + Messages.printable(request.output()) + ": " + change
                + " changed since the interrupted run; run without --resume to start over");
    }

    private boolean isWhole(String name, Line line) throws IOException {
        try (RandomAccess file = staging.open(name)) {
            return Manifest.sha256Of(file).equals(line.sha256());
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /** Passes over the rows at the start of a block that kept shards hold, and returns how many. */
    int skip(Block block) {
        int done = 0;
        while (done < block.rowCount() && !toSkip.isEmpty()) {
            int rows = (int) Math.min(block.rowCount() - done, toSkip.getFirst().rows() - skippedRows);
            skippedDigest.add(block.slice(done, done + rows));
            skippedRows += rows;
            done += rows;
            if (skippedRows == toSkip.getFirst().rows()) {
                if (!toSkip.removeFirst().rowDigest().equals(skippedDigest.toString())) {
                    throw refusal("the rows have");
                }
                skippedDigest = new RowDigest(schema, request.workers());
                skippedRows = 0;
            }
        }
        return done;
    }

    void checkNothingLeftToSkip() {
        if (!toSkip.isEmpty()) {
            throw refusal("the rows have");
        }
    }

    void record(EncodedFile shard, String rowDigest) throws IOException {
        staging.record(new Line(run, schemaDigest, shard.rows(), shard.sha256(), rowDigest).toString());
    }
}
