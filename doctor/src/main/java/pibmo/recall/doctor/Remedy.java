package pibmo.recall.doctor;

import java.util.List;

/**
 * Splits a finding's line for the shell into what to run and what to know, for people to read.
 *
 * @param command empty for a step that no command can take
 */
public record Remedy(String command, String note) {
    /** Finds the comment as a shell does, so that a {@code #} in a quoted path starts none. */
    public static Remedy of(String line) {
        boolean quoted = false;
        boolean escaped = false;
        for (int at = 0; at < line.length(); at++) {
            char next = line.charAt(at);
            if (next == '#' && !quoted) {
                return new Remedy(
                        line.substring(0, at).strip(), line.substring(at + 1).strip());
            }
            quoted ^= next == '\'' && !escaped;
            escaped = next == '\\' && !quoted && !escaped;
        }
        return new Remedy(line, "");
    }

    public List<String> lines() {
        if (command.isEmpty()) {
            return List.of("To do: " + note);
        }
        return note.isEmpty() ? List.of("Run: " + command) : List.of("Run: " + command, "(" + note + ")");
    }
}
