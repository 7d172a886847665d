package io.sluice.cli.internal;

import io.sluice.spi.Description;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

final class InspectCommand extends ReadingAction {
    private final Flag json =
            Flag.toggle("--json", "Prints one JSON object for each file or dataset, on a line of its own.");
    private String separator = "";
    private boolean hasAdvised;
    private int described;
    private final List<List<String>> advice = new ArrayList<>();

    @Override
    List<Flag> ownFlags() {
        return List.of(json);
    }

    @Override
    public String description() {
        return "Shows what is in the inputs, such as topics, arrays or row groups, and a command that converts them.";
    }

    @Override
    public void run(Terminal terminal) {
        if (json.isOn()) {
            pipeline(terminal).describe(tree -> terminal.println(DescriptionReport.toJson(tree)));
            return;
        }
        pipeline(terminal).describe(tree -> show(tree, terminal));
        if (!hasAdvised) {
            terminal.println(separator + convertCommand(inputs(), List.of()));
        } else if (described > 1
                && advice.size() == described
                && Set.copyOf(advice).size() == 1) {
            List<String> options = new ArrayList<>(advice.get(0));
            // Nothing else tells one file's episodes from another's.
            options.add("filePathColumn=file_path");
            terminal.println("\nAll " + described + " as one table:\n" + convertCommand(inputs(), options));
        }
    }

    private void show(Description tree, Terminal terminal) {
        terminal.print(separator + DescriptionReport.toText(tree));
        separator = "\n";
        described++;
        if (tree.properties().get("input") instanceof Description.Text input
                && tree.properties().get("read_options") instanceof Description.Texts options) {
            // The reader's name for standard input is a temporary one.
            boolean isPiped = inputs().equals(List.of("-"));
            terminal.println("\n" + convertCommand(isPiped ? inputs() : List.of(input.text()), options.texts()));
            advice.add(options.texts());
        }
        // An input without options is one that no command converts.
        hasAdvised |= tree.properties().containsKey("input");
    }
}
