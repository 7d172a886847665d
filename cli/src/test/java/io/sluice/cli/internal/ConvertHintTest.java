package io.sluice.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ConvertHintTest {
    @Test
    void theOutputIsNotInsideTheInput() {
        assertThat(ConvertHint.of(List.of("."), null, List.of(), List.of()))
                .isEqualTo("sluice convert . -o ../cli.parquet");
        assertThat(ConvertHint.of(List.of("src"), null, List.of(), List.of())).endsWith(" -o src.parquet");
    }
}
