package io.sluice.reader.json;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.support.text.Charsets;
import java.nio.charset.Charset;

/** The options of {@code Sluice.readJson} and, but for {@link #LINES}, {@code readJsonl}, beyond those of {@link ReadOptions}. */
public final class JsonOptions {
    public static final Option<Boolean> LINES =
            Option.flag("lines", "Insists on lines, each a record that can be skipped or start a shard.");
    public static final Option<Charset> ENCODING = Charsets.OPTION;

    private JsonOptions() {}

    public static Setting encoding(Charset charset) {
        return ENCODING.is(charset);
    }

    public static Setting lines() {
        return LINES.is(true);
    }
}
