package io.sluice.internal.storage;

import com.google.common.base.Splitter;
import io.sluice.OptionException;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A pattern of paths: {@code *}, {@code ?} and {@code [a-z]} within a name, and {@code **} for any depth of folders. */
final class Glob {
    static final String ANY_DEPTH = "**";

    private final String base;
    private final List<String> segments;

    Glob(String pattern) {
        int slash = pattern.lastIndexOf('/', firstWildcard(pattern));
        base = pattern.substring(0, slash + 1);
        List<String> parts = new ArrayList<>();
        for (String segment : Splitter.on('/').omitEmptyStrings().split(pattern.substring(slash + 1))) {
            boolean leadsWithDepth = segment.startsWith(ANY_DEPTH);
            if (leadsWithDepth) {
                parts.add(ANY_DEPTH);
            }
            if (!segment.equals(ANY_DEPTH)) {
                parts.add(leadsWithDepth ? segment.substring(1) : segment);
            }
        }
        if (parts.get(parts.size() - 1).equals(ANY_DEPTH)) {
            parts.add("*");
        }
        segments = List.copyOf(parts);
    }

    /** The place of the first wildcard, or -1. */
    static int firstWildcard(String text) {
        for (int at = 0; at < text.length(); at++) {
            if ("*?[".indexOf(text.charAt(at)) >= 0) {
                return at;
            }
        }
        return -1;
    }

    /** The folders before the first wildcard, with their last slash; empty for the working folder. */
    String base() {
        return base;
    }

    /** One pattern for each level below the base. */
    List<String> segments() {
        return segments;
    }

    static Pattern compile(String segment) {
        StringBuilder regex = new StringBuilder();
        int at = 0;
        while (at < segment.length()) {
            int character = segment.codePointAt(at);
            int close = character == '[' ? segment.indexOf(']', at + 2) : -1;
            if (close > 0) {
                appendClass(segment.substring(at + 1, close), regex);
                at = close + 1;
            } else {
                regex.append(character == '*' ? ".*" : character == '?' ? "." : literal(character));
                at += Character.charCount(character);
            }
        }
        try {
            return Pattern.compile(regex.toString(), Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new OptionException(
                    Messages.quote(segment) + " is neither a file nor a valid glob: " + e.getDescription(), e);
        }
    }

    private static void appendClass(String members, StringBuilder regex) {
        boolean negated = members.length() > 1 && (members.charAt(0) == '!' || members.charAt(0) == '^');
        regex.append(negated ? "[^" : "[");
        members.substring(negated ? 1 : 0)
                .codePoints()
                .forEach(member -> regex.append(member == '-' ? "-" : literal(member)));
        regex.append(']');
    }

    private static String literal(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
