<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.safepool</groupId>
    <artifactId>safe-pool-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>threadpool-lint-gradle-plugin</artifactId>
  <name>threadpool-lint-gradle-plugin</name>
  <description>Checks a Gradle build for thread pool misuse, and replaces risky pools with bounded ones.</description>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.safepool</groupId>
      <artifactId>lint-launcher</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- These two are packed as resources, so that they stay off the build's class path and need no repository. -->
    <dependency>
      <groupId>dev.safepool</groupId>
      <artifactId>lint-core</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.safepool</groupId>
      <artifactId>lint-agent</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <!-- Gradle's jar holds an older copy, so this one must come first. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.gradleplugins</groupId>
      <artifactId>gradle-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- Gradle needs these two to make a project in a test. -->
    <dependency>
      <groupId>org.codehaus.groovy</groupId>
      <artifactId>groovy-json</artifactId>
      <version>3.0.22</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.codehaus.groovy</groupId>
      <artifactId>groovy-ant</artifactId>
      <version>3.0.22</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>packed-jars</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>dev.safepool</groupId>
                  <artifactId>lint-core</artifactId>
                  <version>${project.version}</version>
                  <classifier>runnable</classifier>
                  <destFileName>threadpool-lint.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>dev.safepool</groupId>
                  <artifactId>lint-agent</artifactId>
                  <version>${project.version}</version>
                  <destFileName>threadpool-lint-agent.jar</destFileName>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.outputDirectory}/dev/safepool/lint/gradle</outputDirectory>
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Gradle makes its decorated classes through java.lang's internals. -->
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC --add-opens=java.base/java.lang=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
