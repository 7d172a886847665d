package io.sluice.reader.hdf5;

import io.jhdf.filter.Filter;

/** A stranger's filter, known only to the service loader: a mark, and then each byte XORed with the client data. */
public final class MaskFilter implements Filter {
    @Override
    public int getId() {
        return 300;
    }

    @Override
    public String getName() {
        return "mask";
    }

    @Override
    public byte[] decode(byte[] encoded, int[] clientData) {
        if (encoded[0] != '!') {
            throw new IllegalArgumentException("no mark");
        }
        byte[] plain = new byte[encoded.length - 1];
        for (int i = 0; i < plain.length; i++) {
            plain[i] = (byte) (encoded[i + 1] ^ clientData[0]);
        }
        return plain;
    }
}
