package pibmo.recall.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pibmo.recall.testing.ArchiveInspector;
import pibmo.recall.testing.Laptop;
import pibmo.recall.testing.PackedFormat;

/** Packing, clones and idle runs, on the launcher and with standard tools. */
@Tag("external")
class PackIT extends InAShell {
    @Test
    void realWorkShrinksToAFifthAndAnswersAndRestoresAsBefore() throws Exception {
        Needs.programs("zstd", "rg");
        shell.script("tar --zstd -xf '" + Needs.shared("data/real-work/home.tar.zst") + "' -C ~; recall sync; cp -a '"
                        + archive.root() + "' plain")
                .expect(0);

        JsonNode packed =
                shell.recall("pack", "--older-than", "0", "--json").expect(0).json();

        assertThat(packed.get("bytes_on_disk").asLong() * 5)
                .isLessThan(packed.get("bytes").asLong());
        shell.environment.put("SUBTREE", archive.subtree().toString());
        Result result = shell.script("""
                recall restore --all --to restored >/dev/null
                for client in claude codex; do diff -r restored/.$client ~/.$client; done
                find "$SUBTREE/packed/raw" -name '*.zst' -printf '%P\\n' | while read -r file; do
                    zstdcat "$SUBTREE/packed/raw/$file" | cmp - ~/".${file%.zst}"
                done
                [[ $(rg -zil gitea "$SUBTREE/packed" | wc -l) == $(rg -il gitea ~/.claude ~/.codex | wc -l) ]]
                recall search gitea integration tests --json | jq -r '.hits[0].snippet'
                recall du --json | jq -r '"\\(.bytes_on_disk) \\([.clients[].bytes_on_disk] | add) \\(.packing.files)"'
                recall unpack >/dev/null; diff -r plain/machines/* "$SUBTREE"
                """).expect(0);
        assertThat(result.out())
                .contains("Gitea", packed.get("bytes_on_disk") + " " + packed.get("bytes_on_disk") + " 0");
    }

    @Test
    void recipeOfTheManualDecodesAChainOfPatchesWithZstdAlone() throws Exception {
        Needs.programs("zstd", "jq");
        // Each is several frames long, and the first is longer than the window of its base reaches.
        List<String> texts =
                List.of(Laptop.lines(170_000, 1), "b\n" + Laptop.lines(70_000, 1), "c\n" + Laptop.lines(80_000, 1));
        for (String text : texts) {
            home.write("." + CHAT, text);
            shell.recall("sync", "--pack-after", "0").expect(0);
        }
        assertThat(new PackedFormat(archive.subtree()).chainOf(archive.raw(CHAT)))
                .isEqualTo(2);
        String recipe = Files.readString(Needs.PROJECT.resolve("docs/format.md"))
                .replaceFirst("(?s).*?\n(stored\\(\\) \\(.*?\n\\)\n).*", "$1");

        Result result = shell.script(recipe + "cd '" + archive.subtree() + "'; stored 'raw/" + CHAT + "' | sha256sum");

        assertThat(result.expect(0).out())
                .startsWith(ArchiveInspector.sha256(texts.get(0).getBytes(UTF_8)));
        shell.script(recipe + "cd '" + archive.subtree() + "'; find packed -name '*.zst' -delete; stored 'raw/" + CHAT
                        + "' || exit 7")
                .expect(7);
    }

    @Test
    void diskThatIsTooFullToSyncIsFreedByPackingAndTooFullToUnpackIsLeftAlone() throws Exception {
        Needs.root();
        for (int number = 1; number <= 12; number++) {
            home.write(".claude/projects/-p/" + number + ".jsonl", Laptop.lines(2000 * number, number));
        }
        shell.environment.put("COMMAND", """
                set -e; export HOME=$PWD/home RECALL_HOME=$DISK/a
                recall sync; head -c 100000 /dev/zero >$DISK/spare; for size in 1M 64K 1K 1K; do dd if=/dev/zero bs=$size status=none >>$DISK/filler || sync; done
                recall pack --older-than 0 || echo "without any room: $?"
                rm $DISK/spare; sync; echo new >~/.claude/projects/-p/new.jsonl
                recall sync || echo "sync: $?"
                recall pack --older-than 0; recall sync
                recall unpack || echo "unpack: $?"
                recall verify; cp -a $DISK/a after
                """);

        Result result = shell.script("'" + Needs.shared("tools/linux/with-small-disk") + "' -s 24M \"$COMMAND\"")
                .expect(0);

        assertThat(result.out())
                .containsSubsequence("without any room: ", "sync: 3", "Packed 12 files", "1 copied", "unpack: 1");
        assertThat(result.err()).contains("No space left", "unpacking needs");
        new ArchiveInspector(shell.scratch.resolve("after")).assertSound();
    }

    @Test
    void forgottenSecretsFileCanBeRemovedWithoutLosingTheVersionThatSharedItsBytes() throws Exception {
        String first = packTwoVersions().get(0);

        shell.script(
                        "echo horse-battery-staple | recall forget --secret --yes --json | jq -r '.paths[]' | xargs rm; recall verify")
                .expect(0);

        assertThat(archive.packedFiles()).isEmpty();
        assertThat(archive.raw(CHAT)).hasContent(first);
    }

    @Test
    void eachListedVersionOfAForgottenConversationCanBeRemovedAlone() throws Exception {
        List<String> texts = packTwoVersions();

        shell.script("""
                recall session-export --target "$(recall search staple --json | jq -r '.hits[0].path')" >/dev/null
                recall forget 0f3a --yes --json | jq -r '.paths[]' >listed
                xargs ls <listed; grep fork- listed | xargs rm; recall verify
                """).expect(0);

        assertThat(archive.raw(CHAT)).hasContent(texts.get(0));
    }

    @Test
    void requestFromAnotherMachineUnpacksTheVersionsThatNeedItsFiles() throws Exception {
        List<String> texts = packTwoVersions();

        shell.script("""
                recall sync --consolidate shared
                (export HOME=$PWD/desktop; mkdir ~; recall sync --consolidate shared; echo horse-battery-staple | recall forget --secret --yes)
                recall sync --consolidate shared
                """).expect(0);

        assertThat(archive.raw(CHAT)).hasContent(texts.get(0));
    }

    @ParameterizedTest
    @CsvSource({"1, true", "0, false"})
    void copyIsACloneWhereXfsCanCloneAndAPlainCopyWhereNot(int reflink, boolean clones) throws Exception {
        Needs.programs("mkfs.xfs");
        shell.environment.put("REFLINK", Integer.toString(reflink));

        Result result = shell.isolated("""
                truncate -s 400M image; mkfs.xfs -q -m reflink=$REFLINK image; mkdir disk; mount -o loop image disk
                export HOME=$PWD/disk RECALL_HOME=$PWD/disk/a; chat=~/.claude/projects/-p/a.jsonl; mkdir -p "${chat%/*}"
                used() { sync -f disk; df --output=used -m disk | tail -n 1; }
                head -c 40M /dev/urandom | tee first >"$chat"
                before=$(used); recall sync >&2; echo $(($(used) - before))
                # The client writes over the very blocks that the archive shares.
                printf overwritten | dd of="$chat" conv=notrunc status=none
                recall sync --consolidate disk/second >&2; recall verify >&2
                cmp first disk/a/machines/*/raw/claude/projects/-p/a.jsonl; cmp "$chat" disk/a/machines/*/raw/claude/projects/-p/a.fork-*
                stat -c %a disk/a/machines/*/raw/claude/projects/-p/a.jsonl
                if filefrag -v disk/second/machines/*/raw/claude/projects/-p/* | grep -q shared; then exit 9; fi
                """).expect(0);

        List<String> lines = result.out().lines().toList();
        assertThat(Integer.parseInt(lines.get(0)) < 4)
                .as("MiB used: %s", lines.get(0))
                .isEqualTo(clones);
        assertThat(lines.get(1)).isEqualTo("600");
        assertThat(result.err()).doesNotContain("warning");
    }

    @Test
    void idleScheduledRunStartsNoProcessAndOpensNoDatabaseUntilThereIsWork() throws Exception {
        Needs.programs("strace");
        String turn = "{\"type\":\"user\",\"message\":{\"role\":\"user\",\"content\":\"Prune the %s\"}}\n";
        home.write("." + CHAT, turn.formatted("quince"));
        String run = "recall sync --index --scheduled 1h --pack-after 30d";
        String traced = "strace -f -qq --seccomp-bpf -e trace=execve,openat -o calls " + run + " --json";
        shell.script("recall sync; " + run + "; " + run).expect(0);

        assertThat(shell.script(traced).expect(0).json().get("indexed").asBoolean())
                .isTrue();
        assertThat(shell.scratch.resolve("calls"))
                .content()
                .contains("heartbeat.json")
                .doesNotContain("pibmo.db", "\"index\"", "sqlitejdbc");

        for (String work : List.of(
                "echo '" + turn.formatted("medlar").strip() + "' >>~/." + CHAT,
                "rm '" + archive.root() + "'/index/lucene/segments*")) {
            shell.script(work + "; " + traced).expect(0);
            assertThat(shell.scratch.resolve("calls")).content().contains("\"index\"");
        }
    }

    @Test
    void installKeepsItsPackingUntilToldToStop() throws Exception {
        home.write("." + CHAT, Laptop.lines(200, 1));
        Path table = shell.standIn("crontab", "if [ \"$1\" = - ]; then cat >table; else touch table; cat table; fi")
                .resolveSibling("table");

        shell.recall("install", "--scheduler", "cron", "--pack-after", " 30 Days")
                .expect(0);
        shell.recall("install", "--every", "2h").expect(0);
        assertThat(table).content().contains("--pack-after 30d --index --scheduled 2h");
        assertThat(shell.recall("unpack").expect(0).err()).contains("--no-pack");

        shell.recall("install", "--no-pack").expect(0);
        assertThat(table).content().contains("--index").doesNotContain("--pack-after");
    }

    /** Only the later one holds the secret. */
    private List<String> packTwoVersions() throws Exception {
        String turn = "{\"type\":\"user\",\"message\":{\"role\":\"user\",\"content\":\"%s\"}}\n";
        List<String> texts = Stream.of("Hello", "Use horse-battery-staple")
                .map(said -> turn.formatted(said) + Laptop.lines(200, 1))
                .toList();
        for (String text : texts) {
            home.write("." + CHAT, text);
            shell.recall("sync", "--pack-after", "0").expect(0);
        }
        return texts;
    }
}
