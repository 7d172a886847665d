module io.sluice.storage.s3 {
    requires com.google.common;
    requires io.sluice;
    requires io.sluice.support.bytes;
    requires software.amazon.awssdk.services.s3;
    requires static org.jspecify;
    // For the SDK, which has no descriptors to say so.
    requires java.xml;
    requires org.slf4j;

    provides io.sluice.spi.Storage with
            io.sluice.storage.s3.internal.S3Storage;
}
