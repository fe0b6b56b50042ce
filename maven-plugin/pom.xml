<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.safepool</groupId>
    <artifactId>safe-pool-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>threadpool-lint-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>threadpool-lint-maven-plugin</name>
  <description>Checks a Maven build for thread pool misuse, and replaces risky pools with bounded ones.</description>

  <prerequisites>
    <maven>${maven-api.version}</maven>
  </prerequisites>

  <properties>
    <maven.compiler.release>8</maven.compiler.release>
    <maven-api.version>3.6.3</maven-api.version>
    <plugin-tools.version>3.16.0</plugin-tools.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.safepool</groupId>
      <artifactId>lint-core</artifactId>
      <version>${project.version}</version>
      <!-- Its classes need Java 17, so the goals must not link to them. -->
      <scope>runtime</scope>
      <exclusions>
        <exclusion>
          <groupId>info.picocli</groupId>
          <artifactId>picocli</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.safepool</groupId>
      <artifactId>lint-agent</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.safepool</groupId>
      <artifactId>lint-launcher</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The goals use Maven's own copies of these two. The linter, in a JVM of its own, brings others. -->
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-model</artifactId>
      <version>${maven-api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>3.2.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>${maven-api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven-api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin-tools.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin-tools.version}</version>
        <configuration>
          <goalPrefix>threadpool-lint</goalPrefix>
          <requiredJavaVersion>1.8</requiredJavaVersion>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
