module io.sluice.writer.jsonl {
    requires io.sluice;
    requires static org.jspecify;

    provides io.sluice.spi.Writer with
            io.sluice.writer.jsonl.internal.JsonLinesWriter;
}
