package io.sluice.reader.tfrecord.internal;

import io.sluice.Option;
import io.sluice.reader.tfrecord.TfrecordOptions;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Description;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads TFRecord files, a row for each Example or SequenceExample. */
public final class TfrecordReader extends AbstractReader {
    private static final Pattern NAME = Pattern.compile("\\.tfrec(ords?)?(-\\d+-of-\\d+)?(\\.zlib)?$");

    public TfrecordReader() {
        super(
                "tfrecords",
                "TFRecord files of Examples or SequenceExamples",
                List.of(".tfrecord", ".tfrecords", ".tfrec"));
    }

    @Override
    public List<Option<?>> options() {
        return List.of(TfrecordOptions.FEATURES, TfrecordOptions.COMPRESSION);
    }

    @Override
    public boolean recognizesName(String path) {
        return NAME.matcher(path).find();
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        return Framing.isHeader(file.head(Framing.HEADER_BYTES)) ? Recognition.YES : Recognition.NO;
    }

    private static RecordFiles filesOf(ReadRequest request) {
        return new RecordFiles(request.settings().get(TfrecordOptions.COMPRESSION), request.limits());
    }

    @Override
    public void describe(ReadRequest request, Consumer<Description> trees) throws IOException {
        if (request.settings().find(TfrecordOptions.FEATURES).isPresent()) {
            super.describe(request, trees);
        } else {
            trees.accept(Descriptions.ofFiles(request, filesOf(request)));
        }
    }

    @Override
    public Source open(ReadRequest request) {
        RecordFiles files = filesOf(request);
        Optional<List<StatedFeature>> stated =
                request.settings().find(TfrecordOptions.FEATURES).map(StatedFeature::parseAll);
        return stated.isPresent()
                ? Source.ofFiles(request, new StatedFormat(files, stated.get(), request.projection()))
                : Source.ofFiles(request, new InferredFormat(files, request.projection()));
    }
}
