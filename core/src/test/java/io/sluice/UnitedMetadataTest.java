package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnitedMetadataTest {
    private static Field field(Type type, String pairs) {
        return new Field(
                "x",
                type,
                true,
                Splitter.on(' ').omitEmptyStrings().withKeyValueSeparator('=').split(pairs));
    }

    /** The fields are elements of lists, since what holds there holds at the top. */
    private static Field unite(String first, String second) {
        return listOf(first).unite(listOf(second)).field(0).type().element();
    }

    private static Schema listOf(String pairs) {
        return Schema.of(Field.of("x", Type.list(field(Type.STRING, pairs))));
    }

    @ParameterizedTest
    @CsvSource({
        "ARROW:extension:name=a, ARROW:extension:name=b",
        "ARROW:extension:name=a, ''",
        "ARROW:extension:name=a ARROW:extension:metadata=1, ARROW:extension:name=a ARROW:extension:metadata=2",
        "sluice:logical_type=GEOMETRY, sluice:logical_type=GEOMETRY sluice:logical_type:crs=srid:3857",
        "unit=m, unit=ft"
    })
    void columnsThatMeanOtherThingsDoNotUnite(String first, String second) {
        assertThatThrownBy(() -> unite(first, second))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("'x[]'");
    }

    @ParameterizedTest
    @CsvSource({
        "ARROW:extension:name=arrow.json ARROW:extension:metadata=, '', ''",
        "note=a PARQUET:field_id=1, note=b PARQUET:field_id=1, PARQUET:field_id=1",
        "sluice:dictionary=int8, sluice:dictionary=int16, sluice:dictionary=int32",
        "sluice:dictionary=int8 sluice:categories=[], '', ''",
        "'', unit=m, unit=m"
    })
    void whatIsTrueOfBothIsKept(String first, String second, String kept) {
        assertThat(unite(first, second).metadata())
                .isEqualTo(field(Type.STRING, kept).metadata());
    }

    @Test
    void aCastKeepsOnlyWhatDoesNotRefineTheType() {
        Field field = field(Type.STRING, "note=a sluice:dictionary=int8 sluice:logical_type=ENUM")
                .withCategories(List.of("a\"", ""));

        assertThat(field.withType(Type.STRING).categories()).contains(List.of("a\"", ""));
        assertThat(field.withType(Type.INT64).metadata()).containsOnlyKeys("note");
    }
}
