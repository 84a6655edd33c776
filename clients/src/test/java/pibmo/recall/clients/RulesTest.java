package pibmo.recall.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.Rules;
import pibmo.recall.agent.source.UserRules;
import pibmo.recall.host.Host;

class RulesTest {
    private static final Host HOST =
            new Host(Host.ofThisProcess().kernel(), Map.of("HOME", "/nowhere/dev"), Path.of("/"), Clock.systemUTC());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "claude/.credentials.json",
                "gemini/tmp/shop/bug-memory-1767225600.heapsnapshot",
                "claude/Heap.20261225.101500.77.0.001.heapsnapshot.gz",
                "claude/core",
                "claude/core.1234.gz",
                "codex/x/java_pid1.hprof.gz",
                "gemini/Heap.1.heaptimeline",
                "claude/hs_err_pid12.log",
                "claude/projects/-p/core.4711",
                "codex/sessions/2026/node.core",
                "gemini/tmp/shop/core.node.1000.9f.77.1767225600.zst",
                "codex/report.20261225.101500.77.0.001.json",
                "gemini/integrity.key.2026-01-01.bak",
                "gemini/jetski-standalone-oauth-token.1.bak",
                "claude/skills/x/server.key.20260101.bak",
                "codex/local.age.tmpAbC123",
                "gemini/.oauth_creds.json.12345",
                "codex/x/.auth.json.un~",
                "codex/x/Copy of auth.json",
                "gemini/old_oauth_creds.json",
                "gemini/backup_google_accounts.json",
                "codex/auth.bak",
                "codex/auth2.json",
                "claude/.credentials.bak",
                "gemini/antigravity-cli/antigravity-oauth-token.work",
                "codex/shell_snapshots.bak/1.sh",
                "codex/secrets.bak/x",
                "claude/work/shell-snapshots/s.sh",
                "claude/.codex/shell_snapshots/1.sh",
                "claude/work/session-env/1/a",
                "claude/work/ide/1.lock",
                "gemini/antigravity-backup/antigravity-browser-profile/Default/Cookies",
                "claude/skills/x/api.key.tmp.a1b2c3d4",
                "claude/.credentials.json.tmp.4711",
                "claude/.Credentials.JSON.bak",
                "claude/ide/4711.lock",
                "claude/daemon/pipe.key",
                "claude/sessions/31.ab.key.tmp.9",
                "claude/shell-snapshots/snapshot-bash-1.sh",
                "claude/session-env/1/hook.sh",
                "claude/skills/x/.env",
                "claude/skills/x/.env.local",
                "claude/skills/x/prod.env",
                "claude/skills/x/.env~",
                "claude/skills/x/id_ed25519",
                "claude/projects/-p/.env",
                "claude/projects/-p/memory/.credentials.json",
                "codex/auth.json",
                "codex/auth.json.bak",
                "codex/auth (1).json",
                "codex/auth copy.json",
                "codex/auth-work.json",
                "codex/.auth.json.swp",
                "codex/#auth.json#",
                "codex/auth.json~",
                "codex/.tmpAb3xYz",
                "codex/mcp_oauth.age",
                "codex/local.age.1",
                "codex/sessions/auth.json",
                "codex/shell_snapshots/1.sh.tmp-3",
                "gemini/oauth_creds.json",
                "gemini/oauth_creds.json.old",
                "gemini/google_accounts.json",
                "gemini/gemini-credentials.json",
                "gemini/mcp-oauth-tokens.json",
                "gemini/a2a-oauth-tokens.json.tmp",
                "gemini/mcp-oauth-tokens-v2.json",
                "gemini/integrity.key",
                "gemini/integrity.key.bak",
                "gemini/.env",
                "gemini/jetski-standalone-oauth-token",
                "gemini/antigravity-cli/antigravity-oauth-token",
                "gemini/antigravity-cli/antigravity-oauth-token.tmp.1",
                "gemini/antigravity-browser-profile/Default/Cookies"
            })
    void credentialStaysOutEvenWhenEverythingIsIncluded(String file) {
        assertThat(decide(file, List.of(), List.of("**", file)).ruleClass()).isEqualTo(RuleClass.CREDENTIAL);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "claude/settings.json",
                "claude/.claude.backup.json",
                "claude/.claude copy.json",
                "claude/claude.json.bak",
                "claude/settings.local.json",
                "claude/settings.json.bak",
                "claude/settings (2).json",
                "claude/.claude.json",
                "claude/backups/.claude.json.backup.1798",
                "claude/.mcp.json",
                "codex/config.toml",
                "codex/work.config.toml",
                "codex/config.toml.orig",
                "gemini/settings.json",
                "gemini/antigravity/mcp_config.json"
            })
    void settingsComeInOnlyByTheirName(String file) {
        assertThat(decide(file).ruleClass()).isEqualTo(RuleClass.SETTINGS);
        assertThat(decide(file, List.of(), List.of("**", "*.json", "backups")).keeps())
                .isFalse();
        assertThat(decide(file, List.of(), List.of("**", file)).keeps()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "claude/debug/1.txt",
                "claude/remote/ccd-cli/2.1.0",
                "claude/remote/srv/1/server",
                "claude/security/agent-sdk-venv/bin/python",
                "codex/plugins/.plugin-appserver/codex",
                "gemini/whisper_models/base",
                "gemini/bin/litert/lit",
                "codex/sqlite/state_5.sqlite",
                "codex/db-backups/1/memories_1.sqlite",
                "codex/sqlite/db-backups/1/x",
                "claude/new/lib/python3.12/site-packages/x.py",
                "claude/crashes/1.dmp",
                "claude/plugins/npm-cache/x",
                "gemini/antigravity/scratch/.npm/_cacache/x",
                "claude/plugins/cache/x/index.js",
                "claude/sessions/31.json",
                "claude/skills/x/node_modules/y/index.js",
                "codex/packages/1/codex",
                "codex/logs_2.sqlite",
                "codex/logs_2.sqlite-wal",
                "codex/state_5.sqlite",
                "codex/skills/.system/x/SKILL.md",
                "codex/auth.lock",
                "gemini/tmp/bin/rg",
                "gemini/antigravity/browser_recordings/1/2.jpg"
            })
    void bulkStaysOutUnlessIncluded(String file) {
        assertThat(decide(file).keeps()).isFalse();
        assertThat(decide(file, List.of(), List.of("**")).keeps()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "claude/projects/-home-dev-oauth-token/1.jsonl",
                "claude/projects/-home-dev-oauth-token/sessions-index.json",
                "claude/projects/-p/memory/credentials.json.md",
                "claude/projects/-p/1/tool-results/auth.json",
                "claude/projects/-p/1.jsonl.superseded-2",
                "claude/projects/-p/1/subagents/workflows/w/agent-1.jsonl",
                "claude/plans/refresh-token.md",
                "claude/plans/token-old.md",
                "claude/projects/-p/1/workflows/fix-auth.json",
                "claude/tasks/x/auth-flow.json",
                "gemini/antigravity/brain/1/auth_plan.json",
                "gemini/antigravity/brain/1/credentials_task.md.metadata.json",
                "gemini/tmp/bin/logs/1.jsonl",
                "gemini/tmp/bin/tool-outputs/1.txt",
                "claude/CLAUDE.md",
                "claude/paste-cache/9f.txt",
                "claude/skills/x/core/core.md",
                "claude/plans/core-2.md",
                "codex/skills/s/db-backups/notes.txt",
                "claude/projects/site-packages/sessions-index.json",
                "gemini/tmp/site-packages/tool-outputs/1.txt",
                "gemini/antigravity/brain/1/Demo.app/notes.txt",
                "codex/sqlite/memories_1.sqlite",
                "claude/plans/rotate-the-token-2.md",
                "claude/skills/x/get_token.py",
                "claude/skills/x/author.json",
                "claude/skills/debug/SKILL.md",
                "claude/file-history/1/ab@v1",
                "claude/next-years-folder/new.bin",
                "codex/archived_sessions/rollout-1.jsonl.zst",
                "codex/hooks.json",
                "codex/memories/token.md",
                "codex/memories_1.sqlite",
                "gemini/tmp/bin/chats/session-1.jsonl",
                "gemini/tmp/bin/.project_root",
                "gemini/tmp/bin/logs.json",
                "gemini/tmp/bin/memory/MEMORY.md",
                "gemini/tmp/node_modules/chats/1/2.jsonl",
                "gemini/tmp/browser-profile/logs/1.jsonl",
                "gemini/projects.json",
                "gemini/antigravity-cli/cache/last_conversations.json",
                "gemini/antigravity-ide/brain/1/task.md"
            })
    void noProjectOrNoteIsLostToItsName(String file) {
        assertThat(decide(file).keeps()).as(decide(file).describe()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-home-dev-Bücher",
                "*-BÜCHER",
                "*bu\u0308cher/",
                "projects/-home-dev-*",
                "claude/projects/-home-dev-Bücher/",
                "raw/claude/projects/*cher/**",
                "~/.claude/projects/-home-dev-Bücher",
                ".claude/projects/*cher",
                "/nowhere/dev/.claude/projects/*cher/*.jsonl",
                "/projects/*cher",
                "./projects/*cher",
                "**/*cher/**",
                "*/projects/*cher",
                " *{cher,other} ",
                "~/.claude/**/*cher"
            })
    void exclusionMayBeSpelledInAnyUsualWay(String pattern) {
        assertThat(decide("claude/projects/-home-dev-Bücher/1.jsonl", List.of(pattern), List.of())
                        .ruleClass())
                .isEqualTo(RuleClass.YOUR_EXCLUSION);
        assertThat(decide("claude/projects/-home-other/1.jsonl", List.of(pattern), List.of())
                        .keeps())
                .isEqualTo(!pattern.contains("other"));
    }

    @Test
    void patternThatNamesOneSourceSparesTheOthers() {
        assertThat(decide("codex/history.jsonl", List.of("codex/history.jsonl"), List.of())
                        .keeps())
                .isFalse();
        assertThat(decide("claude/history.jsonl", List.of("codex/history.jsonl", "~/.codex", "c*", "**/c*"), List.of())
                        .keeps())
                .isTrue();
        assertThat(decide("codex/history.jsonl", List.of("~/.codex"), List.of()).keeps())
                .isFalse();
    }

    @Test
    void largeFoldersAreSkippedWholeWithoutBeingListed() {
        UserRules none = new UserRules(List.of(), List.of());

        assertThat(rules("codex", none).excludingFolder(new RelativePath("packages")))
                .isPresent();
        assertThat(rules("gemini", none.including(List.of("**")))
                        .excludingFolder(new RelativePath("antigravity-browser-profile")))
                .isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "/", "../x", "{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}{a,b}"})
    void unusablePatternIsNamed(String pattern) {
        assertThat(UserRules.flawIn(pattern)).isPresent();
    }

    private static Rule decide(String file) {
        return decide(file, List.of(), List.of());
    }

    /** Decides as a walk does, and checks that skipping a folder never changes the verdict on a file in it. */
    private static Rule decide(String file, List<String> exclusions, List<String> inclusions) {
        Rules rules = rules(file.substring(0, file.indexOf('/')), new UserRules(exclusions, inclusions));
        String path = file.substring(file.indexOf('/') + 1);
        Rule rule = rules.forFile(new RelativePath(path));
        for (int slash = path.indexOf('/'); slash > 0 && rule.keeps(); slash = path.indexOf('/', slash + 1)) {
            assertThat(rules.excludingFolder(new RelativePath(path.substring(0, slash))))
                    .isEmpty();
        }
        return rule;
    }

    private static Rules rules(String client, UserRules user) {
        return new Rules(
                Clients.sources(HOST)
                        .source(client, client, HOST.path("~/." + client))
                        .orElseThrow(),
                user,
                HOST);
    }
}
