package io.sluice.storage.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.data.RobotRow;
import io.sluice.storage.http.servers.HubServer;
import io.sluice.storage.http.servers.Samples;
import io.sluice.storage.http.servers.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HubTest {
    private static final String DATA = "hf://datasets/org/name/data";

    private HubServer hub;
    private Path main;

    @BeforeEach
    void start(@TempDir Path dir) throws IOException {
        hub = new HubServer(dir);
        main = hub.commit("org/name", "main");
        for (int part = 0; part < 8; part++) {
            Samples.episodes(part, 1, 10).writeParquet(main.resolve("data/part-" + part + ".parquet"));
        }
    }

    @AfterEach
    void stop() {
        hub.close();
    }

    private Pipeline read(String location) {
        return Sluice.read(location, ReadOptions.storageOptions(hub.options()));
    }

    @Test
    void listsEveryPageAndGivesTheTokenToTheHubAlone() {
        hub.token = "hf_t0ken";
        assertThat(Samples.ids(read(DATA + "/*.parquet"))).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L);
        assertThat(hub.cdn.requests).isNotEmpty().allMatch(request -> request.authorization() == null);
        assertThat(read(hub.url() + "/datasets/org/name/resolve/main/data/part-3.parquet")
                        .count())
                .isOne();
    }

    @Test
    void aRunKeepsTheCommitThatItFirstSaw() {
        AtomicBoolean hasMoved = new AtomicBoolean();
        hub.fault = exchange -> {
            if (hub.requests.size() > 2 && !hasMoved.getAndSet(true)) {
                Samples.episodes(99, 1, 10)
                        .writeParquet(hub.commit("org/name", "main").resolve("data/part-7.parquet"));
            }
            return false;
        };
        assertThat(Samples.ids(read(DATA))).hasSize(8).endsWith(7L);
        assertThat(Samples.ids(read(DATA))).containsExactly(99L);
    }

    @Test
    void aRenamedRepositoryIsFoundByItsOldName() {
        hub.fault = exchange -> {
            String asked = exchange.getRequestURI().toString();
            return asked.contains("/org/old/")
                    && WebServer.reply(exchange, 307, "Location", asked.replace("/org/old/", "/org/name/"));
        };
        Pipeline rows = Sluice.read(
                "hf://datasets/org/old/data",
                ReadOptions.storageOptions(hub.options()),
                ReadOptions.filePathColumn("file"));

        assertThat(rows.materialize())
                .hasSize(8)
                .allMatch(row -> row.getString("file").contains("@" + main.getFileName()));
    }

    @Test
    void oneFileAmongManyFoldersTakesOneListing() throws IOException {
        hub.pageSize = 1000;
        Path wide = hub.commit("org/wide", "main");
        for (int folder = 0; folder < 600; folder++) {
            Files.createDirectories(wide.resolve("all/" + folder));
        }
        Samples.episodes(7, 1, 10).writeParquet(wide.resolve("all/300/train.parquet"));
        for (String path : List.of("/all", "/**/*.parquet", "/all/*/train.parquet")) {
            hub.requests.clear();
            assertThat(Samples.ids(read("hf://datasets/org/wide" + path))).containsExactly(7L);
            assertThat(hub.apiCalls()).as(path).isOne();
        }
        hub.requests.clear();
        assertThat(read("hf://datasets/org/wide/all/300/train.parquet").count()).isOne();
        assertThat(hub.apiCalls()).isZero();
    }

    @Test
    void aMirrorThatRedirectsEverythingKeepsTheCommit() throws IOException {
        try (WebServer mirror = new WebServer(main)) {
            mirror.fault = exchange -> WebServer.reply(exchange, 308, "Location", hub.url() + exchange.getRequestURI());
            Pipeline rows = Sluice.read(
                    DATA,
                    ReadOptions.storageOptions(Map.of("hfEndpoint", mirror.url(), "hfToken", "hf_t0ken")),
                    ReadOptions.filePathColumn("file"));
            assertThat(rows.materialize())
                    .hasSize(8)
                    .allMatch(row -> row.getString("file").contains("@" + main.getFileName()));
            assertThat(hub.requests).allMatch(request -> request.authorization() == null);
        }
    }

    @Test
    void theCommitIsAskedForIfNoHeaderTellsIt() {
        hub.fault =
                exchange -> exchange.getRequestURI().getPath().endsWith("README.md") && WebServer.reply(exchange, 404);
        assertThat(read(DATA).count()).isEqualTo(8);
        assertThat(hub.requests).noneMatch(request -> request.path().contains("/main/data"));
    }

    @Test
    void aLerobotDatasetIsReadAtItsVersionTag() throws IOException {
        Path newest = hub.commit("org/cubes", "main");
        Samples.copy(Samples.CUBES, newest);
        hub.commit("org/cubes", "v2.1");
        assertThat(videoOf("hf://datasets/org/cubes")).contains("@" + newest.getFileName());
        Path tagged = hub.commit("org/cubes", "v3.0");
        Samples.copy(Samples.CUBES, tagged);
        assertThat(videoOf("hf://datasets/org/cubes")).contains("@" + tagged.getFileName());
        assertThat(videoOf("hf://datasets/org/cubes@main")).contains("@" + newest.getFileName());
    }

    private String videoOf(String dataset) {
        return RobotRow.of(read(dataset).take(1).get(0))
                .videos()
                .get("observation.images.top")
                .path();
    }

    @Test
    void anExpiredLinkIsResolvedAgain() {
        Samples.episodes(0, 100, 10_000).writeParquet(main.resolve("large.parquet"));
        WebServer.Fault checksSignature = hub.cdn.fault;
        hub.cdn.fault = exchange -> {
            boolean isRefused = checksSignature.answers(exchange);
            hub.epoch.addAndGet(isRefused ? 0 : 1);
            return isRefused;
        };
        assertThat(read("hf://datasets/org/name/large.parquet").workers(1).materialize())
                .isEqualTo(Sluice.read(main.resolve("large.parquet")).materialize());
    }

    @Test
    void aRateLimitIsWaitedOutUnlessThatTakesTooLong() {
        hub.fault = exchange -> hub.requests.size() % 3 == 0
                && WebServer.reply(exchange, 429, "RateLimit", "\"api\";r=0;t=0", "Retry-After", "9999");
        assertThat(read(DATA).count()).isEqualTo(8);
        hub.fault = exchange -> WebServer.reply(exchange, 429, "RateLimit", "\"api\";r=0;t=3600");
        assertThatThrownBy(read(DATA)::count).hasMessageContaining("60 minutes");
    }

    @Test
    void readsABucket() throws IOException {
        Samples.copy(main, hub.folder.resolve("org/pail"));
        assertThat(read("hf://buckets/org/pail/data/part-[12].parquet").count()).isEqualTo(2);
    }

    @Test
    void eachRefusalNamesItsCause() {
        assertThatThrownBy(read("hf://datasets/org/other/a.parquet")::count)
                .hasMessageContainingAll("no such repository", "HF_TOKEN");
        assertThatThrownBy(read("hf://datasets/org/name@v9/data")::count).hasMessageContaining("no such revision");
        assertThatThrownBy(read(DATA + "/none.parquet")::count).hasMessageContaining("no such file");
        assertThatThrownBy(read(DATA + "/../../x")::count).isInstanceOf(OptionException.class);
        Pipeline withoutAccess = read(DATA);
        hub.token = "hf_t0ken";
        assertThatThrownBy(withoutAccess::count).hasMessageContainingAll("gated", "HF_TOKEN");
    }

    @Test
    void aFailureBehindARedirectShowsNoSecret() {
        hub.token = "hf_t0ken";
        hub.cdn.mostBodyBytes = 0;
        assertThat(Throwables.getStackTraceAsString(catchThrowable(read(DATA)::count)))
                .contains("part-0.parquet")
                .doesNotContain(HubServer.SIGNATURE, hub.token);
    }

    @Test
    void oneLerobotEpisodeFetchesNoVideoBytes() throws IOException {
        Samples.copy(Samples.CUBES, hub.commit("org/cubes", "main"));
        RobotRow episode = RobotRow.of(read("hf://datasets/org/cubes").take(1).get(0));
        assertThat(episode.numFrames()).isEqualTo(4);
        assertThat(episode.videos().get("observation.images.top").path())
                .matches("hf://datasets/org/cubes@[0-9a-f]{40}/videos/.*\\.mp4");
        assertThat(hub.cdn.requests).anyMatch(request -> request.path().contains("/data/"));
        assertThat(Iterables.concat(hub.requests, hub.cdn.requests))
                .noneMatch(request -> request.path().endsWith(".mp4"));
    }
}
