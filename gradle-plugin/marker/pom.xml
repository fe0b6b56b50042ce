<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.safepool</groupId>
    <artifactId>safe-pool-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../..</relativePath>
  </parent>

  <groupId>dev.safepool.threadpool-lint</groupId>
  <artifactId>dev.safepool.threadpool-lint.gradle.plugin</artifactId>
  <packaging>pom</packaging>
  <name>threadpool-lint-gradle-plugin marker</name>
  <description>Leads Gradle from the plugin's id to its jar.</description>

  <dependencies>
    <dependency>
      <groupId>dev.safepool</groupId>
      <artifactId>threadpool-lint-gradle-plugin</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
