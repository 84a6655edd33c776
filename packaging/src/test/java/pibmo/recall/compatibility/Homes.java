package pibmo.recall.compatibility;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import pibmo.recall.launcher.Needs;
import pibmo.recall.launcher.Shell;

/** Fills homes with conversations, and has a release archive them. */
final class Homes {
    private static final String LONG_CHAT =
            ".claude/projects/-home-dev-code-shop/77777777-0000-4000-8000-000000000007.jsonl";

    private Homes() {}

    /**
     * Makes a laptop whose archive has all three clients, with forks, subagents, databases and deleted conversations.
     * It has consolidated into the shared root.
     */
    static Machine laptop(Path folder, Build release) throws IOException, InterruptedException {
        Machine laptop = new Machine(folder, "laptop");
        laptop.home.write(".claude/CLAUDE.md", "Round money half up.\n");
        laptop.home.write(LONG_CHAT, longChat());
        replay(laptop, "01", "02", "03", "04", "05");
        laptop.json(release, "sync", "--machine", laptop.name);
        replay(laptop, "06", "07", "08", "09");
        laptop.json(release, "sync");
        replay(laptop, "10", "11", "12", "13");
        laptop.home.delete(LONG_CHAT);
        laptop.sync(release);
        return laptop;
    }

    /** Makes a second machine on the shared root, whose one conversation is about a quince. */
    static Machine desktop(Path folder, Build release) throws IOException, InterruptedException {
        Machine desktop = new Machine(folder, "desktop");
        addChat(desktop, "quince");
        desktop.json(release, "sync", "--machine", desktop.name, "--consolidate", desktop.shared.toString());
        return desktop;
    }

    /** Writes a Claude conversation that a search for the word finds. */
    static Path addChat(Machine machine, String word) throws IOException {
        UUID id = UUID.nameUUIDFromBytes(word.getBytes(StandardCharsets.UTF_8));
        return machine.home.write(".claude/projects/-home-dev-orchard/" + id + ".jsonl", """
            {"type":"user","sessionId":"%s","cwd":"/home/dev/orchard","timestamp":"2026-03-01T09:00:00Z","message":{"content":"When is the %s ripe?"}}
            """.formatted(id, word));
    }

    private static void replay(Machine machine, String... stages) throws IOException, InterruptedException {
        Needs.programs("zstd");
        List<String> command = new ArrayList<>(List.of(
                "/usr/bin/env",
                "PATH=" + Shell.PATH,
                Needs.shared("data/client-stages/replay").toString(),
                machine.home.folder().toString()));
        command.addAll(List.of(stages));
        machine.shell.run(command.toArray(String[]::new)).expect(0);
    }

    /** Has what the recordings lack: a secret, an open todo, a failing test, and more steps than the page shows at once. */
    private static String longChat() {
        StringBuilder chat = new StringBuilder(row("user", 0, "\"Deploy with DB_PASSWORD=hunter2\""));
        for (int step = 1; step <= 130; step++) {
            chat.append(row(step % 2 == 0 ? "user" : "assistant", step, "\"Migration step " + step + "\""));
        }
        String todo = """
            [{"type":"tool_use","id":"t1","name":"TodoWrite","input":{"todos":[{"content":"Roll back","status":"pending"}]}}]""";
        String calls = """
            [{"type":"tool_use","id":"t2","name":"Edit","input":{"file_path":"/home/dev/code/shop/migrate.js"}},\
            {"type":"tool_use","id":"t3","name":"Bash","input":{"command":"npm test"}}]""";
        String failure = """
            [{"type":"tool_result","tool_use_id":"t3","is_error":true,"content":"1 failing"}]""";
        return chat + row("assistant", 131, todo) + row("assistant", 132, calls) + row("user", 133, failure);
    }

    private static String row(String role, int step, String content) {
        return """
            {"type":"%s","sessionId":"77777777-0000-4000-8000-000000000007","uuid":"step-%d","cwd":"/home/dev/code/shop","gitBranch":"fix/cart-rounding","timestamp":"%s","message":{"content":%s}}
            """.formatted(role, step, Instant.parse("2026-03-01T09:00:00Z").plusSeconds(step), content);
    }
}
