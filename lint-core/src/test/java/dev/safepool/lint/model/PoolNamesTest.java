package dev.safepool.lint.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.finding.RuleId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolNamesTest {
    @TempDir
    Path folder;

    /** The names that are suggested for the pools, each written as {@code POOL}, or with its name in brackets. */
    private List<String> names(String classes) throws IOException {
        String code = classes.replaceAll("POOL\\((.*?)\\)", "Executors.newCachedThreadPool(r -> new Thread(r, \"$1\"))")
                .replace("POOL", "Executors.newCachedThreadPool()");
        return Lint.analyse(folder, "package shop.billing.util;\nimport java.util.concurrent.*;\n" + code)
                .findings()
                .stream()
                .filter(finding -> finding.rule() == RuleId.UNBOUNDED_THREADS)
                .map(finding -> finding.suggestion().code().split("\"", -1)[1])
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class Orders { Object mailExecutor = POOL; }                          | mail
            class Orders { Object daemonExecutor = POOL; }                        | orders
            class Orders { Object checkPool = POOL; }                             | orders-check
            class Orders { static class Holder { static Object pool2 = POOL; } }  | orders
            class Orders { Object newRefundPool() { return POOL; } }              | refund
            class Orders { Object pool = POOL(Refund-Thread-); }                  | Refund-Thread
            class Util { static Object executor = POOL; }                         | billing
            class Util { Object es; void exportRows() { es = POOL; } }            | billing-export-rows
            """)
    void saysWhatThePoolIsFor(String code, String name) throws IOException {
        assertThat(names(code)).containsExactly(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            class Orders { Object mail = POOL; } class Refunds { Object mail = POOL; }           | orders-mail refunds-mail
            class Orders { Object mail = POOL; } class Refunds { Object pool = POOL(mail); }     | orders-mail mail
            class Orders { Object pool = POOL(io); } class Refunds { Object pool = POOL(io); }   | orders refunds
            class Orders { Object pool = POOL; Object other = POOL([audit]); }                   | orders audit
            class Orders { Object e; void pay() { e = POOL; } void ship() { e = POOL; } }        | orders-pay orders-ship
            class Orders { Object mail; Orders() { mail = POOL; } Orders(int n) { mail = POOL; } } | mail-1 mail-2
            """)
    void isUniqueInItsModule(String code, String names) throws IOException {
        assertThat(names(code)).containsExactly(names.split(" ", -1));
    }

    @Test
    void doesNotChangeWhenAnotherPoolGetsItsName() throws IOException {
        String code = "class Orders { Object mail = POOL%s; } class Refunds { Object mail = POOL; }";
        List<String> before = names(code.formatted(""));

        assertThat(names(code.formatted("(" + before.get(0) + ")"))).isEqualTo(before);
    }
}
