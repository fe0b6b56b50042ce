<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.safepool</groupId>
    <artifactId>safe-pool-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>test-projects</artifactId>
  <packaging>pom</packaging>
  <name>test-projects</name>

  <modules>
    <module>builds</module>
    <module>observed-runs</module>
  </modules>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>
</project>
