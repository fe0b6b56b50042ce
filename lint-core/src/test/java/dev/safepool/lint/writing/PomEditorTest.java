package dev.safepool.lint.writing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PomEditorTest {
    private static String edited(String pom, Optional<String> version, Optional<String> scope) {
        return PomEditor.declare(pom, version, scope, Set.of());
    }

    /** Lines that start with "+" are expected, and are not in the pom to begin with. */
    private static void assertAdds(String marked, String indent, String lineEnd) {
        String before =
                marked.replaceAll("(?m)^\\+.*\n", "").replace("\t", indent).replace("\n", lineEnd);
        String after = marked.replaceAll("(?m)^\\+", "").replace("\t", indent).replace("\n", lineEnd);

        assertThat(edited(before, Optional.of("1.0"), Optional.empty())).isEqualTo(after);
    }

    @ParameterizedTest
    @ValueSource(strings = {"  |\n", "    |\r\n", "\t|\n"})
    void appendsToTheProjectsOwnDependencies(String style) {
        assertAdds("""
                <?xml version='1.0' encoding="GBK" ?>
                <!-- 许可 & <dependencies> -->
                <project xmlns="http://maven.apache.org/POM/4.0.0"
                         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
                \t<name>a &amp; b &#x4e2d; > <![CDATA[<c>]]></name>
                \t<dependencyManagement>
                \t\t<dependencies />
                \t</dependencyManagement>

                \t<dependencies>
                \t\t<dependency>
                \t\t\t<artifactId>other</artifactId>
                \t\t</dependency> <!-- why -->
                +\t\t<dependency>
                +\t\t\t<groupId>dev.safepool</groupId>
                +\t\t\t<artifactId>safe-pool</artifactId>
                +\t\t\t<version>1.0</version>
                +\t\t</dependency>
                \t</dependencies>
                </project>
                """, style.split("\\|", -1)[0], style.split("\\|", -1)[1]);
    }

    @ParameterizedTest
    @ValueSource(strings = {"  |\n", "    |\r\n", "\t|\n"})
    void startsASectionBeforeTheBuildAndItsComment(String style) {
        assertAdds("""
                <project>
                \t<artifactId>a</artifactId> <!-- the name -->
                +
                +\t<dependencies>
                +\t\t<dependency>
                +\t\t\t<groupId>dev.safepool</groupId>
                +\t\t\t<artifactId>safe-pool</artifactId>
                +\t\t\t<version>1.0</version>
                +\t\t</dependency>
                +\t</dependencies>

                \t<!-- How it is built. -->
                \t<build>
                \t\t<plugins/>
                \t</build>
                </project>
                """, style.split("\\|", -1)[0], style.split("\\|", -1)[1]);
    }

    @ParameterizedTest
    @ValueSource(strings = {"<dependencies/>", "<dependencies></dependencies>", "<dependencies>\n  </dependencies>"})
    void fillsAnEmptySection(String empty) {
        assertThat(edited("<project>\n  " + empty + "\n</project>", Optional.empty(), Optional.of("test")))
                .isEqualTo("""
                        <project>
                          <dependencies>
                            <dependency>
                              <groupId>dev.safepool</groupId>
                              <artifactId>safe-pool</artifactId>
                              <scope>test</scope>
                            </dependency>
                          </dependencies>
                        </project>""");
    }

    @Test
    void indentsAndSpacesLikeItsNeighboursInAPomThatMixesStyles() {
        assertAdds("""
                <project>
                \t<name>a</name>
                \t<url>b</url>
                  <dependencies>
                    <dependency>
                      <artifactId>one</artifactId>
                    </dependency>

                    <dependency>
                      <artifactId>two</artifactId>
                    </dependency>
                +
                +    <dependency>
                +      <groupId>dev.safepool</groupId>
                +      <artifactId>safe-pool</artifactId>
                +      <version>1.0</version>
                +    </dependency>
                  </dependencies>
                </project>
                """, "\t", "\r\n");
    }

    @Test
    void keepsSortedPropertiesSorted() {
        String pom = "<project><properties><a>1</a><b>1</b>%s<y>1</y><z>1</z></properties></project>";

        assertThat(PomEditor.define(pom.formatted(""), "s", "2", Set.of("a", "b", "y", "z")))
                .isEqualTo(pom.formatted("<s>2</s>"));
    }

    @Test
    void widensTheScopeOfADependencyThatIsThere() {
        String pom = "<project><dependencies><dependency><groupId>dev.safepool</groupId>"
                + "<artifactId>safe-pool</artifactId><scope>test</scope></dependency></dependencies></project>";

        assertThat(edited(pom, Optional.of("1.0"), Optional.of("compile"))).isEqualTo(pom.replace("test", "compile"));
    }
}
