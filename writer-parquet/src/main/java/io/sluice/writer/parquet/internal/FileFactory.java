package io.sluice.writer.parquet.internal;

import io.sluice.spi.Workers;
import io.sluice.writer.parquet.ParquetWriteOptions;

/** What the files of one write share. */
record FileFactory(WritePlan plan, Workers workers, Compressor compressor, PageScheduler scheduler) {
    FileFactory(WritePlan plan, Workers workers) {
        this(
                plan,
                workers,
                new Compressor(
                        plan.codec(),
                        plan.settings().find(ParquetWriteOptions.COMPRESSION_LEVEL),
                        workers.memoryBudget()),
                new PageScheduler(workers));
    }
}
