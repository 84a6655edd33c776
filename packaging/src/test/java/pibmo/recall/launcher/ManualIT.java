package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the examples of the manual and of the help texts as they stand, for a user whose client has deleted a chat. */
@Tag("external")
class ManualIT extends InAShell {

    private static final Pattern BLOCK = Pattern.compile("(?s)```sh\n(.*?)```");
    private static final Pattern EXAMPLE = Pattern.compile("(?m)^  ((?:recall|rootcheck) .*?)(?:  .*)?$");

    /** The build has tests of its own, and nothing here may reach a real scheduler, desktop or peer. */
    private static final String SETTING = """
            mvn() { :; }
            syncthing() { :; }
            bash() { [ "$1" = install.sh ]; recall install "${@:2}"; }
            recall() {
                if [ "${1:-}" != serve ]; then command recall "$@"; return; fi
                coproc { exec recall "$@"; }
                read -r address <&"${COPROC[0]}"; kill "$COPROC_PID"; wait; [[ $address == http://127.0.0.1:* ]]
            }
            NAS=id LAPTOP=id
            ip link set lo up
            mkdir -p ~/code/shop/src
            mount -t tmpfs none /mnt
            mkdir -p /mnt/backup ~/Dropbox ~/work/shop ~/.claude-work/projects ~/nas/recall
            export RCLONE_CONFIG_NAS_TYPE=alias RCLONE_CONFIG_NAS_REMOTE=~/nas
            cd ~/code/shop
            seq 20 >>src/cart.js
            git init -q -b main && git add . && git -c user.name=Dev -c user.email=dev@example.invalid commit -qm Start
            """;

    private static final String LOSS =
            "recall sync >/dev/null; rm -r ~/.claude/projects/*/0f3a*; recall sync --index >/dev/null\n";

    @BeforeEach
    void moveIn() throws Exception {
        Needs.programs("git", "ip", "jq", "rclone");
        shell.fillWithExamples();
        home.write(".claude/projects/-secret-project/notes.txt", "");
        home.write(".claude/history.jsonl", "{\"display\":\"Commit with --no-verify\",\"timestamp\":1}\n");
        home.write(".claude/projects/-shop/77aa.jsonl", """
                {"type":"assistant","timestamp":"2020-01-01T00:00:00Z","message":{"content":[{"type":"tool_use","id":"w","name":"Write","input":{"file_path":"%s","content":"x"}}]}}
                {"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"w","content":"ok"}]}}
                """.formatted(home.path("code/shop/src/cart.js")));
        // An import goes by a file's content, whatever its name.
        home.write("Downloads/export.zip", "[{\"uuid\":\"c1\",\"chat_messages\":[]}]");
        shell.standIn("crontab", "if [ \"$1\" = - ]; then cat >table; else touch table; cat table; fi");
        shell.standIn("claude", "");
        shell.standIn("codex", "");
        for (String program : List.of("systemctl", "loginctl", "busctl", "notify-send")) {
            shell.standIn(program, "exit 1");
        }
    }

    static Stream<String> pages() throws IOException {
        try (Stream<Path> files = Files.list(Needs.PROJECT.resolve("docs"))) {
            List<String> pages = new ArrayList<>(List.of("README.md"));
            for (Path file :
                    files.filter(one -> one.toString().endsWith(".md")).sorted().toList()) {
                if (BLOCK.matcher(Files.readString(file)).find()) {
                    pages.add("docs/" + file.getFileName());
                }
            }
            return pages.stream();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesOfEachPageWork(String page) throws Exception {
        String examples = BLOCK.matcher(Files.readString(Needs.PROJECT.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining());
        String before = switch (page) {
            case "docs/format.md" -> "cd ~/.local/share/pibmo/recall/machines/*\n";
            case "docs/commands.md" -> "recall sync --consolidate ~/Dropbox/recall\n";
            default -> "";
        };

        run(before + examples);
    }

    @Test
    void examplesInTheHelpWorkAndEveryCommandForPeopleHasOne() throws Exception {
        String listing = shell.recall("--help", "--verbose").expect(0).out();
        List<String> commands = Pattern.compile("(?m)^  ([a-z][a-z-]+)  ")
                .matcher(listing)
                .results()
                .map(line -> line.group(1))
                .toList();
        StringBuilder script = new StringBuilder(
                "recall sync --consolidate /mnt/backup/recall; recall sync --consolidate ~/Dropbox/recall\n");
        assertThat(commands).hasSizeGreaterThan(20);
        for (String command : commands) {
            List<String> examples = EXAMPLE.matcher(
                            shell.recall(command, "--help").expect(0).out())
                    .results()
                    .map(line -> line.group(1))
                    .toList();
            assertThat(examples.isEmpty())
                    .as(command)
                    .isEqualTo(List.of("uninstall", "completion", "mcp", "hook").contains(command));
            examples.forEach(line -> script.append(line).append('\n'));
        }

        run(script.toString());
    }

    private void run(String examples) throws IOException, InterruptedException {
        assertThat(shell.isolated(
                                SETTING + LOSS + "trap 'echo \"failed: $BASH_COMMAND\" >&2' ERR; set -Ex\n" + examples)
                        .expect(0)
                        .err())
                .doesNotContain("error:");
    }
}
