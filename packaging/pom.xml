<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>pibmo.recall</groupId>
    <artifactId>recall</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>recall-packaging</artifactId>
  <description>The launchers and the distribution, with the tests that run them.</description>

  <properties>
    <!-- "external" tests need root, other programs or ../shared. .ci/run selects them. -->
    <launcher.tests>!external</launcher.tests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>pibmo.recall</groupId>
      <artifactId>recall-cli</artifactId>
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
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/distribution.xml</descriptor>
              </descriptors>
              <finalName>recall</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <groups>${launcher.tests}</groups>
          <failIfNoTests>true</failIfNoTests>
          <argLine>--enable-native-access=ALL-UNNAMED</argLine>
          <environmentVariables>
            <HOME>${project.build.directory}/no-home</HOME>
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
          <systemPropertyVariables>
            <recall.project>${maven.multiModuleProjectDirectory}</recall.project>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
