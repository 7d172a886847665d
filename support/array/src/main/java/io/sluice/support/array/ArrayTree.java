package io.sluice.support.array;

import io.sluice.spi.Description;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A group or an array, as its metadata tells of it.
 *
 * @param array null for a group, and for what cannot be read
 * @param attributes each value as text
 * @param note where a link leads, or why something cannot be read; empty for most
 */
public record ArrayTree(
        String name,
        boolean isGroup,
        @Nullable Array array,
        Map<String, String> attributes,
        List<ArrayTree> members,
        String note) {
    /** The type of the elements, such as {@code float32}, the lengths of the axes, and the filters or codecs. */
    public record Array(String type, List<Long> shape, List<String> filters) {}

    public static ArrayTree group(String name, Map<String, String> attributes, List<ArrayTree> members) {
        return new ArrayTree(name, true, null, attributes, members, "");
    }

    public static ArrayTree array(String name, Array array, Map<String, String> attributes) {
        return new ArrayTree(name, false, array, attributes, List.of(), "");
    }

    /** Something of which only the name is known. */
    public static ArrayTree unreadable(String name, String reason) {
        return new ArrayTree(name, false, null, Map.of(), List.of(), reason);
    }

    public ArrayTree withNote(String text) {
        return new ArrayTree(name, isGroup, array, attributes, members, text);
    }

    /**
     * What {@code inspect} shows of this root: like members are folded, and what passes a screen is only in JSON.
     *
     * @param format such as {@code HDF5}
     * @param readOptions each as {@code KEY=VALUE}
     */
    public Description describe(String input, String format, List<String> readOptions) {
        return TreeDescription.of(FoldedTree.of(this), input, format, readOptions);
    }
}
