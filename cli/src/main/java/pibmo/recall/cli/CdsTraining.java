package pibmo.recall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.consolidate.Consolidation;
import pibmo.recall.agent.consolidate.Destination;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.HookSpool;
import pibmo.recall.cli.terminal.Terminal;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.server.mcp.Mcp;

/**
 * Goes through the common commands on a made-up home, so that Java can archive the classes that they load. See
 * {@code lib/share-classes}.
 */
final class CdsTraining {
    private CdsTraining() {}

    /** Only in an empty home, so that it can never be pointed at a real one. */
    static void run(Host real) throws IOException {
        Path home = real.requireHome();
        if (!Disk.list(home).isEmpty()) {
            throw new Failure("a rehearsal needs an empty home.");
        }
        Host host =
                new Host(real.kernel(), Map.of("HOME", home.toString(), "PATH", home.toString()), home, real.clock());
        Path chat =
                Files.createDirectories(home.resolve(".claude/projects/-shop")).resolve("chat.jsonl");
        Files.writeString(home.resolve(".claude/settings.json"), "{}");
        Files.writeString(home.resolve(".claude/notes.md"), "");
        String root = home.resolve("archive").toString();
        for (String content : List.of("one\n", "one\ntwo\n", "three\n")) {
            Files.writeString(chat, content);
            Main.run(host, Terminal.ofThisProcess(), "sync", "--force", "--root", root);
            Main.run(host, Terminal.ofThisProcess(), "sync", "--root", root, "--scheduled", "1h", "--json");
        }
        Files.writeString(chat, """
    {"type":"user","sessionId":"chat","timestamp":"2026-01-01T00:00:00Z","message":{"content":"roundToCents fails"}}
    {"type":"assistant","message":{"content":[{"type":"tool_use","name":"Bash","input":{"command":"cat a.js"}}]}}
    """);
        for (String command : List.of(
                "sync",
                "status",
                "verify",
                "log",
                "index",
                "list",
                "search roundToCents cat --since 9y",
                "search fails --json",
                "show chat")) {
            Main.run(
                    host,
                    Terminal.ofThisProcess(),
                    Stream.concat(Stream.of(command.split(" ")), Stream.of("--root", root))
                            .toArray(String[]::new));
        }
        new HookSpool(new Root(Path.of(root))).take(Clients.sources(host), chat);
        Mcp.serve(
                host,
                new Root(Path.of(root)),
                () -> {},
                new ByteArrayInputStream("""
    {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}
    {"jsonrpc":"2.0","method":"notifications/initialized"}
    {"jsonrpc":"2.0","id":2,"method":"tools/list"}
    {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"recall_search","arguments":{"query":"fails"}}}
    """.getBytes(UTF_8)),
                OutputStream.nullOutputStream());
        Consolidation.run(
                new Destination(Clients.sources(host), new Root(Path.of(root)), new Root(home.resolve("shared"))),
                new Consolidation.Options(false, Duration.ZERO, Optional.empty()),
                (done, total) -> {});
    }
}
