<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>pibmo.recall</groupId>
    <artifactId>recall</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>recall-bench</artifactId>
  <description>Times the built launcher beside its peers, on a generated home. No part of the program.</description>

  <dependencies>
    <dependency>
      <groupId>pibmo.recall</groupId>
      <artifactId>recall-installer</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
