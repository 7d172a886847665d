package io.sluice.cli.internal;

import static java.util.stream.Collectors.joining;

import io.sluice.Pipeline;
import io.sluice.spi.FilePart;
import io.sluice.spi.Shard;
import io.sluice.support.bytes.Amounts;
import java.util.List;

final class PlanCommand extends ReadingAction {
    private final Flag json = Flag.toggle("--json", "Prints one JSON object.");

    @Override
    List<Flag> ownFlags() {
        return List.of(json);
    }

    @Override
    public String description() {
        return "Shows the shards that the input divides into and what the reader may skip, without reading rows.";
    }

    @Override
    public void run(Terminal terminal) {
        Pipeline pipeline = pipeline(terminal);
        List<Shard> shards = pipeline.listShards();
        String steps = pipeline.explain();
        if (json.isOn()) {
            terminal.println(Json.object("shards", Json.array(shards, PlanCommand::toJson), "steps", Json.text(steps)));
            return;
        }
        Table table = new Table(Integer.MAX_VALUE);
        table.addHeader(List.of("shard", "id", "size", "parts"));
        table.alignRight(0);
        table.alignRight(2);
        for (int i = 0; i < shards.size(); i++) {
            Shard shard = shards.get(i);
            table.add(List.of(
                    Integer.toString(i), shard.id(), Amounts.bytes(shard.estimatedBytes()), describe(shard.parts())));
        }
        terminal.print(table + "\n" + steps);
    }

    private static String toJson(Shard shard) {
        String parts = shard.parts().stream()
                .map(part -> Json.object(
                        "file",
                        Json.text(part.file().location()),
                        "start",
                        part.start(),
                        "end",
                        part.file().size() < 0 ? "null" : part.end()))
                .collect(joining(",", "[", "]"));
        return Json.object(
                "id",
                Json.text(shard.id()),
                "bytes",
                shard.estimatedBytes() < 0 ? "null" : shard.estimatedBytes(),
                "parts",
                parts);
    }

    private static String describe(List<FilePart> parts) {
        if (parts.size() > 2) {
            return describe(parts.get(0)) + ", " + (parts.size() - 2) + " more, "
                    + describe(parts.get(parts.size() - 1));
        }
        return parts.stream().map(PlanCommand::describe).collect(joining(", "));
    }

    private static String describe(FilePart part) {
        boolean isWhole = part.start() == 0 && part.end() >= part.file().size();
        return part.file().name() + (isWhole ? "" : " [" + part.start() + ", " + part.end() + ")");
    }
}
