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
    <!-- "external" tests are slow, or need root, other programs or ../shared. .ci/run selects them. -->
    <launcher.tests>!external</launcher.tests>
    <!-- The jars keep the native libraries of the rarer Linux processors, which lib/native lacks. -->
    <natives.kept>org/sqlite/native/Linux*/*/*, linux/*/*, com/sun/jna/linux-*/*</natives.kept>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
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
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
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
      <!-- Takes the native libraries that lib/native has, and those of other systems, out of their jars. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <macrodef name="strip">
                  <attribute name="jar"/>
                  <sequential>
                    <zip destfile="${project.build.directory}/stripped.jar">
                      <zipfileset src="@{jar}" excludes="**/*.so, **/*.dylib, **/*.jnilib, **/*.dll, **/*.a"/>
                      <zipfileset src="@{jar}" includes="${natives.kept}" excludes="**/*x86?64/*, **/amd64/*, **/*aarch64/*"/>
                    </zip>
                    <move file="${project.build.directory}/stripped.jar" tofile="@{jar}"/>
                  </sequential>
                </macrodef>
                <property name="lib" value="${project.build.directory}/recall/lib"/>
                <strip jar="${lib}/sqlite-jdbc-${sqlite.version}.jar"/>
                <strip jar="${lib}/zstd-jni-${zstd.version}.jar"/>
                <strip jar="${lib}/jna-${jna.version}.jar"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>/bin/sh</executable>
              <arguments>
                <argument>${project.build.directory}/recall/lib/share-classes</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <groups>${launcher.tests}</groups>
          <failIfNoTests>true</failIfNoTests>
          <argLine>${test.jvm}</argLine>
          <!-- Many of these tests mostly wait, for a scheduler or a client. -->
          <forkCount>3</forkCount>
          <runOrder>reversealphabetical</runOrder>
          <environmentVariables>
            <HOME>${project.build.directory}/no-home</HOME>
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
          <systemPropertyVariables>
            <recall.project>${maven.multiModuleProjectDirectory}</recall.project>
            <!-- The compatibility tests build released commits with this Maven and its downloads. -->
            <recall.maven>${maven.home}/bin/mvn</recall.maven>
            <recall.maven.repository>${settings.localRepository}</recall.maven.repository>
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

  <profiles>
    <!-- For build-packages: fetches the generator of man pages, which is no part of the program. -->
    <profile>
      <id>packages</id>
      <properties>
        <natives.kept>none</natives.kept>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy</goal>
                </goals>
                <configuration>
                  <artifactItems>
                    <artifactItem>
                      <groupId>info.picocli</groupId>
                      <artifactId>picocli-codegen</artifactId>
                      <version>${picocli.version}</version>
                    </artifactItem>
                  </artifactItems>
                  <stripVersion>true</stripVersion>
                  <outputDirectory>${project.build.directory}/tools</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
