package dev.safepool.lint.library;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.tree.TypeRef;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class JdkApiTest {
    private static final int NEWEST = 25;

    private final JdkApi api = new JdkApi();

    /** On a failure, run {@link JdkTableWriter}. */
    @Test
    void tablesHoldAllThatTheRunningJdkHas() throws IOException {
        int release = Math.min(NEWEST, Runtime.version().feature());
        Map<String, JdkTableWriter.Entry> actual = JdkTableWriter.describe(release);
        Map<String, Set<String>> listed = new HashMap<>();
        assertThat(actual).hasSizeGreaterThan(1000);
        for (Map.Entry<String, JdkTableWriter.Entry> type : actual.entrySet()) {
            String home = type.getValue().packageName();
            if (!listed.containsKey(home)) {
                listed.put(home, lines(home, release));
            }
            String name = type.getKey().substring(home.length() + 1);
            assertThat(listed.get(home)).contains(name);
            assertThat(api.type(type.getKey())).as(type.getKey()).isNotNull();
            for (String member : type.getValue().members().values()) {
                String memberName = member.split("[ (<]", 2)[0];
                assertThat(listed.get(home).contains(name + "#" + memberName))
                        .as(name + "#" + member)
                        .isTrue();
                JdkType parsed = api.type(type.getKey());
                assertThat(parsed.field(memberName) != null
                                || !parsed.methods(memberName).isEmpty())
                        .as(member)
                        .isTrue();
            }
        }
    }

    @Test
    void readsGenericsAndVarargs() {
        JdkType.Member asList = api.type("java.util.Arrays").methods("asList").get(0);
        TypeRef element = TypeRef.named("T");
        assertThat(asList)
                .isEqualTo(new JdkType.Member(
                        List.of("T"),
                        List.of(element.arrayOf()),
                        true,
                        new TypeRef("java.util.List", List.of(element)),
                        8));
        assertThat(api.type("java.util.Properties").supertypes.get(0).arguments())
                .extracting(TypeRef::name)
                .containsExactly("java.lang.Object", "java.lang.Object");
        assertThat(api.type("java.lang.System").field("out").name()).isEqualTo("java.io.PrintStream");
    }

    @Test
    void knowsWhenEachAppeared() {
        assertThat(api.type("java.util.concurrent.Executor").since).isEqualTo(8);
        assertThat(api.type("java.util.concurrent.Flow").since).isEqualTo(9);
        assertThat(api.type("java.lang.String").methods("isBlank").get(0).since())
                .isEqualTo(11);
        assertThat(api.type("java.lang.ScopedValue")).isNotNull();
        assertThat(api.type("java.util.Nothing")).isNull();
        assertThat(api.type("java.util")).isNull();
    }

    /** The names of the types and members that the table has for the release. */
    private static Set<String> lines(String packageName, int release) throws IOException {
        Set<String> names = new HashSet<>();
        try (InputStream table = JdkApi.class.getResourceAsStream("jdk/" + packageName + ".txt")) {
            String type = "";
            for (String line :
                    new String(table.readAllBytes(), US_ASCII).lines().toList()) {
                String name = line.strip().split("[ (<]", 2)[0];
                type = line.startsWith(" ") ? type : name;
                if (!line.contains("@") || Integer.parseInt(line.substring(line.indexOf('@') + 1)) <= release) {
                    names.add(line.startsWith(" ") ? type + "#" + name : type);
                }
            }
        }
        return names;
    }
}
