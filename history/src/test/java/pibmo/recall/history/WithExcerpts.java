package pibmo.recall.history;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.sync.Listener;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.restore.Request;
import pibmo.recall.history.restore.Restore;
import pibmo.recall.history.restore.Restored;
import pibmo.recall.testing.Trees;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Text;
import pibmo.recall.transcript.Usage;

/** A laptop that has the excerpts of what one real client wrote. */
abstract class WithExcerpts extends WithAnIndex {
    static final String ID = "11111111-4821-4000-8000-000000000001";
    private static final Path EXCERPTS = Path.of("src/test/excerpts");

    private final Client client;
    private int minute;

    WithExcerpts(String client) {
        this.client = Clients.named(client).orElseThrow();
    }

    @BeforeEach
    void copyExcerpts() throws IOException {
        for (Path file : Trees.files(EXCERPTS.resolve(client.id()))) {
            laptop.write(EXCERPTS.relativize(file).toString(), Files.readAllBytes(file));
        }
    }

    /** Appends rows after the recorded ones, given as JSON with single quotes and without braces or a time. */
    void append(String file, String... rows) throws IOException {
        for (String row : rows) {
            laptop.append(
                    file,
                    "{'timestamp':'2026-12-25T19:%02d:00Z',%s}\n"
                            .formatted(minute++, row)
                            .replace('\'', '"'));
        }
    }

    /** Each turn's role, tool and marks, with the start of its text. */
    List<String> startsOfTurns(String session) {
        return turnsOf(session).stream()
                .map(turn -> Text.head(turn, turn.indexOf(": ") + 22)
                        .replace('\n', ' ')
                        .strip())
                .toList();
    }

    /** The number of requests in the archive, and their input, output, cache reads and cache writes. */
    List<Long> tokens() throws IOException {
        laptop.sync();
        Map<String, Usage> requests = new HashMap<>();
        Path raw = archive.raw(client.id());
        for (Path file : Trees.files(raw)) {
            FileRole role = client.classify(RelativePath.between(raw, file));
            try (SeekableByteChannel in = Files.newByteChannel(file)) {
                client.parser(role).parse(in, Parser.Checkpoint.START, record -> {
                    record.usage().forEach(usage -> requests.put(usage.request(), usage));
                    return true;
                });
            }
        }
        return Stream.<ToLongFunction<Usage>>of(
                        usage -> 1, Usage::input, Usage::output, Usage::cacheRead, Usage::cacheWrite)
                .map(count -> requests.values().stream().mapToLong(count).sum())
                .toList();
    }

    /** Writes files into the client's folder, and gives those of them that a sync keeps. */
    List<String> keptOf(String... files) throws IOException {
        for (String file : files) {
            Path path = client.folder(laptop.host()).resolve(file);
            Files.createDirectories(Disk.parentOf(path));
            Files.writeString(path, "DUMMY");
        }
        laptop.sync();
        Path raw = archive.raw(client.id());
        return Stream.of(files).filter(file -> Files.exists(raw.resolve(file))).toList();
    }

    Restored restore(String name, Optional<Path> project) throws IOException {
        List<Restored> results = new ArrayList<>();
        Request request = new Request(
                Request.Scope.NAMED,
                List.of(name),
                Optional.empty(),
                project,
                Optional.empty(),
                Optional.empty(),
                false);
        Restore.run(laptop.host(), laptop.root, request, new Listener() {}, results::add);
        return results.get(0);
    }
}
