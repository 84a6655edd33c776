<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>pibmo.recall</groupId>
    <artifactId>recall</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>recall-installer</artifactId>
  <description>The installed program, the schedulers, and the alarm for scheduled runs that fail.</description>

  <dependencies>
    <dependency>
      <groupId>pibmo.recall</groupId>
      <artifactId>recall-clients</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>pibmo.recall</groupId>
      <artifactId>recall-clients</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>pibmo.recall</groupId>
      <artifactId>recall-agent</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../systemd</directory>
        <targetPath>pibmo/recall/installer/schedule</targetPath>
      </resource>
      <resource>
        <directory>../launchd</directory>
        <targetPath>pibmo/recall/installer/schedule</targetPath>
      </resource>
    </resources>
  </build>
</project>
