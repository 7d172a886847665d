package io.sluice.cli.internal;

import com.github.luben.zstd.util.ZstdVersion;
import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Runs the common commands once, so that the launcher can archive the classes that they load. */
public final class Rehearsal {
    private Rehearsal() {}

    /** Takes an empty folder to work in, which is also the JVM's temporary one. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        BuiltInListings.writeTo(folder.resolveSibling("."));
        Main.prepare(new String[] {"convert", "a.parquet"});
        String csv = Files.writeString(
                        folder.resolve("a.csv"),
                        "n,x,s,t,b\n" + "1,0.5,\"a\",2026-01-01 00:00:00,true\n,1e-9,\"a\",,\n".repeat(4_000))
                .toString();
        String jsonl = Files.writeString(folder.resolve("a.jsonl"), "{\"n\":1,\"o\":{\"l\":[\"a\\n\"],\"x\":0.5}}\n")
                .toString();
        for (String input : List.of(csv, jsonl)) {
            String parquet = input + ".parquet";
            run("convert", input, "-o", parquet, "--bloom-filter", "n");
            run("inspect", parquet);
            run("convert", parquet, "-o", input + ".filtered.parquet", "--where", "n > 0 and n in (1, 2)");
            for (String command : List.of("cat", "check", "head", "schema")) {
                run(command, input);
                run(command, parquet, "--max-rows", "5");
            }
            run("convert", input, "-o", parquet, "--overwrite", "--compression", "snappy");
            run("check", parquet);
            run("convert", input, "-o", input + ".shards/", "--sidecar");
            run("check", input + ".shards/");
        }
        String mapping = Files.writeString(
                        folder.resolve("mapping.yaml"),
                        "steps: [{lenses: {apply: [{derive: o, to: [{scalars: [x, .x | mul(2)]}]}]}}]")
                .toString();
        run("chunks", jsonl, "--mapping", mapping);
        run("convert", "--help");
        loadTheRest();
        keepNativeLibraries(folder);
    }

    /** One class that the archive lacks has every jar before its own opened. */
    private static void loadTheRest() throws IOException {
        for (String jar : Splitter.on(File.pathSeparatorChar).split(System.getProperty("java.class.path"))) {
            if (new File(jar)
                    .getName()
                    .matches("sluice-(core|cli|support|writer|reader-(csv|jsonl|parquet|hdf5))-.*")) {
                try (ZipFile classes = new ZipFile(jar)) {
                    classes.stream()
                            .map(ZipEntry::getName)
                            .filter(name ->
                                    name.matches("(io/.*|shaded/sluice/parquet/(format/|bytes/|util/)?[^/]*)\\.class"))
                            .forEach(Rehearsal::load);
                }
            }
        }
    }

    private static void load(String entry) {
        try {
            Class.forName(
                    entry.replace(".class", "").replace('/', '.'),
                    /* initialize= */ false,
                    Rehearsal.class.getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            // It is archived only to save time.
        }
    }

    /** Each codec takes tens of milliseconds to unpack its native library, unless it is given a copy. */
    private static void keepNativeLibraries(Path folder) throws IOException {
        String snappy = System.mapLibraryName("snappyjava");
        try (DirectoryStream<Path> unpacked = Files.newDirectoryStream(folder, "snappy-*" + snappy)) {
            for (Path library : unpacked) {
                Files.copy(library, folder.resolveSibling(snappy));
            }
        }
        String system = System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
        String zstd = "/" + system + "/" + System.getProperty("os.arch") + "/"
                + System.mapLibraryName("zstd-jni-" + ZstdVersion.VERSION);
        try (InputStream library = Rehearsal.class.getResourceAsStream(zstd)) {
            if (library != null) {
                Files.copy(library, folder.resolveSibling("zstd.native"));
            }
        }
    }

    private static void run(String... args) {
        if (Main.run(OutputStream.nullOutputStream(), System.err, 0, args) != 0) {
            throw new IllegalStateException("failed: " + String.join(" ", args));
        }
    }
}
