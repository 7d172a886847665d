package io.sluice.storage.s3.internal;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.spi.Retries;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Makes clients. They are kept, since a reader of datasets starts a run for each file, and each costs tens of milliseconds. */
final class Clients {
    private static final Cache<List<Object>, S3Client> BY_SETTINGS =
            CacheBuilder.newBuilder().maximumSize(16).build();

    private Clients() {}

    static S3Client of(Settings settings) {
        List<Object> key = S3Options.ALL.stream().<Object>map(settings::find).toList();
        return BY_SETTINGS.asMap().computeIfAbsent(key, unused -> build(settings));
    }

    static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }

    private static S3Client build(Settings settings) {
        Region region = region(settings);
        Optional<String> endpoint = settings.find(S3Options.ENDPOINT)
                .or(() -> variable("AWS_ENDPOINT_URL_S3"))
                .or(() -> variable("AWS_ENDPOINT_URL"));
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(http(settings))
                .overrideConfiguration(configuration -> {
                    configuration.retryStrategy(AwsRetryStrategy.doNotRetry());
                    if (settings.get(S3Options.REQUESTER_PAYS)) {
                        configuration.putHeader("x-amz-request-payer", "requester");
                    }
                })
                .credentialsProvider(Credentials.of(settings, region, () -> http(settings)))
                .region(region)
                .crossRegionAccessEnabled(endpoint.isEmpty())
                // Other services refuse the newer checksums. Parts carry an MD5 instead.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        if (endpoint.filter(address -> !address.matches("https?://[^\\s@?#]+")).isPresent()) {
            throw new OptionException("the S3 endpoint must be a plain address that starts with http:// or https://");
        }
        endpoint.ifPresent(
                address -> builder.endpointOverride(URI.create(address)).forcePathStyle(true));
        return builder.build();
    }

    /** A wrong region costs one redirect, so no metadata service is asked for the right one. */
    private static Region region(Settings settings) {
        Optional<String> named = settings.find(S3Options.REGION)
                .or(() -> variable("AWS_REGION"))
                .or(() -> variable("AWS_DEFAULT_REGION"));
        try {
            return named.map(Region::of).orElseGet(() -> new AwsProfileRegionProvider().getRegion());
        } catch (SdkClientException noProfile) {
            return Region.US_EAST_1;
        }
    }

    private static UrlConnectionHttpClient.Builder http(Settings settings) {
        Duration timeout = Retries.of(settings).timeout();
        UrlConnectionHttpClient.Builder http =
                UrlConnectionHttpClient.builder().connectionTimeout(timeout).socketTimeout(timeout);
        variable("AWS_CA_BUNDLE")
                .or(() -> Credentials.profile().flatMap(profile -> profile.property("ca_bundle")))
                .map(CaBundle::trustManagersOf)
                .ifPresent(trusted -> http.tlsTrustManagersProvider(() -> trusted));
        return http;
    }
}
