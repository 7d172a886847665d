package io.sluice.reader.hdf5;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import java.util.List;

/** The options of {@code Sluice.readHdf5}, beyond those of {@link ReadOptions}. */
public final class Hdf5Options {
    public static final Option<List<String>> GROUPS = Option.list(
                    "groups", "The groups to read, a row each: one glob such as /data/demo_*, or exact paths.")
            .withDefault(List.of("/"));
    public static final Option<List<String>> DATASETS =
            Option.list("datasets", "Paths below each group, as name=path or bare; all by default, or none.");
    public static final Option<List<String>> ATTRS = Option.list(
            "attrs", "Attributes of each group, or of others by paths such as ../env_args, as name=path or bare.");
    public static final Option<String> GROUP_PATH_COLUMN =
            Option.text("groupPathColumn", "Adds a first column of this name that holds each row's group.");
    public static final Option<MissingPolicy> MISSING_POLICY = Option.choice(
                    "missingPolicy", MissingPolicy.class, "What to do when a group lacks a named dataset or attribute.")
            .withDefault(MissingPolicy.ERROR);
    public static final Option<Boolean> TABLE =
            Option.flag("table", "Makes a row of each timestep, the first axis, instead of each group.");
    public static final Option<Boolean> PICTURES =
            Option.flag("pictures", "Reads bytes that hold JPEG or PNG pictures as images, without their padding.");
    public static final Option<Boolean> LINK_ANYWHERE = Option.flag(
            "linkAnywhere", "Lets external links and virtual datasets reach files outside the input's folder.");
    public static final Option<Boolean> CACHE_REMOTE_FILES =
            Option.flag("cacheRemoteFiles", "Downloads a remote file before reading its values, and deletes it after.");

    /** What to do when a group lacks a dataset or attribute that was asked for. */
    public enum MissingPolicy {
        ERROR,
        /** Leave the group out. */
        DROP_ROW,
        SET_NULL
    }

    private Hdf5Options() {}

    /** One glob, or any number of exact paths. */
    public static Setting groups(String... globOrPaths) {
        return GROUPS.is(List.of(globOrPaths));
    }

    /** Each is {@code name=path}, or a path that its last segment names. */
    public static Setting datasets(String... selection) {
        return DATASETS.is(List.of(selection));
    }

    /** Each is {@code name=attribute}, or just the attribute. A path such as {@code ../env_args} reaches another object's. */
    public static Setting attrs(String... selection) {
        return ATTRS.is(List.of(selection));
    }

    public static Setting groupPathColumn(String name) {
        return GROUP_PATH_COLUMN.is(name);
    }

    public static Setting missingPolicy(MissingPolicy policy) {
        return MISSING_POLICY.is(policy);
    }

    public static Setting table() {
        return TABLE.is(true);
    }

    public static Setting pictures() {
        return PICTURES.is(true);
    }

    public static Setting linkAnywhere() {
        return LINK_ANYWHERE.is(true);
    }

    public static Setting cacheRemoteFiles() {
        return CACHE_REMOTE_FILES.is(true);
    }
}
