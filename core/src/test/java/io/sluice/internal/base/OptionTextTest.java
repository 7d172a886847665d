package io.sluice.internal.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.ReadOptions.BadRows;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.internal.data.FieldText;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OptionTextTest {
    @Test
    void commasPartItemsExceptInQuotesAndTypes() {
        assertThat(OptionText.parseList("a, \"b, \"\"c\"\"\" ,d")).containsExactly("a", "b, \"c\"", "d");
        assertThat(FieldText.parse("m=map<string, int8>, \"a=b\"=decimal(4, 2), p=image"))
                .containsExactly(
                        Field.of("m", Type.map(Type.STRING, Type.INT8)),
                        Field.of("a=b", Type.decimal(4, 2)),
                        Field.of("p", Type.NULL).withMetadata(Field.ASSET, "image"));
    }

    @Test
    void valuesAreReadAsPeopleTypeThem() {
        assertThat(List.of("Yes", "off")).map(OptionText::parseBoolean).containsExactly(true, false);
        assertThat(OptionText.parseLong(" 1_000 ")).isEqualTo(1_000);
        assertThat(OptionText.parseChoice("Skip", List.of(BadRows.values()))).isEqualTo(BadRows.SKIP);
        assertThatThrownBy(() -> OptionText.parseChoice("drop", List.of(BadRows.values())))
                .hasMessage("expected one of error, skip");
    }

    @Test
    void aSecretIsNeverTakenForAName() {
        assertThat(OptionText.parseSecrets("a=b=c, d=")).isEqualTo(Map.of("a", "b=c", "d", ""));
        assertThatThrownBy(() -> OptionText.parseSecrets("region=x;token=s3cret"))
                .hasMessageNotContaining("s3cret");
        assertThat(OptionText.nameIn("hfToken:s3cret", List.of("hfToken"))).isEqualTo("hfToken");
        assertThat(OptionText.nameIn("hfTokenhf_A1b2C3d4", List.of("hfToken"))).isEqualTo("hfToken...");
        assertThat(OptionText.nameIn("hf_A1b2C3d4", List.of("hfToken"))).isEmpty();
    }
}
