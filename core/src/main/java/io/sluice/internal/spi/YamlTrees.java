package io.sluice.internal.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Longs;
import io.sluice.support.bytes.JsonNodes;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Trees of text, integers and nulls as YAML. Jackson's own YAML module runs only beside its own version of Jackson and
 * of SnakeYAML, which an application rarely has.
 */
public final class YamlTrees {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private static final class Text extends StringWriter implements StreamDataWriter {}

    private YamlTrees() {}

    /** Each text value is in double quotes, on one line. */
    public static String write(JsonNode tree) {
        Text text = new Text();
        new Dump(DumpSettings.builder().setSplitLines(false).build()).dumpNode(toYaml(tree), text);
        return text.toString();
    }

    private static Node toYaml(JsonNode tree) {
        if (tree.isObject()) {
            List<NodeTuple> members = new ArrayList<>();
            for (Map.Entry<String, JsonNode> member : JsonNodes.properties(tree)) {
                members.add(new NodeTuple(
                        new ScalarNode(Tag.STR, member.getKey(), ScalarStyle.PLAIN), toYaml(member.getValue())));
            }
            return new MappingNode(Tag.MAP, members, FlowStyle.BLOCK);
        }
        if (tree.isArray()) {
            List<Node> items = new ArrayList<>();
            tree.forEach(item -> items.add(toYaml(item)));
            return new SequenceNode(Tag.SEQ, items, FlowStyle.BLOCK);
        }
        return tree.isTextual()
                ? new ScalarNode(Tag.STR, tree.asText(), ScalarStyle.DOUBLE_QUOTED)
                : new ScalarNode(tree.isNull() ? Tag.NULL : Tag.INT, tree.asText(), ScalarStyle.PLAIN);
    }

    /** The first document; empty if the text is not YAML. */
    public static Optional<JsonNode> read(String yaml) {
        // The library fails on a surrogate pair at the end of a full buffer.
        LoadSettings anySize = LoadSettings.builder()
                .setCodePointLimit(Integer.MAX_VALUE)
                .setBufferSize(yaml.length() + 1)
                .build();
        try {
            Iterator<Node> documents = new Composer(anySize, new ParserImpl(anySize, new StreamReader(anySize, yaml)));
            return Optional.of(
                    documents.hasNext() ? toTree(documents.next(), new IdentityHashMap<>()) : NODES.nullNode());
        } catch (YamlEngineException | IllegalArgumentException | StackOverflowError e) {
            return Optional.empty();
        }
    }

    /** An alias shares the tree of its anchor, so that none is expanded. */
    private static JsonNode toTree(Node node, IdentityHashMap<Node, JsonNode> made) {
        JsonNode known = made.get(node);
        if (known != null) {
            return known;
        }
        if (node instanceof MappingNode mapping) {
            ObjectNode object = NODES.objectNode();
            made.put(node, object);
            for (NodeTuple member : mapping.getValue()) {
                object.set(toTree(member.getKeyNode(), made).asText(), toTree(member.getValueNode(), made));
            }
            return object;
        }
        if (node instanceof SequenceNode sequence) {
            ArrayNode array = NODES.arrayNode();
            made.put(node, array);
            sequence.getValue().forEach(item -> array.add(toTree(item, made)));
            return array;
        }
        if (!(node instanceof ScalarNode scalar) || node.getTag().equals(Tag.NULL)) {
            return NODES.nullNode();
        }
        Long number = node.getTag().equals(Tag.INT) ? Longs.tryParse(scalar.getValue()) : null;
        return number != null ? NODES.numberNode(number.longValue()) : NODES.textNode(scalar.getValue());
    }
}
