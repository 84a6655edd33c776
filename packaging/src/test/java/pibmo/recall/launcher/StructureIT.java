package pibmo.recall.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the built program's classes to the structure that docs/architecture.md describes. */
class StructureIT {
    private static final Path LIB = Shell.DISTRIBUTION.resolve("lib");
    private static final Pattern CLIENT_NAME =
            Pattern.compile("(?i)claude|codex|gemini|antigravity|opencode|copilot|qwen|chatgpt|\\bcline\\b");

    private static JavaClasses classes;

    @BeforeAll
    static void load() throws IOException {
        try (Stream<Path> files = Files.list(LIB)) {
            classes = new ClassFileImporter()
                    .importLocations(
                            files.filter(file -> file.getFileName().toString().matches("recall.*\\.jar"))
                                    .map(jar -> Location.of(URI.create("jar:" + jar.toUri() + "!/")))
                                    .toList());
        }
        assertThat(classes.size()).isGreaterThan(300);
    }

    @Test
    void packagesHaveNoCycle() {
        SlicesRuleDefinition.slices()
                .matching("pibmo.recall.(**)")
                .should()
                .beFreeOfCycles()
                .check(classes);
    }

    @Test
    void onlyTheRegistryUsesAClientsPackage() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideOutsideOfPackage("pibmo.recall.clients..")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("pibmo.recall.clients.*")
                        .and(JavaClass.Predicates.resideOutsideOfPackage("pibmo.recall.clients.api")))
                .check(classes);
    }

    /** A class file spells out every name and every text that its source has, but no comment. */
    @Test
    void noClassOutsideClientsHasAClientsName() throws IOException {
        List<String> found = new ArrayList<>();
        for (JavaClass one : classes) {
            try (InputStream in = one.getSource().orElseThrow().getUri().toURL().openStream()) {
                if (CLIENT_NAME
                        .matcher(new String(in.readAllBytes(), ISO_8859_1))
                        .find()) {
                    found.add(one.getName());
                }
            }
        }
        assertThat(found)
                .isNotEmpty()
                .filteredOn(name -> !name.startsWith("pibmo.recall.clients."))
                .isEmpty();
    }
}
