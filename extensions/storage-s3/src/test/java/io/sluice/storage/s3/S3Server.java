package io.sluice.storage.s3;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** S3Proxy in a process of its own, on loopback. All tests share it, each in a bucket of its own. */
final class S3Server {
    static final String KEY_ID = "local-identity";
    static final String SECRET = "local-s3cret";
    private static final Supplier<S3Server> SHARED = Suppliers.memoize(S3Server::new);

    final String endpoint;
    final S3Client client;

    private S3Server() {
        try {
            endpoint = "http://127.0.0.1:" + start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        client = S3Client.builder()
                .endpointOverride(URI.create(endpoint))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY_ID, SECRET)))
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .build();
    }

    static S3Server shared() {
        return SHARED.get();
    }

    private static int start() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path properties =
                Files.writeString(Path.of("target", "s3proxy.properties"), """
                s3proxy.endpoint=http://127.0.0.1:%d
                s3proxy.authorization=aws-v4
                s3proxy.ignore-unknown-headers=true
                s3proxy.identity=%s
                s3proxy.credential=%s
                jclouds.provider=transient-nio2
                jclouds.identity=unused
                jclouds.credential=unused
                """.formatted(port, KEY_ID, SECRET));
        Path log = Path.of("target", "s3proxy.log");
        Process process = Samples.java("org.gaul.s3proxy.Main", "--properties", properties.toString())
                .redirectOutput(log.toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        while (!isListening(port)) {
            checkState(process.isAlive(), "S3Proxy did not start; see %s", log);
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
        }
        return port;
    }

    private static boolean isListening(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    String newBucket() {
        String name = "b-" + UUID.randomUUID();
        client.createBucket(request -> request.bucket(name));
        return name;
    }

    void put(String bucket, String key, byte[] content) {
        client.putObject(request -> request.bucket(bucket).key(key), RequestBody.fromBytes(content));
    }

    List<String> keys(String bucket) {
        return client.listObjectsV2(request -> request.bucket(bucket)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    Map<String, String> options() {
        return Map.of(
                "endpoint",
                endpoint,
                "region",
                "us-east-1",
                "accessKeyId",
                KEY_ID,
                "secretAccessKey",
                SECRET,
                "retryMillis",
                "1");
    }
}
