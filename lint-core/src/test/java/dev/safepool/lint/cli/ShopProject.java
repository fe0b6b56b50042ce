package dev.safepool.lint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.command.Console;
import dev.safepool.lint.options.CommandFixtures;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A small Maven build in a git repository, for tests that follow a report from the sources to the reader. */
public record ShopProject(Path folder) {
    public static final String MODULE = "shop-order-fulfilment-and-notification-service-implementation";
    public static final String ORDERS = MODULE + "/src/main/java/shop/Orders.java";

    public static ShopProject in(Path folder) throws Exception {
        CommandFixtures.write(folder, "pom.xml", """
                <project>
                  <groupId>shop</groupId>
                  <artifactId>shop-parent</artifactId>
                  <version>1</version>
                  <packaging>pom</packaging>
                  <modules><module>%s</module></modules>
                </project>
                """.formatted(MODULE));
        CommandFixtures.write(folder, MODULE + "/pom.xml", """
                <project>
                  <parent><groupId>shop</groupId><artifactId>shop-parent</artifactId><version>1</version></parent>
                  <artifactId>%s</artifactId>
                  <properties><db.password>hunter2</db.password></properties>
                </project>
                """.formatted(MODULE));
        CommandFixtures.write(folder, MODULE + "/src/main/java/shop/Audit.java", """
                package shop;

                import java.util.concurrent.ExecutorService;
                import java.util.concurrent.Executors;

                public class Audit {
                    public static final ExecutorService TRAIL = threads(2 * Runtime.getRuntime().availableProcessors());

                    private static ExecutorService threads(int count) {
                        return Executors.newFixedThreadPool(count, task -> new Thread(task, "audit"));
                    }
                }
                """);
        CommandFixtures.write(folder, ORDERS, """
                package shop;

                import java.util.List;
                import java.util.concurrent.ExecutorService;
                import java.util.concurrent.Executors;

                public class Orders {
                    private static final ExecutorService MAIL = Executors.newFixedThreadPool(4);

                    public void confirm(List<String> orders) {
                        for (String order : orders) {
                            MAIL.execute(() -> System.out.println(order));
                        }
                    }
                }
                """);
        Checkout checkout = new Checkout(folder);
        checkout.git("init --quiet");
        checkout.commit();
        return new ShopProject(folder);
    }

    /** Runs the jar's command line, and returns its standard output. */
    public String run(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        List<String> remarks = new ArrayList<>();
        List<String> words = List.of(line.replaceFirst("^java -jar \\S+ ", "").split(" ", -1));
        int code = new Main(folder, new Console(new PrintStream(out, true, UTF_8), remarks::add, false)).run(words);
        assertThat(code).as("%s: %s", line, remarks).isLessThan(2);
        return out.toString(UTF_8);
    }

    public String commit() throws Exception {
        new Checkout(folder).git("log -1 --format=%h --abbrev=12 --output=.git/commit.txt");
        return Files.readString(folder.resolve(".git/commit.txt")).strip();
    }
}
