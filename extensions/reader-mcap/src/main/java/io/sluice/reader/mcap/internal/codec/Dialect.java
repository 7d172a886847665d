package io.sluice.reader.mcap.internal.codec;

import java.util.ArrayList;
import java.util.List;

/**
 * What writers of CDR do in different ways, and no header tells.
 *
 * @param sizesLists whether XCDR2's lists of strings or structs have their size before them, as the standard says
 * @param nestsAlike whether, in XCDR2, a nested struct is as extensible as the message, or else final
 */
record Dialect(WideText wideText, boolean sizesLists, boolean nestsAlike) {
    static final Dialect USUAL = new Dialect(WideText.UNITS_OF_FOUR, true, true);

    /** What a {@code wstring}'s length counts, and how wide each UTF-16 unit is. */
    enum WideText {
        /** ROS 2, over both Fast DDS and Cyclone DDS. */
        UNITS_OF_FOUR,
        /** ROS 2 over Cyclone DDS where {@code wchar_t} has two bytes. */
        UNITS_OF_TWO,
        /** DDS-XTypes. */
        BYTES
    }

    /** Those that make a difference to a layout. */
    static List<Dialect> allFor(Layout message, boolean isXcdr2) {
        boolean hasWide = message.has(part -> part.form() == Layout.Form.WIDE_STRING);
        boolean hasLists = isXcdr2 && message.has(Layout::isListOfOthers);
        boolean hasNested = isXcdr2
                && message.members().stream()
                        .anyMatch(member -> member.has(
                                part -> (part.form() == Layout.Form.STRUCT || part.form() == Layout.Form.EMPTY)
                                        && part.extensibility() == Layout.Extensibility.UNSTATED));
        List<Dialect> all = new ArrayList<>();
        for (WideText wide : hasWide ? List.of(WideText.values()) : List.of(USUAL.wideText)) {
            for (boolean sizes : hasLists ? List.of(true, false) : List.of(true)) {
                for (boolean alike : hasNested ? List.of(true, false) : List.of(true)) {
                    all.add(new Dialect(wide, sizes, alike));
                }
            }
        }
        return all;
    }
}
