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
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.root.Root;
import pibmo.recall.agent.sync.HookSpool;
import pibmo.recall.cli.terminal.Terminal;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.SampleHome;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.server.hook.HookProtocol;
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
        SampleHome sample = firstSample();
        Path folder = sample.client().folder(host);
        Path chat = folder.resolve(sample.transcript().path());
        Files.createDirectories(Disk.parentOf(chat));
        for (SampleHome.SampleFile other : sample.others()) {
            Path file = folder.resolve(other.path());
            Files.createDirectories(Disk.parentOf(file));
            Files.writeString(file, other.text());
        }
        String root = home.resolve("archive").toString();
        for (String content : List.of("one\n", "one\ntwo\n", "three\n")) {
            Files.writeString(chat, content);
            Main.run(host, Terminal.ofThisProcess(), "sync", "--force", "--root", root);
            Main.run(host, Terminal.ofThisProcess(), "sync", "--root", root, "--scheduled", "1h", "--json");
        }
        // Long enough to be packed.
        Files.writeString(chat, sample.transcript().text() + "\n".repeat(5000));
        for (String command : List.of(
                "sync",
                "status",
                "verify",
                "log",
                "index",
                "list",
                "remember a note",
                "context",
                "context",
                "search roundToCents cat --since 9y",
                "search fails --json",
                "search why did the test faild in may with the conf",
                "brief " + sample.conversation(),
                "show " + sample.conversation(),
                "sync --index --scheduled 1h --pack-after 0",
                "show " + sample.conversation(),
                "sync --index --scheduled 1h --pack-after 30d",
                "sync --index --scheduled 1h --pack-after 30d",
                "sync --index --scheduled 1h")) {
            Main.run(
                    host,
                    Terminal.ofThisProcess(),
                    Stream.concat(Stream.of(command.split(" ")), Stream.of("--root", root))
                            .toArray(String[]::new));
        }
        new HookProtocol(host, new Root(Path.of(root)), true)
                .answer(new JsonObject().put("hook_event_name", "SessionStart").put("cwd", home.toString()));
        new HookSpool(new Root(Path.of(root))).take(Clients.sources(host), chat);
        Mcp.serve(
                host,
                new Root(Path.of(root)),
                () -> {},
                false,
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

    private static SampleHome firstSample() throws IOException {
        for (Client client : Clients.ALL) {
            Optional<SampleHome> sample = SampleHome.of(client);
            if (sample.isPresent()) {
                return sample.get();
            }
        }
        throw new Failure("no client has a sample home to rehearse on.");
    }
}
