package pibmo.recall.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.io.TempDir;
import pibmo.recall.launcher.Needs;
import pibmo.recall.launcher.Result;
import pibmo.recall.launcher.Serving;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.Trees;

/** Checks that an upgrade keeps a release's install, and that the commands which the release wrote down still run. */
class ReleasedInstallIT {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<String> HOOK_FILES =
            List.of(".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json");

    @TempDir
    Path folder;

    private Machine laptop;
    private Build installed;

    @ForEachRelease
    void unitLinesHooksAndMcpCommandRunAfterAnUpgradeAndUninstallRemovesThem(Release release) throws Exception {
        laptop = Homes.laptop(folder, release.build());
        installed = new Build(laptop.home.path(".local/lib/pibmo/recall/current"));
        JsonNode install = laptop.json(
                release.build(),
                "install",
                "--scheduler",
                "cron",
                "--every",
                "15m",
                "--consolidate",
                laptop.shared.toString());
        laptop.json(installed, "connect", "--brief");
        Map<String, String> units = unitLines();
        Set<String> hooks = hookCommands();
        List<String> mcp = mcpCommand();
        Path recap =
                Files.copy(laptop.home.path(".claude/skills/recall/scripts/recall.py"), folder.resolve("recap.py"));
        List<String> failing = failingChecks();
        assertThat(hooks).isNotEmpty();

        JsonNode upgrade = laptop.json(Build.CURRENT, "install");

        for (String option : List.of("root", "machine", "program", "scheduler", "consolidate", "interval_seconds")) {
            assertThat(upgrade.get(option)).as(option).isEqualTo(install.required(option));
        }
        for (Path file : Trees.files(Build.CURRENT.folder().resolve("lib"))) {
            assertThat(installed.folder().resolve(Build.CURRENT.folder().relativize(file)))
                    .hasSameBinaryContentAs(file);
        }
        assertThat(Files.readAllLines(laptop.crontab)).hasSize(1);
        assertThat(failingChecks()).isSubsetOf(failing);
        for (String scheduler : units.keySet()) {
            assertUnitLineKeeps(scheduler, units.get(scheduler));
        }
        try (McpSession session = new McpSession(laptop, mcp)) {
            assertThat(session.call("recall_search", Map.of("query", "reserveStock"))
                            .path("hits"))
                    .isNotEmpty();
        }
        assertRecapScriptExports(recap);
        for (String hook : hooks) {
            assertHookBriefsAndKeeps(hook);
        }

        laptop.json(installed, "uninstall");
        assertThat(laptop.crontab).isEmptyFile();
        assertThat(hookCommands()).isEmpty();
        assertThat(installed.folder().getParent()).doesNotExist();
        laptop.archive.assertSound();
    }

    /** The command that each scheduler would run. Only cron's was installed; the others come from dry runs. */
    private Map<String, String> unitLines() throws IOException, InterruptedException {
        String cron = Files.readString(laptop.crontab).strip().split(" +", 6)[5];
        String systemd = unitText("systemd")
                .lines()
                .filter(line -> line.startsWith("ExecStart="))
                .findFirst()
                .orElseThrow()
                .substring("ExecStart=".length());
        String launchd = Jsoup.parse(unitText("launchd"), Parser.xmlParser())
                .select("key:containsOwn(ProgramArguments) + array > string")
                .stream()
                .map(word -> "'" + word.text() + "'")
                .collect(Collectors.joining(" "));
        return new TreeMap<>(Map.of("cron", cron, "systemd", systemd, "launchd", launchd));
    }

    private String unitText(String scheduler) throws IOException, InterruptedException {
        return String.join(
                "\n",
                laptop.json(installed, "install", "--dry-run", "--scheduler", scheduler)
                        .get("units")
                        .findValuesAsText("text"));
    }

    private Set<String> hookCommands() throws IOException {
        Set<String> commands = new TreeSet<>();
        for (String file : HOOK_FILES) {
            commands.addAll(
                    JSON.readTree(laptop.home.path(file).toFile()).path("hooks").findValuesAsText("command"));
        }
        commands.removeIf(command -> !command.contains(laptop.home.folder().toString()));
        return commands;
    }

    private List<String> mcpCommand() throws IOException {
        JsonNode server =
                JSON.readTree(laptop.home.path(".claude.json").toFile()).requiredAt("/mcpServers/recall");
        return Stream.concat(
                        Stream.of(server.get("command")), server.get("args").valueStream())
                .map(JsonNode::asText)
                .toList();
    }

    private List<String> failingChecks() throws IOException, InterruptedException {
        return laptop.run(installed, "doctor", "--json")
                .json()
                .get("checks")
                .valueStream()
                .filter(check -> check.get("status").asText().equals("fail"))
                .map(check -> check.get("id").asText())
                .toList();
    }

    private void assertUnitLineKeeps(String scheduler, String line) throws IOException, InterruptedException {
        Path chat = Homes.addChat(laptop, scheduler);
        // The stand-in passes on the stand-ins' PATH, so that the run finds no real scheduler.
        laptop.shell.standIn("nice", "PATH=$PWD exec \"$@\"");

        laptop.shell.run("/bin/sh", "-c", line).expect(0);

        assertThat(stored(laptop.archive.copyIn(laptop.shared), chat))
                .as("after %s", line)
                .hasSameBinaryContentAs(chat);
        assertThat(laptop.json(installed, "log", "--limit", "1")
                        .at("/runs/0/scheduled")
                        .asBoolean())
                .isTrue();
    }

    private void assertRecapScriptExports(Path script) throws IOException, InterruptedException {
        Needs.programs("python3");
        String text = "python3 '" + script + "' session-export --target 11111111-4821-4000-8000-000000000001";
        assertThat(laptop.startScript(installed, text).finish().expect(0).json().get("items"))
                .isNotEmpty();
    }

    private void assertHookBriefsAndKeeps(String hook) throws IOException, InterruptedException {
        JsonNode greeting = runHook(hook, Map.of("hook_event_name", "SessionStart", "cwd", "/home/dev/code/shop"))
                .json();
        assertThat(greeting.at("/hookSpecificOutput/additionalContext").asText())
                .as("the brief from %s", hook)
                .isNotBlank();

        Path chat = Homes.addChat(laptop, "hook" + hook.hashCode());
        runHook(hook, Map.of("hook_event_name", "SessionEnd", "transcript_path", chat.toString()));
        Path stored = stored(laptop.archive, chat);
        Serving.await(() -> Files.exists(stored));
        // A sync waits for the lock, and so for the end of the hook's run in the background.
        laptop.json(installed, "sync");
        assertThat(stored).hasSameBinaryContentAs(chat);
    }

    private Result runHook(String hook, Map<String, String> event) throws IOException, InterruptedException {
        Path input = laptop.home.write("event.json", JSON.writeValueAsString(event));
        return laptop.shell.run("/bin/sh", "-c", hook + " <'" + input + "'").expect(0);
    }

    private Path stored(ArchiveInspector archive, Path chat) throws IOException {
        return archive.raw("claude/" + laptop.home.path(".claude").relativize(chat));
    }
}
