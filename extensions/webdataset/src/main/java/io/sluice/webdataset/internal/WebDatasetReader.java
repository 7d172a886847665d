package io.sluice.webdataset.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.spi.AbstractReader;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import io.sluice.webdataset.WebDatasetOptions;
import java.io.IOException;
import java.util.List;

/** Reads tar files whose members are named {@code KEY.SUFFIX}. See <a href="https://github.com/webdataset/webdataset">WebDataset</a>. */
public final class WebDatasetReader extends AbstractReader {
    private static final int MAGIC_OFFSET = 257;

    public WebDatasetReader() {
        super(
                "webdataset",
                "WebDataset shards: a row for each key, a column for each suffix",
                List.of(".tar", ".tgz"),
                WebDatasetOptions.SCATTERED_KEYS,
                WebDatasetOptions.SKIP_OTHER_MEMBERS);
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        String header = new String(file.head(TarMembers.BLOCK), ISO_8859_1);
        boolean isTar = header.startsWith("ustar\0", MAGIC_OFFSET) || header.startsWith("ustar  \0", MAGIC_OFFSET);
        return isTar ? Recognition.YES : Recognition.NO;
    }

    @Override
    public Source open(ReadRequest request) {
        return Source.ofFiles(request, new ShardFormat(ReadSettings.of(request)));
    }
}
