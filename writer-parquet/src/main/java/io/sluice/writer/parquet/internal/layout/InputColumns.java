package io.sluice.writer.parquet.internal.layout;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.spi.WriteRequest;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * How the columns of a file follow from the input's, which its footer keys describe.
 *
 * @param written the file's columns
 * @param inputNames by the name of each of them that holds an input's column in its type, the name that it had there
 */
public record InputColumns(Schema written, Map<String, String> inputNames) {
    public static InputColumns of(Schema written, WriteRequest.Provenance provenance) {
        Map<String, String> inputNames = new LinkedHashMap<>();
        for (Field field : written.fields()) {
            Field input = provenance.inputColumns().get(field.name());
            if (input != null && input.type().equals(field.type())) {
                inputNames.put(field.name(), input.name());
            }
        }
        return new InputColumns(written, inputNames);
    }

    /** The name under which an input's column is written, if it is. */
    Optional<String> nameOf(String inputName) {
        return inputNames.keySet().stream()
                .filter(name -> inputName.equals(inputNames.get(name)))
                .findFirst();
    }

    /** Of some descriptions by the input's names, those of written columns, by their names. */
    ObjectNode follow(JsonNode byInputName) {
        ObjectNode byName = JsonNodeFactory.instance.objectNode();
        inputNames.forEach((name, inputName) -> {
            if (byInputName.get(inputName) instanceof ObjectNode description) {
                byName.set(name, description.deepCopy());
            }
        });
        return byName;
    }

    /** Descriptions that each hold their column's name, by that name. */
    static ObjectNode byName(JsonNode descriptions, String nameProperty) {
        ObjectNode byName = JsonNodeFactory.instance.objectNode();
        descriptions.forEach(
                description -> byName.set(description.path(nameProperty).asText(), description));
        return byName;
    }
}
