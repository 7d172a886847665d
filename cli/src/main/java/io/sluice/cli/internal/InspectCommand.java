package io.sluice.cli.internal;

import java.util.List;

final class InspectCommand extends ReadingAction {
    private final Flag json =
            Flag.toggle("--json", "Prints one JSON object for each file or dataset, on a line of its own.");
    private String separator = "";

    @Override
    List<Flag> ownFlags() {
        return List.of(json);
    }

    @Override
    public String description() {
        return "Shows what metadata tells of the inputs, such as a Parquet file's row groups, codecs and footer keys.";
    }

    @Override
    public void run(Terminal terminal) {
        pipeline(terminal).describe(tree -> {
            terminal.print(
                    json.isOn() ? DescriptionReport.toJson(tree) + "\n" : separator + DescriptionReport.toText(tree));
            separator = "\n";
        });
    }
}
