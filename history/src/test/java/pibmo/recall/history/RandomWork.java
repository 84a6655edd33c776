package pibmo.recall.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import pibmo.recall.agent.root.Naming;
import pibmo.recall.testing.Laptop;

/** Does to two laptops, by a seed, what clients and users do. Few words are said, so that equal turns are common. */
final class RandomWork {
    private static final List<String> WORDS =
            List.of("Done.", "continue", "walrus", "otter tests pass", "fix the cart");
    private static final List<String> SESSIONS = List.of("aaaa", "aaab", "cccc");
    private static final String ROLLOUT = "/rollout-2026-03-01T09-00-00-01a2ac61-0000-7000-8000-000000000001.jsonl";
    private static final int KINDS = 20;

    final Laptop own;
    final Laptop other;
    final Path shared;

    private final SplittableRandom random;
    private Instant time = Instant.parse("2026-03-01T09:00:00Z");
    private int names;

    RandomWork(Laptop own, long seed) throws IOException {
        this.own = own;
        shared = own.root.folder().resolveSibling("shared");
        other = own.another(shared.resolveSibling("other"));
        random = new SplittableRandom(seed);
    }

    /** Changes a few files of one laptop, and syncs it into the shared root. */
    void step() throws IOException {
        Laptop laptop = random.nextInt(3) == 0 ? other : own;
        for (int left = 1 + random.nextInt(4); left > 0; left--) {
            time = time.plusSeconds(random.nextInt(3) * 4L);
            change(laptop, random.nextInt(KINDS), oneOf(SESSIONS));
        }
        laptop.pass(Duration.ofHours(1));
        laptop.syncInto(shared);
        if (random.nextInt(10) == 0) {
            new Naming(laptop.host(), laptop.root).rename(Optional.of("renamed" + ++names));
            laptop.syncInto(shared);
        }
    }

    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    private void change(Laptop laptop, int kind, String session) throws IOException {
        String chat = "claude/projects/-shop/" + session + ".jsonl";
        String folder = "claude/projects/-shop/" + session;
        switch (kind) {
            case 0, 1 -> add(laptop, chat, said(session, oneOf(List.of("user", "assistant")), ""));
            case 2 -> put(laptop, chat, said(session, "user", "") + said(session, "assistant", ""));
            case 3 ->
                add(
                        laptop,
                        folder + "/subagents/agent-" + random.nextInt(2) + ".jsonl",
                        said(session, "assistant", "'isSidechain':true,"));
            case 4 ->
                add(
                        laptop,
                        "claude/projects/-" + oneOf(List.of("shop", "lab")) + "/"
                                + oneOf(List.of("memory/MEMORY.md", "notes/x.md")),
                        oneOf(WORDS) + "\n");
            case 5 ->
                add(
                        laptop,
                        "claude/history.jsonl",
                        line("{'display':'" + oneOf(WORDS) + "','sessionId':'" + session + "','timestamp':"
                                + time.toEpochMilli() + "}"));
            case 6 -> put(laptop, folder + "/tool-results/big.txt", oneOf(WORDS));
            case 7 ->
                add(
                        laptop,
                        chat,
                        said(session, "user", "")
                                .substring(0, random.nextInt(60, 180))
                                .replace("\n", ""));
            case 8 -> remove(laptop, oneOf(List.of(chat, folder)));
            case 15, 16, 17, 18, 19 -> link(laptop, kind, session);
            default -> changeOthers(laptop, kind, chat);
        }
    }

    /** Adds records that say something about others: rewinds, copies, titles, queues and pastes. */
    private void link(Laptop laptop, int kind, String session) throws IOException {
        String chat = "claude/projects/-shop/" + session + ".jsonl";
        String head = "{'sessionId':'" + session + "','timestamp':'" + time + "',";
        switch (kind) {
            case 15 ->
                add(
                        laptop,
                        chat,
                        line(head + "'type':'summary','summary':'cart " + ++names + "','leafUuid':'u"
                                + random.nextInt(6) + "'}"));
            case 16 ->
                add(
                        laptop,
                        chat,
                        line(head + "'type':'queue-operation','operation':'" + oneOf(List.of("enqueue", "dequeue"))
                                + "','content':'" + oneOf(WORDS) + "'}"));
            case 17 -> {
                put(laptop, "claude/paste-cache/ab.txt", "a pasted walrus");
                add(
                        laptop,
                        "claude/history.jsonl",
                        line(head + "'display':'[Pasted text #1]','pastedContents':{'1':{'contentHash':'ab'}}}"));
            }
            default -> {
                String origin = oneOf(SESSIONS);
                Path file = laptop.home.path(".claude/projects/-shop/" + origin + ".jsonl");
                if (Files.exists(file)) {
                    put(laptop, chat, Files.readString(file).replace(origin, session));
                }
            }
        }
    }

    private void changeOthers(Laptop laptop, int kind, String chat) throws IOException {
        String message = "{'id':'" + random.nextInt(9) + "','type':'user','timestamp':'" + time + "','content':'"
                + oneOf(WORDS) + "'}";
        switch (kind) {
            case 9 -> copy(laptop == own ? other : own, chat, laptop, chat);
            case 10, 11 -> add(laptop, "codex/sessions" + ROLLOUT, codexCall());
            case 12 -> {
                copy(laptop, "codex/sessions" + ROLLOUT, laptop, "codex/archived_sessions" + ROLLOUT);
                remove(laptop, "codex/sessions" + ROLLOUT);
            }
            case 13 ->
                put(
                        laptop,
                        "gemini/tmp/shop/chats/session-1-5e55aaaa.json",
                        line("{'sessionId':'5e55aaaa','messages':[" + message + "]}"));
            default ->
                put(
                        laptop,
                        "gemini/tmp/shop/checkpoint-tag.json",
                        line("[{'role':'user','parts':[{'text':'" + oneOf(WORDS) + "'}]}]"));
        }
    }

    private String said(String session, String type, String more) {
        String stamp = oneIn(8) ? "" : "'timestamp':'" + time + "',";
        return line("{'type':'" + type + "'," + more + stamp + "'uuid':'u" + random.nextInt(6) + "','parentUuid':'u"
                + random.nextInt(6) + "','sessionId':'" + session
                + "','cwd':'/shop','gitBranch':'b" + random.nextInt(3) + "','slug':'" + "x".repeat(60)
                + "','message':{'content':'" + oneOf(WORDS) + "'}}");
    }

    private String codexCall() {
        String head = "{'timestamp':'" + time + "','type':";
        String output = oneOf(WORDS);
        return line(head + "'response_item','payload':{'type':'function_call','call_id':'" + random.nextInt()
                        + "','arguments':'make'}}")
                + line(head + "'event_msg','payload':{'type':'exec_command_end','aggregated_output':'" + output + "'}}")
                + (oneIn(2)
                        ? ""
                        : line(head + "'response_item','payload':{'type':'function_call_output','output':'" + output
                                + "'}}"));
    }

    private static String line(String json) {
        return json.replace('\'', '"') + "\n";
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void add(Laptop laptop, String file, String more) throws IOException {
        Path path = laptop.home.path("." + file);
        put(laptop, file, (Files.exists(path) ? Files.readString(path) : "") + more);
    }

    private void put(Laptop laptop, String file, String content) throws IOException {
        Files.setLastModifiedTime(laptop.write(file, content), FileTime.from(time.plusSeconds(++names)));
    }

    private void copy(Laptop from, String file, Laptop to, String name) throws IOException {
        if (Files.exists(from.home.path("." + file))) {
            put(to, name, Files.readString(from.home.path("." + file)));
        }
    }

    private static void remove(Laptop laptop, String file) throws IOException {
        if (Files.exists(laptop.home.path("." + file))) {
            laptop.delete(file);
        }
    }
}
