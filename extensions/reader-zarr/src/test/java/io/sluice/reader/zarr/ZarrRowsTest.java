package io.sluice.reader.zarr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.SluiceException;
import io.sluice.data.Type;
import io.sluice.spi.Shard;
import io.sluice.testkit.WatchedFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZarrRowsTest {
    private static final Setting EPISODES = ZarrOptions.rowEnds("meta/episode_ends");
    private static final Setting STEP = ZarrOptions.arrays("data/step");

    @TempDir
    private Path folder;

    private Path store;

    @BeforeEach
    void unpack() throws IOException {
        store = Fixtures.unpack("replay2", folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"replay2", "replay3", "stored64"})
    void rowEndsMakeARowOfEachEpisode(String name) {
        Pipeline episodes = Sluice.read(Fixtures.zip(name), EPISODES);

        assertThat(episodes.schema().names()).containsExactly("index", "data/image", "data/step");
        assertThat(episodes.schema().field("data/image").type())
                .isEqualTo(Type.list(Type.fixedList(Type.fixedList(Type.UINT8, 3), 2)));
        assertThat(Fixtures.texts(episodes, "data/step"))
                .hasSize(12)
                .startsWith("[0, 1]", "[2, 3, 4]", "[]", "[5, 6, 7, 8]");
        assertThat(Fixtures.texts(episodes, "data/image").get(4)).isEqualTo("[[[54, 55, 56], [57, 58, 59]]]");
    }

    @Test
    void anArrayAtTheRootIsCalledValues() {
        assertThat(Sluice.read(store.resolve("data/step")).schema().names()).containsExactly("values");
    }

    @Test
    void shardsOfSlicesEndWhereChunksDo() {
        Pipeline pairs = Sluice.readZarr(
                store,
                STEP,
                ZarrOptions.splitLeadingAxis(),
                ZarrOptions.leadingAxisRowSize(2),
                ReadOptions.numShards(9));

        assertThat(pairs.listShards()).map(Shard::id).containsExactly("0-4", "4-8", "8-12", "12-15");
    }

    @Test
    void aGlobGivesEachStoreItsOwnShardAndIndexes() throws IOException {
        Fixtures.unpack("replay3", folder);
        Pipeline both = Sluice.readZarr(folder + "/replay*", EPISODES, ReadOptions.filePathColumn("store"));

        assertThat(both.listShards()).hasSize(2);
        assertThat(Fixtures.texts(both, "index")).hasSize(24).containsSequence("11", "0");
        assertThat(Fixtures.texts(both, "store").get(12)).endsWith("replay3");
    }

    @Test
    void oneRowReadsOnlyItsOwnChunks() throws IOException {
        Files.writeString(store.resolve("data/step/1"), "damaged");

        assertThat(Fixtures.texts(Sluice.readZarr(store, EPISODES, STEP, ReadOptions.maxRows(1)), "step"))
                .containsExactly("[0, 1]");
        assertThatThrownBy(() -> Sluice.readZarr(store, EPISODES, STEP).materialize())
                .isInstanceOf(DataException.class)
                .hasMessageContaining("data/step/1");
    }

    @Test
    void rowsThatShareAChunkReadItOnce() {
        assertThat(storageCalls(ZarrOptions.rowBatchSize(1), ReadOptions.numShards(5)))
                .isEqualTo(storageCalls());
    }

    private int storageCalls(Setting... more) {
        try (WatchedFolder watched = new WatchedFolder(folder)) {
            AtomicInteger calls = new AtomicInteger();
            watched.beforeEachCall(call -> calls.incrementAndGet());
            Setting[] settings =
                    Stream.concat(Stream.of(EPISODES), Stream.of(more)).toArray(Setting[]::new);
            assertThat(Sluice.readZarr(watched.url("replay2"), settings)
                            .workers(3)
                            .materialize())
                    .hasSize(12);
            return calls.get();
        }
    }

    @Test
    void refusesRowsThatDoNotFit() throws IOException {
        assertRefused("did you mean 'data/step'", ZarrOptions.arrays("data/stop"));
        assertRefused("did you mean 'fps'", ZarrOptions.attrs("fsp"));
        assertRefused("did you mean 'data/step'", ReadOptions.columnsToRead("data/stop"));
        assertRefused("leaves the store", ZarrOptions.arrays("../other"));
        assertRefused("two columns would be named 'index'", EPISODES, ZarrOptions.arrays("index=data/step"));
        assertRefused("exclude each other", EPISODES, ZarrOptions.splitLeadingAxis());
        assertRefused("its length is 12, but 'data/image' has 30", ZarrOptions.splitLeadingAxis());
        assertRefused("not a multiple of 7", STEP, ZarrOptions.splitLeadingAxis(), ZarrOptions.leadingAxisRowSize(7));
        assertRefused("integers along one axis", ZarrOptions.rowEnds("data/image"));
        assertRefused("rowEnds finishes at 29", ZarrOptions.rowEnds("data/step"));
        Files.delete(store.resolve("data/step/1"));
        assertRefused("row 8 ends at 0", ZarrOptions.rowEnds("data/step"));
    }

    @Test
    void anUnsupportedCodecIsNamedAndCanBeLeftOut() throws IOException {
        Fixtures.replace(store.resolve("data/image/.zarray"), "\"blosc\"", "\"zfpy\"");

        assertRefused("data/image: the codec 'zfpy' is not supported", EPISODES);
        assertThat(Sluice.readZarr(store, EPISODES, ReadOptions.columnsToRead("data/step"))
                        .materialize())
                .hasSize(12);
    }

    @Test
    void aBrokenLinkIsNotAMissingChunk() throws IOException {
        Files.delete(store.resolve("data/step/1"));
        Files.createSymbolicLink(store.resolve("data/step/1"), folder.resolve("not-fetched"));

        assertRefused("data/step/1: it is a link", EPISODES);
    }

    @Test
    void aDamagedIndexIsNamed() throws IOException {
        store = Fixtures.unpack("replay3", folder);
        Path shard = store.resolve("data/image/c/0/0/0");
        byte[] bytes = Files.readAllBytes(shard);
        bytes[bytes.length - 9] ^= 1;
        Files.write(shard, bytes);

        assertRefused("fails its CRC-32C", EPISODES);
    }

    @Test
    void damageToABloscChunkIsNeverAnotherKindOfError() throws IOException {
        store = Fixtures.unpack("blosc", folder);
        for (String array : List.of("blosclz", "lz4", "zstd", "zlib")) {
            Path chunk = store.resolve(array + "/0");
            byte[] sound = Files.readAllBytes(chunk);
            for (int at = 0; at < 48; at++) {
                byte[] damaged = sound.clone();
                damaged[at] ^= (byte) 0xA5;
                Files.write(chunk, damaged);
                try {
                    assertThat(Sluice.readZarr(store, ZarrOptions.arrays(array)).materialize())
                            .hasSize(1);
                } catch (DataException e) {
                    assertThat(e).hasMessageContaining(array + "/0");
                }
            }
        }
    }

    private void assertRefused(String message, Setting... settings) {
        assertThatThrownBy(() -> Sluice.readZarr(store, settings).materialize())
                .isInstanceOf(SluiceException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theFingerprintFollowsTheArraysThatAreRead() throws IOException {
        Fixtures.unpack("replay3", folder);
        Pipeline replay = Sluice.readZarr(folder.resolve("replay3"), EPISODES);
        Optional<String> before = replay.source().fingerprint();
        assertThat(replay.source().fingerprint()).isPresent().isEqualTo(before);

        Files.setLastModifiedTime(folder.resolve("replay3/data/image/zarr.json"), FileTime.fromMillis(0));

        assertThat(replay.source().fingerprint()).isNotEqualTo(before);
    }
}
