package io.sluice.storage.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.sluice.Sluice;
import io.sluice.storage.s3.Gateway.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command in a JVM of its own, whose token services are on loopback and whose instance metadata is off. */
class S3CredentialsTest {
    private static final String ROLE = "arn:aws:iam::123456789012:role/reader";
    private static final String ROW = "{\"n\":1}\n";

    private final S3Server s3 = S3Server.shared();
    private final String bucket = s3.newBucket();
    private final Map<String, String> environment = new HashMap<>();
    private Gateway tokens;

    @TempDir
    Path home;

    @BeforeEach
    void start() throws IOException {
        s3.put(bucket, "a.jsonl", ROW.getBytes(UTF_8));
        tokens = new Gateway();
        tokens.rule = request -> {
            if (request.path().startsWith("/federation")) {
                return new Answer(200, """
                        {"roleCredentials": {"accessKeyId": "%s", "secretAccessKey": "%s", "sessionToken": "t",
                        "expiration": 99999999999999}}""".formatted(S3Server.KEY_ID, S3Server.SECRET));
            }
            String action = request.body().contains("WebIdentity") ? "AssumeRoleWithWebIdentity" : "AssumeRole";
            return new Answer(200, """
                    <%1$sResponse><%1$sResult><Credentials><AccessKeyId>%2$s</AccessKeyId>
                    <SecretAccessKey>%3$s</SecretAccessKey><SessionToken>t</SessionToken>
                    <Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></%1$sResult></%1$sResponse>""".formatted(action, S3Server.KEY_ID, S3Server.SECRET));
        };
        environment.putAll(Map.of(
                "HOME",
                home.toString(),
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "AWS_REGION",
                "us-east-1",
                "AWS_ENDPOINT_URL",
                tokens.url(),
                "AWS_ENDPOINT_URL_S3",
                s3.endpoint));
    }

    @AfterEach
    void stop() {
        tokens.close();
    }

    private void configure(String profiles) throws IOException {
        Samples.write(home.resolve(".aws/config"), profiles.getBytes(UTF_8));
    }

    private static String keys(String id, String secret) {
        return "[default]\naws_access_key_id=" + id + "\naws_secret_access_key=" + secret + "\n";
    }

    /** Prints the rows of a location, or the failure with all its causes. */
    static final class Cat {
        private Cat() {}

        public static void main(String[] arguments) {
            Sluice.read(arguments[0]).forEach(System.out::println);
        }
    }

    private String cat() throws IOException {
        ProcessBuilder command = Samples.java(Cat.class.getName(), "s3://" + bucket + "/a.jsonl");
        command.environment().clear();
        command.environment().putAll(environment);
        return new String(command.start().getInputStream().readAllBytes(), UTF_8);
    }

    private void useWebIdentity() throws IOException {
        environment.put("AWS_ROLE_ARN", ROLE);
        environment.put(
                "AWS_WEB_IDENTITY_TOKEN_FILE",
                Files.writeString(home.resolve("token"), "w3b-t0ken").toString());
    }

    @Test
    void webIdentityComesBeforeTheDefaultProfile() throws IOException {
        configure(keys("someone-else", "wrong"));
        useWebIdentity();
        assertThat(cat()).endsWith(ROW);
        assertThat(tokens.requests)
                .singleElement()
                .matches(request -> request.body().contains("w3b-t0ken"));
    }

    @Test
    void aRefusedWebIdentityDoesNotFallBackOnTheProfile() throws IOException {
        configure(keys(S3Server.KEY_ID, S3Server.SECRET));
        useWebIdentity();
        tokens.rule = request -> Answer.DENIED;
        assertThat(cat()).contains("web identity was not accepted (403").doesNotContain(ROW, "w3b-t0ken");
    }

    @Test
    void aProfileAssumesItsRole() throws IOException {
        configure(keys("someone-else", "wrong") + "[profile reader]\nsource_profile=default\nrole_arn=" + ROLE);
        environment.put("AWS_PROFILE", "reader");
        assertThat(cat()).endsWith(ROW);
    }

    @Test
    @SuppressWarnings("deprecation") // AWS's tools name the cached token by its SHA-1.
    void aProfileSignsOn() throws IOException {
        configure("""
                [default]
                sso_session=lab
                sso_account_id=123456789012
                sso_role_name=reader
                [sso-session lab]
                sso_region=us-east-1
                sso_start_url=%s
                """.formatted(tokens.url()));
        String token =
                "{\"accessToken\": \"a\", \"expiresAt\": \"" + Instant.now().plusSeconds(86_400) + "\"}";
        Samples.write(
                home.resolve(".aws/sso/cache/" + Hashing.sha1().hashString("lab", UTF_8) + ".json"),
                token.getBytes(UTF_8));
        assertThat(cat()).endsWith(ROW);
    }

    @Test
    void aPrivateAuthorityIsTrustedOnlyIfTheBundleHoldsIt() throws Exception {
        Path store = home.resolve("keys.p12");
        new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        "s3",
                        "-dname",
                        "CN=s3",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "secret",
                        "-keystore",
                        store.toString())
                .start()
                .waitFor();
        KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
        KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
        managers.init(keys, "secret".toCharArray());
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(managers.getKeyManagers(), null, null);
        String pem = "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder()
                        .encodeToString(keys.getCertificate("s3").getEncoded())
                + "\n-----END CERTIFICATE-----\n";
        configure(keys(S3Server.KEY_ID, S3Server.SECRET));

        try (Gateway secured = Gateway.secured(context)) {
            environment.put("AWS_ENDPOINT_URL_S3", secured.url());
            assertThat(cat()).contains("not trusted", "AWS_CA_BUNDLE");
            environment.put(
                    "AWS_CA_BUNDLE",
                    Files.writeString(home.resolve("ca.pem"), pem).toString());
            assertThat(cat()).endsWith(ROW);
        }
    }
}
