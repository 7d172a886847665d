package io.sluice.cli.internal;

final class CheckCommand extends ReadingAction {
    @Override
    public String description() {
        return "Decodes every value, verifies checksums and any sidecar, and prints the row count. Lists the faults of a LeRobot dataset.";
    }

    @Override
    public void run(Terminal terminal) {
        long rows = pipeline(terminal).check();
        terminal.println(rows + (rows == 1 ? " row" : " rows"));
    }
}
