package io.sluice.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.spi.Description;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DescriptionReportTest {
    private static final Description TREE = Description.builder()
            .title("a.h5: 1 group")
            .children(
                    "members",
                    List.of(Description.builder()
                            .text("name", "data")
                            .children(
                                    "members",
                                    List.of(Description.builder()
                                            .text("name", "img\033")
                                            .size("stored_bytes", 1500)
                                            .real("hz", 29.97)
                                            .build()))
                            .pairs("attributes", Map.of("unit", "m"))
                            .build()))
            .pairs("attributes", Map.of("by", "me"))
            .build();

    @Test
    void textIndentsChildrenOfTheSameName() {
        assertThat(DescriptionReport.toText(TREE).lines().filter(line -> !line.startsWith("─")))
                .containsExactly(
                        "a.h5: 1 group",
                        "",
                        "name         stored     hz",
                        "data",
                        "  img\\u001b  1.5 kB  29.97",
                        "",
                        "attribute  value",
                        "by         me");
    }

    @Test
    void jsonHasEveryProperty() {
        assertThat(DescriptionReport.toJson(TREE).replace('"', '\''))
                .isEqualTo(
                        "{'members':[{'name':'data','members':[{'name':'img\\u001b','stored_bytes':1500,'hz':29.97}],"
                                + "'attributes':{'unit':'m'}}],'attributes':{'by':'me'}}");
    }
}
