package io.sluice.webdataset.internal;

import io.sluice.data.Type;
import io.sluice.spi.Limits;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadRequest;
import io.sluice.support.text.StatedText;
import io.sluice.webdataset.WebDatasetOptions;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user said, in a form that can be shipped. */
record ReadSettings(
        WebDatasetOptions.@Nullable ScatteredKeys scatteredKeys,
        boolean skipsOtherMembers,
        Map<String, Type> statedTypes,
        Projection projection,
        Limits limits)
        implements Serializable {
    static ReadSettings of(ReadRequest request) {
        return new ReadSettings(
                request.settings().find(WebDatasetOptions.SCATTERED_KEYS).orElse(null),
                request.settings().get(WebDatasetOptions.SKIP_OTHER_MEMBERS),
                StatedText.typesIn(request.settings()),
                request.projection(),
                request.limits());
    }
}
