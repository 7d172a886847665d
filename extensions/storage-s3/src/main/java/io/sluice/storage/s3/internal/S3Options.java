package io.sluice.storage.s3.internal;

import com.google.common.collect.ImmutableList;
import io.sluice.Option;
import io.sluice.spi.Retries;
import java.util.List;
import java.util.Set;

/** The storage options of S3. Whatever is not given comes from where the AWS SDK looks for it. */
final class S3Options {
    static final Option<String> ENDPOINT =
            Option.text("endpoint", "The address of a service other than AWS; by default AWS_ENDPOINT_URL.");
    static final Option<String> REGION = Option.text("region", "By default AWS_REGION, the profile's, or us-east-1.");
    static final Option<String> KEY_ID =
            Option.text("accessKeyId", "With secretAccessKey, replaces AWS's chain of credentials.");
    static final Option<String> SECRET = Option.text("secretAccessKey", "The secret of accessKeyId.");
    static final Option<String> SESSION = Option.text("sessionToken", "The token of temporary credentials.");
    static final Option<Boolean> ANONYMOUS = Option.flag("anonymous", "Reads a public bucket without credentials.");

    static final Option<Boolean> REQUESTER_PAYS =
            Option.flag("requesterPays", "Accepts the charges of a requester-pays bucket.");
    static final Option<String> ENCRYPTION = Option.text(
                    "serverSideEncryption",
                    "AES256, aws:kms or aws:kms:dsse, for what is written; by default the bucket's.")
            .requiring(Set.of("AES256", "aws:kms", "aws:kms:dsse")::contains, "AES256, aws:kms or aws:kms:dsse");
    static final Option<String> KMS_KEY =
            Option.text("sseKmsKeyId", "The KMS key for what is written; it implies aws:kms.");

    static final List<Option<?>> ALL = ImmutableList.<Option<?>>builder()
            .add(ENDPOINT, REGION, KEY_ID, SECRET, SESSION, ANONYMOUS, REQUESTER_PAYS, ENCRYPTION, KMS_KEY)
            .addAll(Retries.OPTIONS)
            .build();

    private S3Options() {}
}
