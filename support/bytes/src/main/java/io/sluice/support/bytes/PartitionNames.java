package io.sluice.support.bytes;

/** The names that a writer of Hive's {@code key=value} folders and their reader must agree on. */
public final class PartitionNames {
    public static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

    private PartitionNames() {}

    public static boolean isPartition(String folderName) {
        return folderName.indexOf('=') > 0;
    }

    /** The key, in the metadata of a partition's file, of a partition column's type. */
    public static String typeKey(String column) {
        return "sluice.partition." + column;
    }

    /** What precedes each key of a partition column's own metadata there. */
    public static String metadataPrefix(String column) {
        return "sluice.partition_metadata." + column + "/";
    }
}
