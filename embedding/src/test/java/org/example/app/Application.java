package org.example.app;

import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.expr.Expr;
import io.sluice.lens.SelectorFunction;
import io.sluice.spi.Plugin;
import io.sluice.spi.Plugins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.example.app.closed.Secret;

/** Uses each library that Sluice does, and prints what it reads. It takes a folder to write in, and the sources' root. */
public final class Application {
    record Trip(long id, double fare, float tip, String zone) {}

    /** A bean. */
    public static final class Fare {
        public double fare;
    }

    private static final List<Trip> TRIPS = IntStream.range(0, 300)
            .mapToObj(n -> new Trip(n, n == 0 ? Double.parseDouble("2e23") : n / 10.0, n / 3f, "zone " + n % 7))
            .toList();

    private Application() {}

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        parquet(folder);
        for (String name : List.of("a.jsonl", "a.jsonl.gz", "a.jsonl.zst", "a.csv.gz", "a.arrow")) {
            roundTrip(folder.resolve(name).toString());
        }
        roundTrip(folder + "/shards/", Setting.of("shardSize", "100"), Setting.of("sidecar", "true"));
        System.out.println(
                Files.readString(folder.resolve("shards.metadata.yaml")).contains("rows: 300"));
        Sluice.fromRows(List.of(Map.of("__key__", "a", "txt", "b"))).write(folder + "/a.tar");
        System.out.println(Sluice.read(folder + "/a.tar").take(1).get(0).getString("txt"));
        System.out.println(Sluice.fromRows(TRIPS).write(folder + "/a.rrd").rows());
        samples(Path.of(args[1]));
        plugins();
    }

    private static void parquet(Path folder) throws IOException {
        for (String codec : List.of("zstd", "snappy", "gzip", "lz4", "none")) {
            String file = folder.resolve(codec + ".parquet").toString();
            roundTrip(file, Setting.of("compression", codec), Setting.of("bloomFilter", "zone"));
        }
        Pipeline trips = Sluice.read(folder.resolve("zstd.parquet"));
        System.out.println(trips.take(1).get(0));
        System.out.println(
                trips.filter(Expr.parse("zone = 'zone 3' and id < 100")).count());
        System.out.println(trips.describe().get(0).properties().get("rows"));
        System.out.println(
                trips.stream(Fare.class).skip(1).mapToDouble(trip -> trip.fare).max());

        String keys = Files.writeString(folder.resolve("keys"), "footer=" + "ab".repeat(16))
                .toString();
        Path secret = folder.resolve("encrypted.parquet");
        trips.writeParquet(secret, Setting.of("encryptionKeys", keys));
        System.out.println(
                Sluice.read(secret, Setting.of("decryptionKeys", keys)).check());
    }

    private static void roundTrip(String output, Setting... settings) {
        Sluice.fromRows(TRIPS).write(output, settings);
        Pipeline written = Sluice.read(output);
        if (written.check() != TRIPS.size()
                || !written.stream(Trip.class).toList().equals(TRIPS)) {
            throw new IllegalStateException(output + " reads back otherwise");
        }
    }

    private static void samples(Path root) {
        for (String name : List.of("gz", "bz2", "xz")) {
            print(Sluice.read(root.resolve("embedding/src/test/resources/trips.csv." + name)));
        }
        print(Sluice.read(root.resolve("reader-hdf5/src/test/resources/chunks-latest.h5.gz")));
        print(Sluice.read(root.resolve("extensions/reader-mcap/src/test/resources/lz4.mcap")));
        print(Sluice.read(root.resolve("extensions/reader-mcap/src/test/resources/bags/message")));
        print(Sluice.readAs("zarr", root + "/extensions/reader-zarr/src/test/resources/replay2.zip"));
        print(Sluice.read(root.resolve("extensions/reader-tfrecord/src/test/resources/examples.tfrecord.gz")));
        print(Sluice.read(root.resolve("extensions/reader-tfrecord/src/test/resources/tfds/episodes/arm/1.10.0")));
    }

    private static void print(Pipeline table) {
        List<Row> rows = table.materialize();
        System.out.println(rows.size() + " rows, " + rows.toString().hashCode());
    }

    private static void plugins() {
        Plugins plugins = Plugins.load();
        for (List<? extends Plugin> kind : List.of(
                plugins.readers(), plugins.writers(), plugins.storages(), plugins.all(SelectorFunction.class))) {
            System.out.println(kind.stream().map(Plugin::name).toList());
        }
        System.out.println(plugins.lens("derive").name() + " " + plugins.problems());
        printRefusal(() -> plugins.reader("npy"));
        printRefusal(() -> Sluice.fromRows(List.of(new Secret(1))));
    }

    private static void printRefusal(Runnable call) {
        try {
            call.run();
        } catch (OptionException e) {
            System.out.println("refused: " + e.getMessage());
        }
    }
}
