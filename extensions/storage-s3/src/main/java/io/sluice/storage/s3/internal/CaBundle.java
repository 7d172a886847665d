package io.sluice.storage.s3.internal;

import io.sluice.OptionException;
import io.sluice.StorageException;
import io.sluice.spi.Messages;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** A PEM file of the authorities to trust in place of the JVM's, as AWS's other tools take it. */
final class CaBundle {
    private CaBundle() {}

    static TrustManager[] trustManagersOf(String file) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate authority : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry("authority " + trusted.size(), authority);
            }
            if (trusted.size() == 0) {
                throw new CertificateException("it is empty");
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(trusted);
            return factory.getTrustManagers();
        } catch (IOException e) {
            throw new StorageException("the CA bundle " + file, e);
        } catch (GeneralSecurityException e) {
            throw new OptionException(
                    "the CA bundle " + Messages.quote(file) + " holds no PEM certificates; check AWS_CA_BUNDLE", e);
        }
    }
}
