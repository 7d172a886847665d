package io.sluice.reader.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.Setting;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Headers, comments, blank rows and quotes, as other programs write them. In the tables, ¶ ends a line and → is a tab. */
class LayoutTest extends CsvFixture {
    private Pipeline readLines(String lines, Setting... settings) throws IOException {
        return read(lines.replace('¶', '\n').replace('→', '\t') + "\n", settings);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
        x,y¶1,2¶,¶¶3,4¶,¶, => {x=1, y=2} {x=null, y=null} {x=3, y=4}
        x→y¶→¶1→2 => {x=null, y=null} {x=1, y=2}
        ,¶1,2¶3,4 => {c0=null, c1=null} {c0=1, c1=2} {c0=3, c1=4}
        v¶¶1.5¶¶2.5¶¶ => {v=null} {v=1.5} {v=null} {v=2.5}
        v¶1.5¶""¶2.5¶"" => {v=1.5} {v=null} {v=2.5} {v=null}
        5,,¶,,¶1,x,3¶2,y,4 => {c0=5, c1=null, c2=null} {c0=null, c1=null, c2=null} {c0=1, c1=x, c2=3} {c0=2, c1=y, c2=4}
        5.2,oak¶4.8,elm => {c0=5.2, c1=oak} {c0=4.8, c1=elm}
        1,2,3¶4,5,6 => {c0=1, c1=2, c2=3} {c0=4, c1=5, c2=6}
        0,1¶0,2 => {c0=0, c1=1} {c0=0, c1=2}
        7 => {c0=7}
        NA,.5¶1,.25 => {c0=NA, c1=0.5} {c0=1, c1=0.25}
        2026-01-01,up¶2026-01-02,down => {c0=2026-01-01, c1=up} {c0=2026-01-02, c1=down}
        ann,1999¶bo,1987 => {c0=ann, c1=1999} {c0=bo, c1=1987}
        a/cat.jpg,cat¶b/dog.jpg,dog => {c0=a/cat.jpg, c1=cat} {c0=b/dog.jpg, c1=dog}
        LJ01-1|Hi¶LJ01-2|Ho¶LJ02-1|Ha => {c0=LJ01-1, c1=Hi} {c0=LJ01-2, c1=Ho} {c0=LJ02-1, c1=Ha}
        ham→see you at the door¶ham→I am on my way => {c0=ham, c1=see you at the door} {c0=ham, c1=I am on my way}
        land,2019,2020¶Peru,31,32 => {land=Peru, 2019=31, 2020=32}
        land,1/22/20,1/23/20¶Peru,31,32 => {land=Peru, 1/22/20=31, 1/23/20=32}
        id,0.25,0.5¶1,2.5,3.5 => {id=1, 0.25=2.5, 0.5=3.5}
        0,1,2¶0.5,1.5,2.5 => {0=0.5, 1=1.5, 2=2.5}
        ,0,1¶0,7,8 => {c0=0, 0=7, 1=8}
        ~# a: b, c¶t,v¶1,2¶# swapped¶#again¶# so, it, goes¶3,4~ => {t=1, v=2} {t=3, v=4}
        ~# say, "hi¶t,v¶1,"x"~ => {t=1, v=x}
        ~# x,y¶1.5,2.5~ => {x=1.5, y=2.5}
        ~# made today¶1.5,2.5~ => {c0=1.5, c1=2.5}
        ~##format 4¶#id→n¶a→1~ => {#id=a, n=1}
        ~#,name¶1,Al~ => {#=1, name=Al}
        ~#id,name¶a,Al~ => {#id=a, name=Al}
        ~#win,1¶plain,0~ => {c0=#win, c1=1} {c0=plain, c1=0}
        ~#hex,n¶#f00,1¶#0f0,2~ => {#hex=#f00, n=1} {#hex=#0f0, n=2}
        ~tag¶#a¶# b~ => {tag=#a} {tag=# b}
        ~a,b,c¶#1,x¶2,y,z~ => {a=#1, b=x, c=null} {a=2, b=y, c=z}
        ~# truth, v2¶# t x y¶1.5 2 3¶# lost track¶2.5 4 5~ => {t=1.5, x=2, y=3} {t=2.5, x=4, y=5}
        ~#t x¶1.5 2~ => {t=1.5, x=2}
        ~# time file¶1.5 a.png¶2.5 b.png~ => {time=1.5, file=a.png} {time=2.5, file=b.png}
        ~   1.5   -2 ¶  10.5    3 ~ => {c0=1.5, c1=-2} {c0=10.5, c1=3}
        full name¶Ann Lee¶Bo Ek => {full name=Ann Lee} {full name=Bo Ek}
        made at¶2026-01-01 10:00 => {made at=2026-01-01T10:00}
        "n" "who"¶"1" 5 "Ann Lee"¶"2" 6 "a \\"b\\"" => {c0=1, n=5, who=Ann Lee} {c0=2, n=6, who=a "b"}
        "x"→"y"¶"a"→1→2 => {c0=a, x=1, y=2}
        "x"¶"a"→1¶"b"→2 => {c0=a, x=1} {c0=b, x=2}
        x→y¶a→1→2¶b→3→4 => {c0=a, x=1, y=2} {c0=b, x=3, y=4}
        k,v¶1,"say \\"no\\", then"¶2,"a\\\\b," => {k=1, v=say "no", then} {k=2, v=a\\b,}
        k,v¶"C:\\",1¶"\\\\host,",2 => {k=C:\\, v=1} {k=\\\\host,, v=2}
        k,v¶1,"{""a"":""x\\""y""}" => {k=1, v={"a":"x\\"y"}}
        k→v¶1→"Open¶2→shut" => {k=1, v="Open} {k=2, v=shut"}
        k→v¶1→"Open¶2→end => {k=1, v="Open} {k=2, v=end}
        k|v¶1|"Hi"¶2|he said "no" => {k=1, v="Hi"} {k=2, v=he said "no"}
        k→v¶1→"a→b"¶2→"c ""d""\" => {k=1, v=a→b} {k=2, v=c "d"}
        k→v¶1→"So it goes"¶2→he left => {k=1, v="So it goes"} {k=2, v=he left}
        k→v¶1→"Doe, Jo"¶2→Al Ek => {k=1, v=Doe, Jo} {k=2, v=Al Ek}
        k|v¶1|"a ""b""\"¶2|"c¶d|e" => {k=1, v=a "b"} {k=2, v=c¶d|e}
        k→v¶1→"a¶b" => {k=1, v=a¶b}
        ~k, v¶ a,   b¶c, "d, e"~ => {k= a, v=  b} {k=c, v=d, e}
        k, v¶1,"a, b"¶2, c => {k=1, v=a, b} {k=2, v=c}
        "k","v"¶"1"," a" => {k=1, v= a}
        5 Jan 2026,5%¶6 Feb 2026,6% => {c0=2026-01-05, c1=5%} {c0=2026-02-06, c1=6%}
        Run five¶¶1,2,3¶4,5,6 => {c0=1, c1=2, c2=3} {c0=4, c1=5, c2=6}
        ,who¶0,Al => {c0=0, who=Al}
        a b c¶1  3¶4 5 6 => {a=1, b=null, c=3} {a=4, b=5, c=6}
        a b¶1 2¶ ¶3 4 => {a=1, b=2} {a=null, b=null} {a=3, b=4}
        ~the 0.5 1¶" 1.5 2¶# 2.5 3~ => {c0=the, c1=0.5, c2=1} {c0=", c1=1.5, c2=2} {c0=#, c1=2.5, c2=3}
        ~#a,1¶c,x¶d,3~ => {c0=#a, c1=1} {c0=c, c1=x} {c0=d, c1=3}
        who;city, land¶Al;Oslo, NO => {who=Al, city, land=Oslo, NO}
        "0","1"¶5,6 => {0=5, 1=6}
        "text","spam"¶hi,spam => {text=hi, spam=spam}
        text,spam¶hi,"spam" => {text=hi, spam=spam}
        "1","2"¶"3","4" => {c0=1, c1=2} {c0=3, c1=4}
        "a","b;c"¶x,y;z => {a=x, b;c=y;z}
        id,"v"¶1,"1.50" => {id=1, v=1.50}
        id,"v"¶1,1.50 => {id=1, v=1.5}
        id,v¶1,"1.50" => {id=1, v=1.5}
        "id","v"¶1,"1.50" => {id=1, v=1.5}
        id,"v, w"¶1,"1,234.50" => {id=1, v, w=1234.5}
        "k"→v¶"1"→"a¶2→b" => {k=1, v=a¶2→b}
        a,b¶```¶1,2 => {a=```, b=null} {a=1, b=2}
        """)
    void readsWhatTheWriterMeant(String lines, String rows) throws IOException {
        assertThat(String.join(" ", rows(readLines(lines))))
                .isEqualTo(rows.replace('¶', '\n').replace('→', '\t'));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
        0,1¶0.5,1.5 => header => false => {c0=0.0, c1=1.0} {c0=0.5, c1=1.5}
        a,¶b,1.5 => header => false => {c0=a, c1=null} {c0=b, c1=1.5}
        land,2020¶Peru,31 => header => true => {land=Peru, 2020=31}
        nm,400,410¶a,0.5,0.25 => header => true => {nm=a, 400=0.5, 410=0.25}
        text,spam¶hi,spam => header => true => {text=hi, spam=spam}
        ~# who,city¶ann,Oslo¶bo,Rome~ => skipRows => 0 => {# who=ann, city=Oslo} {# who=bo, city=Rome}
        a,b;c¶x,y;z => delimiter => ; => {a,b=x,y, c=z}
        a,b¶x,2,50¶y,3,75 => rowNames => true => {c0=x, a=2, b=50} {c0=y, a=3, b=75}
        a,b¶1,2¶3,4¶¶x,y,z¶5,6,7¶8,9,0 => skipRows => 4 => {x=5, y=6, z=7} {x=8, y=9, z=0}
        """)
    void refusesTwoReadingsUntilTheNamedOptionChooses(String lines, String option, String choice, String rows)
            throws IOException {
        assertThatThrownBy(() -> readLines(lines).check())
                .isInstanceOf(DataException.class)
                .hasMessageContaining(option);
        assertThat(String.join(" ", rows(readLines(lines, Setting.of(option, choice)))))
                .isEqualTo(rows);
    }

    @Test
    void blankRowsAndCommentsFollowTheOptionsThatTheirWarningsName() throws IOException {
        String lines = "x,y¶1,2¶,¶# note¶3,4¶,";

        assertThat(readLines(lines).count()).isEqualTo(3);
        assertThat(String.join("\n", warnings)).contains("skipBlankRows=true", "skipBlankRows=false", "comments=false");
        assertThat(readLines(lines, CsvOptions.skipBlankRows()).count()).isEqualTo(2);
        assertThat(readLines(lines, CsvOptions.SKIP_BLANK_ROWS.is(false)).count())
                .isEqualTo(4);
        assertThat(readLines(lines, CsvOptions.noComments()).count()).isEqualTo(4);
    }

    @Test
    void statedQuotingIsNotJudged() throws IOException {
        assertThat(rows(readLines("k→v¶1→\"a¶2→b\"", CsvOptions.quote('"')))).containsExactly("{k=1, v=a\n2\tb}");
        assertThat(rows(readLines("k,v¶1,\"a\\\\b\"", CsvOptions.escape(CsvOptions.Escape.BACKSLASH))))
                .containsExactly("{k=1, v=a\\b}");
    }

    @Test
    void findsTheHeaderBelowALongComment() throws IOException {
        assertThat(rows(readLines("##contig=1,length=2¶".repeat(9_000) + "#id→n¶a→1")))
                .containsExactly("{#id=a, n=1}");
    }
}
