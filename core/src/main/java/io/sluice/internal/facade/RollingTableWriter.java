package io.sluice.internal.facade;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.CharMatcher;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.sluice.FileOptions;
import io.sluice.OptionException;
import io.sluice.RollOptions;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.StorageException;
import io.sluice.TableWriter;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.data.DeclaredRows;
import io.sluice.internal.data.SchemaFit;
import io.sluice.internal.engine.OutputChecks;
import io.sluice.internal.engine.PushedWrite;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import io.sluice.support.bytes.Amounts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one {@link TableWriter}. Each roll is an append. */
public final class RollingTableWriter<T> implements TableWriter<T> {
    private static final int BLOCK_ROWS = 8 << 10;
    private static final long BLOCK_BYTES = 1 << 20;

    private final String output;
    private final Schema schema;
    private final boolean rolls;
    private final long rollRows;
    private final long rollBytes;
    private final Optional<Long> rollMillis;
    private final PushedWrite write;
    private final Optional<Consumer<Block>> rowCheck;
    private final DeclaredRows rows;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1,
            new ThreadFactoryBuilder()
                    .setDaemon(true)
                    .setNameFormat("sluice-roll")
                    .build());
    private final List<WriteResult> published = new ArrayList<>();
    private long publishedRows;

    /** What the write has been handed since the last roll. */
    private long writtenRows;

    private long writtenBytes;
    private @Nullable ScheduledFuture<?> deadline;
    private boolean isClosed;
    private @Nullable Throwable failure;
    private boolean isFailureKnown;

    /** Opens a writer of this name, or else the one that the output's name asks for. */
    public RollingTableWriter(@Nullable String writer, String named, Schema schema, List<Setting> given) {
        if (named.isEmpty() || schema.size() == 0) {
            throw new OptionException("a writer needs an output, and one or more columns");
        }
        output = Outputs.of(named, given);
        this.schema = schema;
        Settings rolling = Outputs.among(RollOptions.all(), given);
        rolls = given.stream().anyMatch(setting -> Outputs.isFor(RollOptions.all(), setting));
        rollRows = rolling.find(RollOptions.ROLL_ROWS).orElse(Long.MAX_VALUE);
        rollBytes = rolling.find(RollOptions.ROLL_BYTES).orElse(Long.MAX_VALUE);
        rollMillis = rolling.find(RollOptions.ROLL_MILLIS);

        timer.setRemoveOnCancelPolicy(true);

        List<Setting> settings = new ArrayList<>(given);
        settings.removeIf(setting -> Outputs.isFor(RollOptions.all(), setting));
        if (rolls) {
            checkMayRoll(settings);
            settings.add(FileOptions.append());
        }
        Plugins plugins = Plugins.load();
        write = new PushedWrite(
                plugins,
                writer == null ? OutputChecks.writerFor(plugins, output) : plugins.writer(writer),
                output,
                schema,
                settings);
        rowCheck = write.rowCheck();
        rows = new DeclaredRows(schema, rowCheck);
    }

    private void checkMayRoll(List<Setting> settings) {
        if (!output.endsWith("/")) {
            throw new OptionException(
                    "rolling needs a folder, but " + Messages.quote(output) + " is one file; end the output in /");
        }
        Settings others = Outputs.among(List.of(WriteOptions.OVERWRITE, FileOptions.SPLIT), settings);
        if (others.get(WriteOptions.OVERWRITE) || others.find(FileOptions.SPLIT).isPresent()) {
            throw new OptionException(
                    "rolling adds to its folder as the rows come, so it goes with neither overwrite nor split");
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public synchronized void add(T row) {
        checkOpen();
        rows.add(row);
        if (rows.size() >= BLOCK_ROWS || rows.byteSize() >= BLOCK_BYTES) {
            ending(this::handOverRows);
        }
        afterRows();
    }

    @Override
    public synchronized void addBlock(Block given) {
        checkOpen();
        SchemaFit.check(schema, given.schema(), "the writer's schema");
        Block block = SchemaFit.convert(schema, given);
        rowCheck.ifPresent(check -> check.accept(block));
        ending(this::handOverRows);
        for (int from = 0, taken; from < block.rowCount(); from += taken) {
            taken = (int) Math.min(block.rowCount() - from, rollRows - writtenRows);
            Block part = block.slice(from, from + taken);
            ending(() -> handOver(part));
            afterRows();
        }
    }

    private void handOverRows() {
        if (rows.size() > 0) {
            handOver(rows.drain());
        }
    }

    private void handOver(Block block) {
        write.write(block);
        writtenRows += block.rowCount();
        writtenBytes += block.byteSize();
    }

    private void afterRows() {
        if (writtenRows + rows.size() >= rollRows
                || (rollBytes < Long.MAX_VALUE && writtenBytes + rows.byteSize() >= rollBytes)) {
            ending(this::publish);
        } else if (deadline == null && rollMillis.isPresent()) {
            int roll = published.size();
            deadline = timer.schedule(() -> rollOnTime(roll), rollMillis.get(), TimeUnit.MILLISECONDS);
        }
    }

    private synchronized void rollOnTime(int roll) {
        try {
            if (!isClosed && roll == published.size()) {
                ending(this::publish);
            }
        } catch (RuntimeException | Error e) {
            isFailureKnown = false;
        }
    }

    private void publish() {
        handOverRows();
        WriteResult result = write.publish();
        published.add(result);
        publishedRows += result.rows();
        writtenRows = 0;
        writtenBytes = 0;
        cancelDeadline();
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
            deadline = null;
        }
    }

    /** Runs work whose failure ends the writer. */
    private void ending(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            failure = e;
            isFailureKnown = true;
            stop();
            throw e;
        }
    }

    private void stop() {
        isClosed = true;
        cancelDeadline();
        timer.shutdown();
        write.abort();
    }

    private void checkOpen() {
        if (failure != null) {
            isFailureKnown = true;
            throw new StorageException(
                    output,
                    new IOException(
                            "the writer has failed after publishing " + Amounts.count(publishedRows, "row")
                                    + "; open another. " + failure.getMessage(),
                            failure));
        }
        checkState(!isClosed, "the writer is closed");
    }

    private boolean hasWaitingRows() {
        return writtenRows + rows.size() > 0;
    }

    @Override
    public synchronized void roll() {
        checkOpen();
        checkState(rolls, "only a writer that was opened with RollOptions rolls; commit instead");
        if (hasWaitingRows()) {
            ending(this::publish);
        }
    }

    @Override
    public synchronized long publishedRows() {
        return publishedRows;
    }

    @Override
    public synchronized WriteResult commit() {
        checkOpen();
        if (!rolls || hasWaitingRows()) {
            ending(this::publish);
        }
        stop();
        return new WriteResult(
                published.isEmpty()
                        ? CharMatcher.is('/').trimTrailingFrom(output)
                        : published.get(0).output(),
                published.stream().flatMap(result -> result.files().stream()).toList(),
                publishedRows,
                published.stream().mapToLong(WriteResult::bytes).sum(),
                published.stream().mapToLong(WriteResult::rejected).sum(),
                published.stream()
                        .flatMap(result -> result.notes().stream())
                        .distinct()
                        .toList());
    }

    @Override
    public synchronized void close() {
        if (failure != null && !isFailureKnown) {
            checkOpen();
        }
        stop();
    }
}
