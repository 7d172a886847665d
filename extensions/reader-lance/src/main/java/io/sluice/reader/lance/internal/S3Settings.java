package io.sluice.reader.lance.internal;

import io.sluice.Option;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.spi.Plugins;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sluice's storage options for S3, under the names that Lance has for them. */
final class S3Settings {
    private static final Map<String, String> LANCE_NAMES = Map.of(
            "accessKeyId", "aws_access_key_id",
            "secretAccessKey", "aws_secret_access_key",
            "sessionToken", "aws_session_token",
            "anonymous", "aws_skip_signature",
            "requesterPays", "aws_request_payer",
            "region", "aws_region",
            "endpoint", "aws_endpoint",
            "retries", "client_max_retries",
            "timeout", "connect_timeout");

    private S3Settings() {}

    static Map<String, String> forLance(Map<String, String> storageOptions, Map<String, String> environment) {
        List<Option<?>> known = Plugins.load().storages().stream()
                .flatMap(storage -> storage.options().stream())
                .distinct()
                .toList();
        List<Setting> given = storageOptions.entrySet().stream()
                .map(option -> Setting.of(option.getKey(), option.getValue()))
                .toList();
        Settings settings = Settings.of("storage", known, given);

        Map<String, String> lance = new HashMap<>();
        for (Option<?> option : known) {
            String name = LANCE_NAMES.get(option.name());
            if (name != null) {
                settings.find(option).ifPresent(value -> lance.put(name, value.toString()));
            }
        }
        lance.computeIfPresent("connect_timeout", (name, seconds) -> seconds + "s");
        fallBack(lance, "aws_endpoint", environment, "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL");
        fallBack(lance, "aws_region", environment, "AWS_REGION", "AWS_DEFAULT_REGION");
        String endpoint = lance.get("aws_endpoint");
        if (endpoint != null) {
            lance.putIfAbsent("aws_region", "us-east-1");
            lance.put("aws_virtual_hosted_style_request", "false");
            lance.put("allow_http", Boolean.toString(endpoint.startsWith("http://")));
        }
        return lance;
    }

    private static void fallBack(
            Map<String, String> lance, String name, Map<String, String> environment, String... variables) {
        for (String variable : variables) {
            String value = environment.getOrDefault(variable, "");
            if (!value.isBlank()) {
                lance.putIfAbsent(name, value);
            }
        }
    }
}
