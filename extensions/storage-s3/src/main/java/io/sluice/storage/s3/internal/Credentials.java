package io.sluice.storage.s3.internal;

import static io.sluice.storage.s3.internal.Clients.variable;

import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.spi.Messages;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsWebIdentityTokenFileCredentialsProvider;

/**
 * Chooses who signs the requests. The SDK's chain moves on when a source fails, and would then sign as someone else, so
 * a source that the user has set up is the only one tried.
 */
final class Credentials {
    /** A source of credentials gave none. The message is safe to show. */
    static final class Unavailable extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unavailable(String message) {
            super(message);
        }
    }

    private Credentials() {}

    static AwsCredentialsProvider of(Settings settings, Region region, Supplier<SdkHttpClient.Builder<?>> http) {
        Optional<String> id = settings.find(S3Options.KEY_ID);
        Optional<String> secret = settings.find(S3Options.SECRET);
        if (id.isPresent() != secret.isPresent()) {
            throw new OptionException("the storage options accessKeyId and secretAccessKey go together; give both");
        }
        if (settings.get(S3Options.ANONYMOUS)) {
            return AnonymousCredentialsProvider.create();
        }
        if (id.isEmpty()) {
            return ofEnvironment(region, http);
        }
        Optional<String> session = settings.find(S3Options.SESSION);
        return StaticCredentialsProvider.create(
                session.isPresent()
                        ? AwsSessionCredentials.create(id.get(), secret.orElseThrow(), session.get())
                        : AwsBasicCredentials.create(id.get(), secret.orElseThrow()));
    }

    private static AwsCredentialsProvider ofEnvironment(Region region, Supplier<SdkHttpClient.Builder<?>> http) {
        boolean hasKeys = isSet(SdkSystemSetting.AWS_ACCESS_KEY_ID);
        if (!hasKeys && isSet(SdkSystemSetting.AWS_WEB_IDENTITY_TOKEN_FILE)) {
            return new Explained(
                    WebIdentity.provider(region, http.get()),
                    "the web identity was not accepted",
                    "check AWS_WEB_IDENTITY_TOKEN_FILE and AWS_ROLE_ARN");
        }
        String name = ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow();
        if (!hasKeys && profile().isEmpty() && variable("AWS_PROFILE").isPresent()) {
            throw new OptionException("AWS_PROFILE names " + Messages.quote(name) + ", but there is no such profile");
        }
        if (!hasKeys && profile().filter(Credentials::fetchesCredentials).isPresent()) {
            return new Explained(
                    ProfileCredentialsProvider.create(name),
                    "the AWS profile " + Messages.quote(name) + " gave no credentials",
                    "check it, or renew its login with `aws sso login`");
        }
        return new Explained(
                DefaultCredentialsProvider.builder().build(),
                "no AWS credentials were found",
                "set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY or AWS_PROFILE, or the storage option anonymous=true"
                        + " for a public bucket");
    }

    private static boolean isSet(SdkSystemSetting setting) {
        return setting.getStringValue().filter(value -> !value.isBlank()).isPresent();
    }

    /** The profile in use, if there is one. */
    static Optional<Profile> profile() {
        return ProfileFile.defaultProfileFile().profile(ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow());
    }

    private static boolean fetchesCredentials(Profile profile) {
        return Stream.of("role_arn", "sso_session", "sso_start_url", "credential_process", "login_session")
                .anyMatch(profile.properties()::containsKey);
    }

    /** A class of its own, so that the token service's client loads only when it is needed. */
    private static final class WebIdentity {
        static AwsCredentialsProvider provider(Region region, SdkHttpClient.Builder<?> http) {
            return StsWebIdentityTokenFileCredentialsProvider.builder()
                    .stsClient(StsClient.builder()
                            .region(region)
                            .httpClientBuilder(http)
                            .credentialsProvider(AnonymousCredentialsProvider.create())
                            .build())
                    .build();
        }
    }

    /** Words a failure without the SDK's own message, which can quote a token or a process's output. */
    private record Explained(AwsCredentialsProvider source, String failure, String advice)
            implements AwsCredentialsProvider {
        @Override
        public AwsCredentials resolveCredentials() {
            try {
                return source.resolveCredentials();
            } catch (AwsServiceException e) {
                throw new Unavailable(failure + " (" + Service.answerOf(e) + "); " + advice);
            } catch (RuntimeException e) {
                throw new Unavailable(failure + "; " + advice);
            }
        }
    }
}
