package io.sluice.data;

import io.sluice.Experimental;
import io.sluice.internal.data.JsonEncoder;
import io.sluice.support.bytes.ByteSink;

/** Spells blocks as JSON Lines. The manual's page on types lists the spelling of each. */
public final class JsonLines {
    private JsonLines() {}

    /** One JSON object and a line feed for each row, in UTF-8. It is strict JSON, so NaN is a string. */
    public static byte[] encode(Block block) {
        return encode(block, JsonEncoder.NonFinite.QUOTED);
    }

    /** The same with NaN and the infinities bare, as Python spells them, so that a column of floats reads back as one. */
    @Experimental
    public static byte[] encodeWithBareNan(Block block) {
        return encode(block, JsonEncoder.NonFinite.BARE);
    }

    private static byte[] encode(Block block, JsonEncoder.NonFinite nonFinite) {
        ByteSink out = new ByteSink((int) Math.min(1 << 20, 64 + 2 * block.byteSize()));
        JsonEncoder rows = JsonEncoder.ofRows(block, nonFinite);
        for (int row = 0; row < block.rowCount(); row++) {
            rows.write(row, out);
            out.put('\n');
        }
        return out.toArray();
    }
}
