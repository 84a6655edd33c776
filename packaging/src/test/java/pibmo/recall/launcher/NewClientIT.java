package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Adds the example client of docs/architecture.md to a copy of the program, by one package and one registry line. */
class NewClientIT extends InAShell {
    private static final Pattern JAVA = Pattern.compile("```java\\n(.*?)```", Pattern.DOTALL);
    private static final String CHAT_TEXT =
            "{\"time\":\"2026-03-01T09:00:00Z\",\"folder\":\"/code/shop\",\"from\":\"user\",\"text\":\"walrus tusks\"}\n";

    private Path program;

    @Test
    @Tag("external")
    void madeUpClientIsKeptFoundShownFilteredAndRestored() throws Exception {
        build();
        Path chat = home.write(".quill/chats/5e55.jsonl", CHAT_TEXT);
        home.write("." + CHAT, "{\"type\":\"user\",\"message\":{\"content\":\"walrus whiskers\"}}\n");

        recall("sync", "--index").expect(0);
        assertThat(archive.raw("quill/chats/5e55.jsonl")).hasContent(CHAT_TEXT);

        assertThat(recall("search", "walrus", "--json")
                        .expect(0)
                        .json()
                        .get("hits")
                        .findValuesAsText("client"))
                .containsExactlyInAnyOrder("claude", "quill");
        JsonNode hits = recall("search", "walrus", "--client", "Quill", "--project", "shop", "--json")
                .expect(0)
                .json()
                .get("hits");
        assertThat(hits.findValuesAsText("session_id")).containsExactly("5e55");
        assertThat(recall("show", hits.get(0).get("ref").asText()).expect(0).out())
                .contains("walrus tusks");
        assertThat(recall("search", "--help").expect(0).out()).contains("quill");

        Files.delete(chat);
        recall("sync").expect(0);
        assertThat(recall("list", "--deleted").expect(0).out()).contains("5e55").doesNotContain("0f3a");
        recall("restore", "5e55").expect(0);
        assertThat(chat).hasContent(CHAT_TEXT);
    }

    private void build() throws IOException, InterruptedException {
        program = shell.scratch.resolve("program");
        shell.run("/bin/cp", "-R", Shell.DISTRIBUTION.toString(), program.toString())
                .expect(0);
        Files.deleteIfExists(program.resolve("classes.jsa"));
        String client = JAVA.matcher(Files.readString(Needs.PROJECT.resolve("docs/architecture.md")))
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains("class Quill"))
                .findFirst()
                .orElseThrow();
        String registry = Files.readString(
                        Needs.PROJECT.resolve("clients/src/main/java/pibmo/recall/clients/Clients.java"))
                .replace(".build()", ".add(new pibmo.recall.clients.quill.Quill())\n.build()");
        Path jar;
        try (Stream<Path> files = Files.list(program.resolve("lib"))) {
            jar = files.filter(file -> file.getFileName().toString().startsWith("recall-clients"))
                    .findFirst()
                    .orElseThrow();
        }
        String classes = Files.createDirectory(shell.scratch.resolve("classes")).toString();
        tool(
                "javac",
                "-proc:none",
                "-cp",
                program.resolve("lib/recall.jar").toString(),
                "-d",
                classes,
                Files.writeString(shell.scratch.resolve("Quill.java"), client).toString(),
                Files.writeString(shell.scratch.resolve("Clients.java"), registry)
                        .toString());
        tool("jar", "--update", "--file", jar.toString(), "-C", classes, ".");
    }

    private static void tool(String name, String... arguments) {
        StringWriter said = new StringWriter();
        int code =
                ToolProvider.findFirst(name).orElseThrow().run(new PrintWriter(said), new PrintWriter(said), arguments);
        assertThat(code).as("%s", said).isZero();
    }

    private Result recall(String... arguments) throws IOException, InterruptedException {
        return shell.run(Stream.concat(Stream.of(program.resolve("bin/recall").toString()), Stream.of(arguments))
                .toArray(String[]::new));
    }
}
