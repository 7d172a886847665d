package io.sluice.support.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HubTest {
    private static Hub hub(String token) {
        return Web.of(Map.of("hf_endpoint", "https://hub.invalid/", "hfToken", token, "region", "other"))
                .hub();
    }

    @Test
    void theTokenIsForTheHubsOwnOriginAlone() throws IOException {
        Hub hub = hub("secret\n");

        assertThat(hub.endpoint()).isEqualTo("https://hub.invalid");
        assertThat(hub.tokenFor(URI.create("https://HUB.invalid:443/a"))).contains("secret");
        assertThat(hub.tokenFor(URI.create("http://hub.invalid/a"))).isEmpty();
        assertThat(hub.tokenFor(URI.create("https://hub.invalid:444/a"))).isEmpty();
        assertThat(hub.tokenFor(URI.create("https://cdn.hub.invalid/a"))).isEmpty();
    }

    @Test
    void refusesATokenThatCannotBeAHeaderWithoutShowingIt() {
        assertThatThrownBy(() -> hub("secret\nmore").tokenFor(URI.create("https://hub.invalid")))
                .hasMessageContaining("copy it again")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aNameStaysTextInAPath() {
        assertThat(Hub.segment("refs/pr 1?")).isEqualTo("refs%2Fpr%201%3F");
        assertThat(Hub.segments("a#b/é%")).isEqualTo("a%23b/%C3%A9%25");
    }
}
