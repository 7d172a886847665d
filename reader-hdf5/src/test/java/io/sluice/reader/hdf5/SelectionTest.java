package io.sluice.reader.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.RunListener;
import io.sluice.SluiceException;
import io.sluice.data.Row;
import io.sluice.data.Type;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
    @TempDir
    Path dir;

    private Pipeline demos(String options) {
        return Fixtures.read(Fixtures.unpack("demos-earliest", dir), options);
    }

    private Pipeline oddities(String options) {
        return Fixtures.read(Fixtures.unpack("oddities-latest", dir), options);
    }

    private static List<Object> column(Pipeline pipeline, String name) {
        return pipeline.materialize().stream().map(row -> row.get(name)).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /data/demo_*            | /data/demo_1 /data/demo_2 /data/demo_3 /data/demo_10
            data/demo_[12]          | /data/demo_1 /data/demo_2
            **/obs                  | /data/demo_1/obs /data/demo_2/obs /data/demo_3/obs /data/demo_10/obs
            /data/demo_1*/**        | /data/demo_1 /data/demo_1/obs /data/demo_10 /data/demo_10/obs
            data/demo_3,none,/data/ | /data/demo_3 /data
            """)
    void groupsComeInNaturalOrListedOrder(String groups, String expected) {
        assertThat(column(demos("datasets=none groupPathColumn=g groups=" + groups), "g"))
                .isEqualTo(List.of(expected.split(" ")));
    }

    @Test
    void aMissingDatasetOrAttributeFollowsThePolicy() {
        String options = "groups=/data/* datasets=r=reward attrs=steps,who=operator missingPolicy=";
        assertThatThrownBy(() -> demos(options + "error").check())
                .hasMessageContainingAll("/data/demo_2", "no dataset 'reward'", "obs/image", "drop_row");
        assertThat(demos(options + "error maxRows=1").check()).isEqualTo(1);
        assertThat(column(demos(options + "drop_row"), "steps")).containsExactly(5L, 7L, 14L);
        assertThat(demos(options + "drop_row").count()).isEqualTo(3);
        Pipeline nulled = demos(options + "set_null");
        assertThat(Fixtures.lines(nulled).get(1)).isEqualTo("{'r':null,'steps':6,'who':null}");
        assertThat(nulled.schema().field("r").type()).isEqualTo(Type.list(Type.INT32));
    }

    @Test
    void aPathReachesTheAttributesOfOtherObjects() {
        Path file = Fixtures.unpack("episodes-earliest", dir);
        String rows = "groups=/data/demo_1 datasets=none attrs=";
        assertThat(Fixtures.lines(Fixtures.read(file, rows + "../../robot,r=/robot,obs/frame,../a/b,c=/data/a/b")))
                .containsExactly("{'robot':'panda','r':'panda','frame':'base','b':1,'c':1}");
        assertThatThrownBy(() -> Fixtures.read(file, rows + "../env_arg").check())
                .hasMessageContaining("did you mean '../env_args'?");
        assertThatThrownBy(() -> Fixtures.read(file, rows + "../../../robot").check())
                .hasMessageContaining("no attribute '../../../robot'");
    }

    @Test
    void aWrongDatasetGetsTheNearestName() {
        assertThatThrownBy(() -> demos("groups=/data/* datasets=obs/imag").check())
                .hasMessageContaining("did you mean 'obs/image'?");
    }

    @Test
    void aTableHasARowForEachStepAndRepeatsTheRest() {
        Pipeline steps = demos("groups=/data/* table=true datasets=actions,task attrs=steps groupPathColumn=g");
        assertThat(steps.count()).isEqualTo(5 + 6 + 7 + 14);
        assertThat(Fixtures.lines(steps).get(6))
                .isEqualTo("{'g':'/data/demo_2','actions':[4.0,5.0],'task':'task 2','steps':6}");
        assertThat(Fixtures.lines(oddities("groups=table table=true")))
                .containsExactly("{'tick':1,'force':0.5}", "{'tick':2,'force':1.5}");
    }

    @Test
    void shardsCutOneFileBetweenChunks() throws IOException {
        Source source = demos("groups=/data/demo_10 datasets=obs/image table=true numShards=4")
                .source();
        List<Integer> sizes = new ArrayList<>();
        for (Shard shard : source.plan()) {
            try (BlockStream stream = source.read(shard)) {
                sizes.add(stream.next(ReadContext.standalone()).rowCount());
            }
        }
        assertThat(sizes).containsExactly(6, 3, 3, 2);
    }

    @Test
    void anEpisodeTooLargeForOneRowIsReadAsATable() {
        assertThatThrownBy(() -> oddities("groups=huge").check()).hasMessageContainingAll("/huge", "table=true");
        assertThat(oddities("groups=huge table=true").count()).isEqualTo(100_000);
        assertThat(oddities("groups=huge table=true maxRows=2").check()).isEqualTo(2);
    }

    @Test
    void followsLinksCutsCyclesAndWarnsOfTheRest() throws IOException {
        List<String> warnings = new ArrayList<>();
        RunListener listener = new RunListener() {
            @Override
            public void warning(String message) {
                warnings.add(message);
            }
        };
        assertThat(Fixtures.lines(oddities("groups=links columnsToRead=alias/x,real/x,söft/x")
                        .listener(listener)))
                .containsExactly("{'alias/x':[1,2],'real/x':[1,2],'söft/x':[1,2]}");
        assertThat(String.join("\n", warnings)).contains("/links/circle", "/links/dangling");
        Files.copy(Fixtures.unpack("demos-earliest", dir), dir.resolve("other.h5"));
        assertThat(column(oddities("groups=/links/** datasets=none groupPathColumn=g"), "g"))
                .filteredOn(path -> !path.toString().startsWith("/links/external/"))
                .containsExactly("/links", "/links/alias", "/links/external", "/links/real", "/links/söft");
    }

    @ParameterizedTest
    @CsvSource({"groups=links", "groups=/links/** datasets=none groupPathColumn=g"})
    void aMissingFileIsNotLeftOutOfAWalk(String options) {
        assertThatThrownBy(() -> oddities(options).materialize())
                .hasMessageContainingAll("/links/external", "other.h5", "put that in place");
    }

    @Test
    void aWholeFileIsReadWithoutAFileThatIsMissing() throws IOException {
        Path parts = Fixtures.unpack("parts-latest", dir);

        assertThat(Fixtures.read(parts, "").schema().names())
                .contains("inner/x")
                .noneMatch(name -> name.startsWith("inner/back"));
    }

    @Test
    void anUnreadableDatasetIsNamedAndSparesItsSiblings() {
        assertThatThrownBy(() -> oddities("groups=bad datasets=good,outside").schema())
                .hasMessageContainingAll("oddities-latest.h5", "/bad/outside", "external files", "--columns");
        assertThat(Fixtures.lines(oddities("groups=bad columnsToRead=good"))).containsExactly("{'good':[1,2]}");
        assertThat(Fixtures.lines(oddities("groups=bad datasets=good table=true")))
                .hasSize(2);
    }

    @Test
    void stringsAreBinaryIfAnyIsNotUtf8() {
        assertThat(Fixtures.lines(oddities("groups=bytes/* table=true")))
                .containsExactly("{'name':'cGxhaW4='}", "{'name':'/9g='}");
        assertThat(Fixtures.lines(oddities("groups=bytes/a table=true"))).containsExactly("{'name':'plain'}");
    }

    @Test
    void anEnumCodeWithoutALabelKeepsItsNumber() {
        assertThat(Fixtures.lines(oddities("groups=unlabelled"))).containsExactly("{'x':['0']}");
    }

    @Test
    void readsManyAndLargeAttributes() {
        Row row = oddities("groups=attributes attrs=a5,a15,a19").take(1).get(0);
        assertThat(row.getList("a5", Integer.class)).hasSize(2_000).startsWith(5, 6);
        assertThat(row.getList("a15", Integer.class)).startsWith(15, 16);
        assertThat(row.getLong("a19")).isEqualTo(19);
    }

    @Test
    void listsAGroupOfThousands() {
        assertThat(column(Fixtures.read(Fixtures.unpack("crowd-latest", dir), "groups=crowd/* groupPathColumn=g"), "g"))
                .isEqualTo(IntStream.range(0, 4_000)
                        .mapToObj(n -> "/crowd/" + "n".repeat(150) + n)
                        .toList());
    }

    @Test
    void aFileWithoutTheGroupGivesNoRowsUnlessNoneHasIt() {
        Fixtures.unpack("demos-earliest", dir);
        Fixtures.unpack("oddities-latest", dir);
        assertThat(Fixtures.lines(Fixtures.read(dir, "groups=uneven datasets=long")))
                .containsExactly("{'long':[1,2,3]}");
        assertThatThrownBy(() -> Fixtures.read(dir, "groups=/Data/*").count())
                .hasMessageContainingAll("no group matches '/Data/*'", "/data/demo_1/obs");
    }

    @Test
    void anEmptyDatasetTakesTheTypeOfOtherGroups() {
        assertThat(Fixtures.lines(oddities("groups=hollow/*"))).containsExactly("{'x':[]}", "{'x':[[3,4]]}");
        assertThat(Fixtures.lines(oddities("groups=hollow/* table=true"))).containsExactly("{'x':[3,4]}");
        assertThat(oddities("groups=hollow/a").schema()).hasToString("x: list<float64>");
    }

    @Test
    void selectedCompoundsWithTheSameMembersAreToldApart() {
        assertThat(Fixtures.lines(oddities("groups=table table=true datasets=a=log,b=log"))
                        .get(0))
                .isEqualTo("{'a/tick':1,'a/force':0.5,'b/tick':1,'b/force':0.5}");
    }

    @Test
    void statedTypesReconcileGroups() {
        assertThat(Fixtures.lines(oddities("groups=clash/* table=true dtypes=x=string")))
                .containsExactly("{'x':'1'}", "{'x':'one'}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            datasets=/bad/good                                | is absolute
            groups=bad,links/*                                | glob in a list
            groups=**/a/**                                    | at most one **
            datasets=a/x,b/x                                  | two columns would be named 'x'
            groups=uneven groupPathColumn=long                | two columns would be named 'long'
            datasets=uneven missingPolicy=set_null            | '/uneven' is a group
            groups=uneven/long                                | is not a group
            groups=mislabelled                                | another code's label
            groups=uneven table=true                          | long has 3, short has 1
            groups=links datasets=dangling                    | '/nowhere', which does not exist
            groups=/links/ext*                                | to another file
            groups=links datasets=external                    | to another file
            groups=clash/*                                    | /clash/b: column 'x[]' is string, but was int64
            """)
    void mistakesAreExplained(String options, String message) {
        assertThatThrownBy(() -> oddities(options).check())
                .isInstanceOf(SluiceException.class)
                .hasMessageContaining(message);
    }
}
