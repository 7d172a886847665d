package io.sluice.internal.engine;

import io.sluice.DataException;
import io.sluice.FileOptions;
import io.sluice.OptionException;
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
import io.sluice.internal.datasets.sink.Appender;
import io.sluice.internal.storage.Compression;
import io.sluice.internal.storage.Storages;
import io.sluice.internal.storage.StreamStorage;
import io.sluice.spi.Messages;
import io.sluice.spi.Sink;
import io.sluice.spi.Storage;
import io.sluice.spi.WriteRequest;
import io.sluice.spi.Writer;
import java.io.IOException;
import java.io.OutputStream;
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

    public static WriteResult run(Recipe recipe, Writer writer, @Nullable String named, List<Setting> given) {
        String output = Optional.ofNullable(named)
                .or(() -> writer.defaultOutput(writer.settingsOf(given)))
                .filter(name -> !name.isEmpty())
                .orElseThrow(() -> new OptionException("there is no output; name a file or a folder/ with --output"));
        return run(recipe, writer, output, given, null);
    }

    /** Writes one file to a stream, as it is encoded. */
    public static WriteResult toStream(Recipe recipe, Writer writer, OutputStream out, List<Setting> given) {
        Settings settings = writer.settingsOf(given);
        if (settings.get(WriteOptions.FOLDER)) {
            throw StreamStorage.holdsOneFile();
        }
        // Core compresses a file whose name says so.
        String suffix = switch (settings.find(FileOptions.COMPRESSION).orElse(FileOptions.Codec.NONE)) {
            case GZIP -> Compression.GZIP.suffix();
            case ZSTD -> Compression.ZSTD.suffix();
            case NONE -> "";
        };
        return run(recipe, writer, "(output stream)" + suffix, given, new StreamStorage(out));
    }

    /** The settings of a write, with what a folder that it appends to adds to them. */
    static Settings settingsFor(Writer writer, String output, List<Setting> given, Storages storages) {
        return writer.settingsOf(
                Failures.at(() -> output, () -> Appender.withPartitionsOf(storages, output, writer, given)));
    }

    static Storages storagesFor(Recipe recipe, Execution execution, Settings settings) {
        return settings.find(WriteOptions.OUTPUT_STORAGE)
                .map(own -> new Storages(recipe.spec().plugins(), own))
                .orElseGet(() -> execution.request().storages());
    }

    private static WriteResult run(
            Recipe recipe, Writer writer, String output, List<Setting> given, @Nullable StreamStorage stream) {
        Settings checked = writer.settingsOf(given);
        Set<Writer.Need> needs = writer.prepare(output, checked);
        if (stream != null && needs.contains(Writer.Need.FOLDER)) {
            throw StreamStorage.holdsOneFile();
        }
        boolean takesRaw =
                needs.contains(Writer.Need.RAW_RECORDS) && recipe.steps().isEmpty();
        Execution execution = Execution.of(
                takesRaw
                        ? recipe.withSpec(recipe.spec().preferringRawRecords(recipe.listener()::warning))
                        : recipe.feeding(writer));
        if (writer.encrypts(checked)) {
            execution.feedEncrypted();
        }
        Storages storages = storagesFor(recipe, execution, checked);
        Storage storage = stream == null ? storages.of(output) : stream;
        execution.checkNotAnInput(storage, output);
        Settings settings = settingsFor(writer, output, given, storages);
        // What a stream has been given cannot be taken back after a wrong guess.
        return execution.run(stream != null || needs.contains(Writer.Need.SETTLED_TYPES), pass -> {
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
            WriteRequest request = new Target(output, schema, settings, pass.workers(), storages, storage, execution);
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
}
