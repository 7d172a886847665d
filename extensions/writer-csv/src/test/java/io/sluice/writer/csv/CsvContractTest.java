package io.sluice.writer.csv;

import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.testkit.WriterContract;
import java.nio.file.Path;
import java.util.List;

class CsvContractTest extends WriterContract {
    @Override
    protected String writer() {
        return "csv";
    }

    @Override
    protected List<Row> readBack(Path output) {
        return Sluice.readCsv(output, ReadOptions.dtypes(CsvFixture.fields("text: string, pair: list<int64>")))
                .materialize();
    }
}
