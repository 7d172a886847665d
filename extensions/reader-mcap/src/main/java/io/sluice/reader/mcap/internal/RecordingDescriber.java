package io.sluice.reader.mcap.internal;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.reader.mcap.McapOptions;
import io.sluice.reader.mcap.internal.Overview.Topic;
import io.sluice.reader.mcap.internal.bag.Bag;
import io.sluice.reader.mcap.internal.bag.BagFinder;
import io.sluice.reader.mcap.internal.file.Extras;
import io.sluice.reader.mcap.internal.file.Splits;
import io.sluice.spi.Description;
import io.sluice.spi.Input;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadRequest;
import io.sluice.support.bytes.Amounts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Describes each recording: its topics, attachments and metadata, and the options that read it. */
final class RecordingDescriber {
    private static final int MOST_TOPICS = 36;
    private static final int MOST_EXTRAS = 5;
    private static final int LONGEST_ENTRIES = 80;

    private final ReadRequest request;
    private final McapSettings settings;

    RecordingDescriber(ReadRequest request) {
        this.request = request;
        settings = McapSettings.of(request);
    }

    void describeAll(Consumer<Description> trees) throws IOException {
        List<Bag> bags;
        try {
            bags = BagFinder.findAll(request, request.settings().find(McapOptions.JOIN_FILES));
        } catch (OptionException unclearWhichBelongTogether) {
            bags = BagFinder.findAll(request, Optional.of(false));
        }
        for (Bag bag : bags) {
            try (Splits files = bag.open(bag.first())) {
                trees.accept(describe(bag, files, inputOf(bag, bags.size())));
            } catch (DataException e) {
                throw e.at(bag.first().name());
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }
    }

    private String inputOf(Bag bag, int bagCount) {
        String first = bag.first().name();
        if (bagCount == 1 && request.inputs().size() == 1) {
            return Messages.location(request.inputs().get(0));
        }
        int slash = CharMatcher.anyOf("/\\").lastIndexIn(first);
        return bag.files().size() == 1 ? first : slash < 0 ? "." : first.substring(0, slash + 1);
    }

    private Description describe(Bag bag, Splits files, String input) throws IOException {
        Overview overview = Overview.of(bag, files, request);
        Suggestion suggestion = new Suggestion(overview, files, settings);
        Extras extras = overview.indexed().extras(files);
        List<String> losses = Stream.concat(bag.warnings().stream(), overview.indexed().warnings().stream())
                .toList();
        long bytes = bag.files().stream().mapToLong(Input::size).sum();

        List<String> facts = new ArrayList<>(List.of(
                overview.indexed().container().title(),
                Amounts.count(overview.topics().size(), "topic"),
                Amounts.count(overview.messages(), "message"),
                rounded(overview.seconds(), 4).toPlainString() + " s"));
        suggestion
                .clock()
                .flatMap(overview::rateOf)
                .ifPresent(
                        rate -> facts.add("frames at about " + rounded(rate, 3).toPlainString() + " Hz"));
        Description.Builder root = Description.builder()
                .text("input", input)
                .text("format", overview.indexed().container().title())
                .count("files", bag.files().size());
        if (bag.files().size() > 1) {
            facts.add(Amounts.count(bag.files().size(), "file"));
        }
        if (bytes >= 0) {
            root.size("bytes", bytes);
            facts.add(Amounts.bytes(bytes));
        }
        if (!losses.isEmpty()) {
            root.texts("losses", losses);
            facts.add("cut short");
        }
        overview.times()
                .ifPresent(times -> root.count("start_ns", times.first()).count("end_ns", times.last()));
        return root.title(input + ": " + String.join(", ", facts))
                .count("messages", overview.messages())
                .real("duration_s", overview.seconds())
                .children("topics", topicsOf(overview, suggestion))
                .children(
                        "attachments",
                        folded(
                                extras.attachments().stream()
                                        .map(RecordingDescriber::describe)
                                        .toList(),
                                MOST_EXTRAS,
                                "attachment"))
                .children(
                        "metadata",
                        folded(
                                extras.metadata().stream()
                                        .map(RecordingDescriber::describe)
                                        .toList(),
                                MOST_EXTRAS,
                                "metadata"))
                .texts("read_options", optionsFor(bag, overview, suggestion, !losses.isEmpty()))
                .build();
    }

    private List<String> optionsFor(Bag bag, Overview overview, Suggestion suggestion, boolean isCut) {
        List<String> options = new ArrayList<>(suggestion.options());
        request.settings()
                .find(McapOptions.MSG_PATH)
                .ifPresent(folders -> options.add(Suggestion.listOf(
                        McapOptions.MSG_PATH,
                        folders.stream().map(Messages::location).toList())));
        Optional<Boolean> joins = request.settings().find(McapOptions.JOIN_FILES);
        try {
            bag.checkOrder(overview.indexed());
        } catch (DataException clockStartsOver) {
            joins = Optional.of(false);
        }
        joins.ifPresent(joined -> options.add(McapOptions.JOIN_FILES.name() + "=" + joined));
        if (isCut) {
            options.add(McapOptions.ALLOW_TRUNCATED.name() + "=true");
        }
        return options;
    }

    /** By name, unless there are too many to show: then the busiest come first. */
    private static List<Description> topicsOf(Overview overview, Suggestion suggestion) {
        List<Topic> topics = new ArrayList<>(overview.topics());
        if (topics.size() > MOST_TOPICS) {
            topics.sort(Comparator.comparingLong(Topic::messages).reversed());
        }
        List<Description> nodes = new ArrayList<>();
        for (Topic topic : topics) {
            Description.Builder node = Description.builder()
                    .text("topic", topic.name())
                    .text("type", topic.type())
                    .text("encoding", topic.encoding())
                    .count("messages", topic.messages());
            overview.rateOf(topic)
                    .ifPresent(rate -> node.real("rate_hz", rounded(rate, 3).doubleValue()));
            suggestion.noteOn(topic).ifPresent(note -> node.text("note", note));
            nodes.add(node.build());
        }
        return folded(nodes, MOST_TOPICS, "topic");
    }

    private static Description describe(Extras.Attachment attachment) {
        return Description.builder()
                .text("attachment", attachment.name())
                .text("media_type", attachment.mediaType())
                .size("size_bytes", attachment.bytes())
                .build();
    }

    private static Description describe(Extras.Metadata metadata) {
        String entries =
                metadata.values().entrySet().stream().map(Object::toString).collect(joining(", "));
        return Description.builder()
                .text("metadata", metadata.name())
                .text(
                        "entries",
                        Ascii.truncate(CharMatcher.whitespace().collapseFrom(entries, ' '), LONGEST_ENTRIES, "..."))
                .pairs("values", metadata.values())
                .build();
    }

    /** The rest go below one more node, where only JSON shows them. */
    private static List<Description> folded(List<Description> nodes, int most, String column) {
        if (nodes.size() <= most) {
            return nodes;
        }
        List<Description> rest = nodes.subList(most - 1, nodes.size());
        Description more = Description.builder()
                .text(column, "(" + Amounts.count(rest.size()) + " more, in --json)")
                .children("more", rest)
                .build();
        return Stream.concat(nodes.stream().limit(most - 1L), Stream.of(more)).toList();
    }

    private static BigDecimal rounded(double number, int digits) {
        return new BigDecimal(number, new MathContext(digits)).stripTrailingZeros();
    }
}
