package io.sluice.spi;

import io.sluice.Option;
import io.sluice.Settings;
import java.util.List;

/** What readers, writers, lenses and storages have in common. A plugin is stateless and cheap to construct. */
public interface Plugin {
    /** A short lower-case name, such as {@code csv}. */
    String name();

    /** One line for {@code sluice plugins}. */
    default String description() {
        return "";
    }

    /** Its own options, apart from those that all plugins of its kind take. */
    default List<Option<?>> options() {
        return List.of();
    }

    /** Whether it reads or writes encrypted files with these settings. Core then encrypts the rows that it spills to disk. */
    default boolean encrypts(Settings settings) {
        return false;
    }
}
