package io.sluice.spark.internal;

import static java.util.Objects.requireNonNullElse;

import io.sluice.OptionException;
import io.sluice.StorageException;
import io.sluice.spi.Messages;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Translates between Hadoop's paths and S3A settings, which Spark's users have, and Sluice's. */
final class HadoopLocations {
    private static final String S3A = "s3a://";
    private static final String S3 = "s3://";

    /** What follows is the path as it is: Hadoop decodes no percent sign. */
    private static final Pattern LOCAL = Pattern.compile("^file:(//(localhost)?)?(?=/([^/]|$))");

    /** Spark 3.5 sets this by itself when no endpoint is given. */
    private static final String AWS_ENDPOINT = "s3.amazonaws.com";

    private static final Map<String, String> CREDENTIALS =
            Map.of("accessKeyId", "access.key", "secretAccessKey", "secret.key", "sessionToken", "session.token");

    private HadoopLocations() {}

    static String toSluice(String path) {
        return path.startsWith(S3A)
                ? S3 + path.substring(S3A.length())
                : LOCAL.matcher(path).replaceFirst("");
    }

    /** A file as {@code input_file_name()} spells it, in the scheme of the paths that were loaded. */
    static String toSpark(String location, List<String> paths) {
        if (location.startsWith("/")) {
            return new Path("file", "", location).toUri().toString();
        }
        if (!location.startsWith(S3)) {
            return Messages.location(location);
        }
        String scheme = paths.stream().anyMatch(path -> path.startsWith(S3A)) ? S3A : S3;
        return new Path(scheme + location.substring(S3.length())).toUri().toString();
    }

    /** The given storage options, and for {@code s3a://} paths what Hadoop's settings add to them. */
    static Map<String, String> storageOptions(List<String> paths, Map<String, String> given, Configuration hadoop) {
        List<Map<String, String>> ofBuckets = paths.stream()
                .filter(path -> path.startsWith(S3A))
                .map(path -> path.substring(S3A.length()).split("/", 2)[0])
                .distinct()
                .map(bucket -> new Bucket(bucket, hadoop).completing(given))
                .distinct()
                .toList();
        if (ofBuckets.size() > 1) {
            throw new OptionException("these buckets have different fs.s3a settings; load each by itself");
        }
        return ofBuckets.isEmpty() ? given : ofBuckets.get(0);
    }

    private record Bucket(String name, Configuration hadoop) {
        Map<String, String> completing(Map<String, String> given) {
            Map<String, String> options = new HashMap<>();
            setting("endpoint")
                    .filter(endpoint -> !endpoint.equals(AWS_ENDPOINT))
                    .ifPresent(endpoint -> options.put("endpoint", withScheme(endpoint)));
            setting("endpoint.region").ifPresent(region -> options.put("region", region));
            // Half of one identity must not meet half of another.
            if (!has(given, "anonymous") && CREDENTIALS.keySet().stream().noneMatch(option -> has(given, option))) {
                if (setting("aws.credentials.provider").orElse("").endsWith("AnonymousAWSCredentialsProvider")) {
                    options.put("anonymous", "true");
                } else {
                    CREDENTIALS.forEach((option, key) -> setting(key).ifPresent(value -> options.put(option, value)));
                }
            }
            options.keySet().removeIf(option -> has(given, option));
            options.putAll(given);
            return options;
        }

        private static boolean has(Map<String, String> given, String option) {
            return given.keySet().stream().anyMatch(key -> Read.spells(key, option));
        }

        private String withScheme(String endpoint) {
            boolean isSecure = !setting("connection.ssl.enabled").orElse("").equalsIgnoreCase("false");
            return endpoint.contains("://") ? endpoint : (isSecure ? "https://" : "http://") + endpoint;
        }

        private Optional<String> setting(String key) {
            return lookUp("fs.s3a.bucket." + name + "." + key).or(() -> lookUp("fs.s3a." + key));
        }

        /** Any setting may be in one of Hadoop's key stores. */
        private Optional<String> lookUp(String key) {
            try {
                return Optional.of(new String(requireNonNullElse(hadoop.getPassword(key), new char[0])).strip())
                        .filter(value -> !value.isEmpty());
            } catch (IOException e) {
                throw new StorageException(key, e);
            }
        }
    }
}
