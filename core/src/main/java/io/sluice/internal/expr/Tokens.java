package io.sluice.internal.expr;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.OptionException;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of an expression, and a place among them. */
final class Tokens {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<number>(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?)"
                    + "|(?<word>[\\p{L}_][\\p{L}\\p{M}\\p{N}_.]*)|(?<symbol><=|>=|<>|!=|==|//|&&|\\|\\||[-+*/%<>=(),!])");

    /** What a token is. */
    enum Sort {
        NUMBER,
        WORD,
        SYMBOL,
        TEXT,
        QUOTED_NAME,
        END
    }

    record Token(Sort sort, String text, int position) {}

    private final String source;
    private final List<Token> tokens = new ArrayList<>();
    private int next;

    Tokens(String source) {
        this.source = source;
        int at = 0;
        while (at < source.length()) {
            char first = source.charAt(at);
            if (Character.isWhitespace(first) || Character.isSpaceChar(first)) {
                at++;
            } else {
                at = "'\"`".indexOf(first) >= 0 ? addQuoted(at) : addPlain(at);
            }
        }
        tokens.add(new Token(Sort.END, "", at));
    }

    private int addPlain(int at) {
        Matcher match = TOKEN.matcher(source).region(at, source.length());
        if (!match.lookingAt()) {
            throw error(at, "a name, number or operator (text goes in straight 'single quotes')");
        }
        Sort sort = match.group("number") != null ? Sort.NUMBER : match.group("word") != null ? Sort.WORD : Sort.SYMBOL;
        tokens.add(new Token(sort, match.group(), at));
        return match.end();
    }

    private int addQuoted(int start) {
        String quote = source.substring(start, start + 1);
        int end = source.indexOf(quote, start + 1);
        while (end >= 0 && source.startsWith(quote, end + 1)) {
            end = source.indexOf(quote, end + 2);
        }
        if (end < 0) {
            throw error(source.length(), "a closing " + quote);
        }
        tokens.add(new Token(
                quote.equals("'") ? Sort.TEXT : Sort.QUOTED_NAME,
                source.substring(start + 1, end).replace(quote + quote, quote),
                start));
        return end + 1;
    }

    Token peek() {
        return tokens.get(next);
    }

    @CanIgnoreReturnValue
    Token take() {
        return tokens.get(next++);
    }

    /** Takes the next token if it is one of these symbols or keywords. */
    boolean accept(String... spellings) {
        Token token = peek();
        boolean found = (token.sort() == Sort.WORD || token.sort() == Sort.SYMBOL)
                && Arrays.stream(spellings).anyMatch(token.text()::equalsIgnoreCase);
        next += found ? 1 : 0;
        return found;
    }

    void expect(String spelling) {
        if (!accept(spelling)) {
            throw expected("'" + spelling + "'");
        }
    }

    OptionException expected(String what) {
        return error(peek().position(), what);
    }

    private OptionException error(int position, String what) {
        String place = position >= source.length() ? "at its end" : "at " + Messages.quote(source.substring(position));
        return new OptionException(
                "cannot read the expression " + Messages.quote(source) + ": expected " + what + " " + place);
    }
}
