package io.sluice.writer.csv;

class TsvContractTest extends CsvContractTest {
    @Override
    protected String writer() {
        return "tsv";
    }
}
