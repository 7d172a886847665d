package io.sluice.internal.engine;

import io.sluice.Cursor;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.internal.data.Conform;
import io.sluice.internal.data.Widening;
import io.sluice.internal.datasets.Failures;
import io.sluice.internal.datasets.ReadSpec;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Sink;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import io.sluice.spi.Workers;
import io.sluice.spi.WriteRequest;
import io.sluice.spi.Writer;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Feeds a pipeline's output to a writer, all or nothing. */
public final class Writing {
    /** How much of a callback's output is looked at to fix the file's types. */
    private static final long LOOKAHEAD_BYTES = 32 << 20;

    private Writing() {}

    static Cursor<Block> read(String reader, String location, List<Setting> settings, int workers) {
        ReadSpec spec = ReadSpec.of(reader, List.of(location), settings);
        Recipe recipe = new Recipe(spec, List.of(), workers, new RunListener() {});
        return new BlockCursor(() -> Execution.of(recipe).settledPass());
    }

    public static WriteResult run(Recipe recipe, Writer writer, @Nullable String named, List<Setting> given) {
        Settings settings = writer.settingsOf(given);
        String output = Optional.ofNullable(named)
                .or(() -> writer.defaultOutput(settings))
                .filter(name -> !name.isEmpty())
                .orElseThrow(() -> new OptionException("there is no output; name a file or a folder/ with --output"));
        Set<Writer.Need> needs = writer.prepare(output, settings);
        boolean takesRaw =
                needs.contains(Writer.Need.RAW_RECORDS) && recipe.steps().isEmpty();
        Execution execution = Execution.of(
                takesRaw
                        ? recipe.withSpec(recipe.spec().preferringRawRecords(recipe.listener()::warning))
                        : recipe.feeding(writer));
        Storage storage = settings.find(WriteOptions.OUTPUT_STORAGE)
                .map(own -> recipe.spec().plugins().storageOf(output, own))
                .orElseGet(() -> execution.request().storage(output));
        execution.checkNotAnInput(storage, output);
        return execution.run(needs.contains(Writer.Need.SETTLED_TYPES), pass -> {
            ArrayDeque<Block> ahead = new ArrayDeque<>();
            Schema schema = recipe.hasOpenSchema() ? lookAhead(pass, ahead) : pass.schema();
            Blocks blocks = () -> ahead.isEmpty() ? pass.next() : ahead.removeFirst();
            if (schema.size() == 0 && blocks.next() != null) {
                throw new DataException("the rows have no columns, so there is nothing to write");
            }
            if (schema.size() == 0) {
                OutputChecks.checkVacant(storage, output);
                pass.finish();
                recipe.listener().warning("the input has no rows and no columns, so nothing was written");
                return new WriteResult(output, List.of(), 0, 0, 0);
            }
            WriteRequest request = new Target(output, schema, execution, settings, pass.workers(), storage);
            return Failures.at(() -> output, () -> feed(writer.open(request), schema, blocks, pass));
        });
    }

    static Schema lookAhead(Pass pass, ArrayDeque<Block> ahead) {
        Schema united = null;
        long bytes = 0;
        while (bytes < LOOKAHEAD_BYTES) {
            Block block = pass.next();
            if (block == null) {
                break;
            }
            united = Pass.unite(united, block);
            bytes += block.byteSize() + block.rowCount();
            ahead.add(block);
        }
        return united == null ? pass.schema() : united;
    }

    private static WriteResult feed(Sink sink, Schema schema, Blocks blocks, Pass pass) throws IOException {
        try {
            return sink.commit(List.of(fill(sink.part(0), schema, blocks, pass)));
        } catch (IOException | RuntimeException | Error e) {
            try {
                pass.close();
            } finally {
                abort(sink, e);
            }
            throw e;
        }
    }

    static Sink.Receipt fill(Sink.Part part, Schema schema, Blocks blocks, Pass pass) throws IOException {
        for (Block block = blocks.next(); block != null; block = blocks.next()) {
            part.write(fit(block, schema));
        }
        pass.finish();
        return part.finish();
    }

    static void abort(Sink sink, Throwable cause) {
        try {
            sink.abort();
        } catch (IOException | RuntimeException e) {
            cause.addSuppressed(e);
        }
    }

    /** A callback's later blocks may have other types than those that the file began with. */
    private static Block fit(Block block, Schema schema) {
        if (block.schema().equals(schema)) {
            return block;
        }
        List<Field> united = Widening.unite(schema.fields(), block.schema().fields());
        for (int i = 0; i < united.size(); i++) {
            Field field = united.get(i);
            if (i >= schema.size() || !field.equals(schema.field(i))) {
                throw new DataException("a callback made the column " + Messages.quote(field.name()) + " "
                        + field.type() + " after the file's types were fixed; state its type in the step's dtypes");
            }
        }
        return Conform.to(schema, block, Map.of());
    }

    private record Target(
            String output, Schema schema, Execution execution, Settings settings, Workers workers, Storage storage)
            implements WriteRequest {
        @Override
        public Provenance provenance() {
            return execution.provenance();
        }

        @Override
        public Origin origin() {
            return execution.origin();
        }

        @Override
        public void warn(String message) {
            execution.warn(message);
        }

        @Override
        public Staging stage(Staging.Terms terms) throws IOException {
            return storage.stage(output, terms);
        }

        @Override
        public Cursor<Block> read(String reader, String location, List<Setting> given) {
            return Writing.read(reader, location, given, workers().count());
        }

        @Override
        public RandomAccess openOld(String name) throws IOException {
            return storage.open(output + name);
        }
    }
}
