package io.sluice.internal.engine;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.FileOptions;
import io.sluice.OptionException;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.StorageException;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.datasets.Failures;
import io.sluice.internal.datasets.sink.FileSink;
import io.sluice.internal.storage.Storages;
import io.sluice.spi.Plugins;
import io.sluice.spi.Sink;
import io.sluice.spi.WriteRequest;
import io.sluice.spi.Writer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Feeds a writer with blocks that its caller brings, and publishes them once or again and again. Not thread-safe. */
public final class PushedWrite implements Target.Feeder {
    private final Writer writer;
    private final Target target;
    private final WorkerPool pool = new WorkerPool(Runtime.getRuntime().availableProcessors());
    private @Nullable Sink sink;
    private Sink.@Nullable Part part;

    /** Checks the settings and the output at once. */
    public PushedWrite(Plugins plugins, Writer writer, String output, Schema schema, List<Setting> given) {
        this.writer = writer;
        Settings checked = writer.settingsOf(given);
        writer.prepare(output, checked);
        if (checked.find(FileOptions.RESUME).orElse(false)) {
            throw new OptionException("pushed rows cannot be read again, so there is nothing to resume; roll instead");
        }
        Storages storages =
                new Storages(plugins, checked.find(WriteOptions.OUTPUT_STORAGE).orElse(Map.of()));
        Settings settings = Writing.settingsFor(writer, output, given, storages);
        target = new Target(output, schema, settings, pool, storages, storages.of(output), this);
        run(this::part);
    }

    @Override
    public WriteRequest.Provenance provenance() {
        return new WriteRequest.Provenance(false, false, Set.of());
    }

    @Override
    public WriteRequest.Origin origin() {
        return new WriteRequest.Origin("memory", "rows", "pushed", "pushed");
    }

    @Override
    public void warn(String message) {
        new RunListener() {}.warning(message);
    }

    private Sink.Part part() throws IOException {
        if (part == null) {
            sink = writer.open(target);
            part = sink.part(0);
        }
        return part;
    }

    /** What refuses rows before they are written, where the writer can tell. It is asked for before the first is. */
    public Optional<Consumer<Block>> rowCheck() {
        return run(() -> sink instanceof FileSink files ? files.rowCheck() : Optional.empty());
    }

    public void write(Block block) {
        run(() -> {
            part().write(block);
            return block;
        });
    }

    /** Publishes what was written since the last time. */
    public WriteResult publish() {
        return run(() -> {
            Sink.Receipt receipt = part().finish();
            WriteResult result = requireNonNull(sink).commit(List.of(receipt));
            sink = null;
            part = null;
            return result;
        });
    }

    /** A failure ends the write. */
    @CanIgnoreReturnValue
    private <T> T run(Failures.Work<T> work) {
        try {
            return Failures.at(target::output, work);
        } catch (RuntimeException | Error e) {
            try {
                abort();
            } catch (RuntimeException also) {
                e.addSuppressed(also);
            }
            throw e;
        }
    }

    /** Stops its threads, and removes what was not published. */
    public void abort() {
        pool.close();
        Sink unfinished = sink;
        sink = null;
        part = null;
        try {
            if (unfinished != null) {
                unfinished.abort();
            }
        } catch (IOException e) {
            throw new StorageException(target.output(), e);
        }
    }
}
