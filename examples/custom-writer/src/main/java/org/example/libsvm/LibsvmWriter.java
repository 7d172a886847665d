package org.example.libsvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.Messages;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.WriteRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes LIBSVM's text format: the first column is the label, and the others are features, numbered from 1. */
public final class LibsvmWriter implements EncodingWriter {
    @Override
    public String name() {
        return "libsvm";
    }

    @Override
    public String description() {
        return "Labels and sparse features, for LIBSVM, XGBoost and scikit-learn";
    }

    @Override
    public List<String> extensions() {
        return List.of(".libsvm");
    }

    @Override
    public OutputFormat format(WriteRequest request) {
        for (Field field : request.schema().fields()) {
            if (!field.type().kind().isInteger() && !field.type().kind().isFloat()) {
                throw new OptionException(Messages.quote(field.name()) + " is not a number; drop it, or cast it");
            }
        }
        return (schema, out) -> new Encoder(out);
    }

    private record Encoder(OutputStream out) implements FileEncoder {
        @Override
        public void write(Block block) throws IOException {
            for (int row = 0; row < block.rowCount(); row++) {
                StringBuilder line = new StringBuilder(cell(block, 0, row));
                for (int column = 1; column < block.columns().size(); column++) {
                    String value = cell(block, column, row);
                    if (!value.equals("0") && !value.equals("0.0")) {
                        line.append(' ').append(column).append(':').append(value);
                    }
                }
                out.write(line.append('\n').toString().getBytes(UTF_8));
            }
        }

        private static String cell(Block block, int column, int row) {
            if (block.column(column).isNull(row)) {
                throw new DataException("LIBSVM would read a null as 0; fill it in, or drop its row")
                        .at("column "
                                + Messages.quote(block.schema().field(column).name()));
            }
            return block.column(column).text(row);
        }

        /** The format has no footer. */
        @Override
        public void finish() {}
    }
}
