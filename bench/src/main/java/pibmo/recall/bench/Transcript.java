package pibmo.recall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.SplittableRandom;

/** Writes a made-up conversation in Claude's or Codex's shape, with tool output twice as both clients have it. */
final class Transcript {
    private final SplittableRandom random;
    private final Prose prose;
    private final String id;
    private final String project;
    private final boolean codex;
    private final String day;
    private Instant time;

    Transcript(SplittableRandom random, boolean codex) {
        this.random = random;
        this.prose = new Prose(random);
        this.id = prose.uuid();
        this.project = Prose.word(1000 + random.nextInt(40));
        this.codex = codex;
        this.time = Instant.parse("2026-01-01T08:00:00Z").plusSeconds(random.nextInt(180 * 86_400));
        this.day = time.toString().substring(0, 10);
    }

    String id() {
        return id;
    }

    /** From the home folder. */
    String path() {
        return codex
                ? ".codex/sessions/" + day.replace('-', '/') + "/rollout-" + day + "T08-00-00-" + id + ".jsonl"
                : ".claude/projects/-home-dev-" + project + "/" + id + ".jsonl";
    }

    /** Adds whole turns, until at least this many bytes are written. Returns how many were. */
    long append(Path file, long bytes) throws IOException {
        StringBuilder rows = new StringBuilder();
        if (codex && Files.notExists(file)) {
            rows.append(codexRow(
                    "session_meta",
                    "{\"id\":\"" + id + "\",\"cwd\":\"/home/dev/" + project + "\",\"git\":{\"branch\":\"main\"}}"));
        }
        long written = 0;
        Files.createDirectories(file.getParent());
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            for (int step = 0; written < bytes; step++) {
                step(rows, step % 8 == 0);
                out.write(rows.toString().getBytes(UTF_8));
                written += rows.length();
                rows.setLength(0);
            }
        }
        return written;
    }

    private void step(StringBuilder rows, boolean prompt) {
        time = time.plusSeconds(random.nextInt(40));
        String call = "call_" + prose.uuid().substring(24);
        String command = "{\"command\":\"cat src/" + Prose.word(200 + random.nextInt(3000)) + ".java\"}";
        String output = prose.output((int) Math.min(30_000, 900 * Math.exp(1.2 * random.nextGaussian())));
        String answer = prose.sentences(40 + random.nextInt(400));
        if (prompt) {
            String text = prose.sentences(40 + random.nextInt(300));
            rows.append(codex ? codexMessage("user", "input_text", text) : claudeRow("user", "\"" + text + "\"", ""));
        }
        if (codex) {
            rows.append(codexRow(
                            "response_item",
                            "{\"type\":\"reasoning\",\"encrypted_content\":\"" + prose.base64(600) + "\"}"))
                    .append(codexMessage("assistant", "output_text", answer))
                    .append(codexRow(
                            "response_item",
                            "{\"type\":\"function_call\",\"name\":\"shell\",\"call_id\":\"" + call
                                    + "\",\"arguments\":\"" + command.replace("\"", "\\\"") + "\"}"))
                    .append(codexRow(
                            "event_msg",
                            "{\"type\":\"exec_command_end\",\"call_id\":\"" + call + "\",\"aggregated_output\":\""
                                    + output + "\",\"exit_code\":0}"))
                    .append(codexRow(
                            "response_item",
                            "{\"type\":\"function_call_output\",\"call_id\":\"" + call + "\",\"output\":\"" + output
                                    + "\"}"));
        } else {
            rows.append(claudeRow(
                            "assistant",
                            "[{\"type\":\"thinking\",\"thinking\":\"\",\"signature\":\"" + prose.base64(600) + "\"}]",
                            ""))
                    .append(claudeRow("assistant", "[{\"type\":\"text\",\"text\":\"" + answer + "\"}]", ""))
                    .append(claudeRow(
                            "assistant",
                            "[{\"type\":\"tool_use\",\"id\":\"" + call + "\",\"name\":\"Bash\",\"input\":" + command
                                    + "}]",
                            ""))
                    .append(claudeRow(
                            "user",
                            "[{\"type\":\"tool_result\",\"tool_use_id\":\"" + call + "\",\"content\":\"" + output
                                    + "\"}]",
                            ",\"toolUseResult\":{\"stdout\":\"" + output + "\"}"));
        }
    }

    private String claudeRow(String role, String content, String more) {
        return "{\"isSidechain\":false,\"userType\":\"external\",\"cwd\":\"/home/dev/" + project + "\",\"sessionId\":\""
                + id
                + "\",\"version\":\"2.1.0\",\"gitBranch\":\"main\",\"type\":\"" + role + "\",\"message\":{\"role\":\""
                + role + "\",\"content\":" + content
                + "},\"uuid\":\"" + prose.uuid() + "\",\"timestamp\":\"" + time + "\"" + more + "}\n";
    }

    private String codexMessage(String role, String kind, String text) {
        return codexRow(
                "response_item",
                "{\"type\":\"message\",\"role\":\"" + role + "\",\"content\":[{\"type\":\"" + kind + "\",\"text\":\""
                        + text + "\"}]}");
    }

    private String codexRow(String type, String payload) {
        return "{\"timestamp\":\"" + time + "\",\"type\":\"" + type + "\",\"payload\":" + payload + "}\n";
    }
}
