<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>pibmo.recall</groupId>
    <artifactId>recall</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>recall-clients</artifactId>
  <description>One package for each client, with all that is known about it, and their registry.</description>

  <dependencies>
    <dependency>
      <groupId>pibmo.recall</groupId>
      <artifactId>recall-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>pibmo.recall</groupId>
      <artifactId>recall-transcript</artifactId>
      <version>${project.version}</version>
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
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-toml</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The launcher's tests reuse the scratch home and the independent reader of the archive. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <includes>
                <include>pibmo/recall/testing/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
