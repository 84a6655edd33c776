<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>pibmo.recall</groupId>
    <artifactId>recall</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>recall-transcript</artifactId>
  <description>Bytes to conversations: one streaming reader for each client, and the masking of secrets.</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
  </dependencies>
</project>
