package pibmo.recall.transcript.parse;

import java.util.List;
import java.util.regex.Pattern;
import pibmo.recall.transcript.FileChange;
import pibmo.recall.transcript.Turn;

/**
 * Finds what a tool call changes in files. Its texts are not masked.
 *
 * @param patches the lines of each patch that starts with "*** Begin Patch", between its first and its last
 * @param alone whether the call does nothing else, unlike a script that has a patch in it
 */
public record Edits(List<Replacement> replacements, List<String> patches, boolean alone) {

    private static final Pattern PATCH =
            Pattern.compile("(?s)\\*\\*\\* Begin Patch(\\n|\\\\n)(.*?)(?:\\*\\*\\* End Patch|\\z)");
    private static final Pattern ONLY_A_NAME = Pattern.compile("\\s*+(?:\\w++:)?\\s*+");

    /** In a new file, nothing is before. */
    public record Replacement(String before, String after) {}

    public static Edits of(Turn call) {
        if (ToolCalls.filesOf(call).stream().noneMatch(FileChange::edited)) {
            return new Edits(List.of(), List.of(), false);
        }
        JsonValue arguments = new JsonValue(call.arguments());
        JsonValue several = arguments.first("edits", "ReplacementChunks");
        List<Replacement> replacements = (several.exists() ? several : arguments)
                .items().stream()
                        .map(Edits::replacement)
                        .filter(edit -> !edit.before().equals(edit.after()))
                        .toList();
        if (!replacements.isEmpty()) {
            return new Edits(replacements, List.of(), true);
        }
        // In a script, the patch is a string with escapes.
        List<String> patches = PATCH.matcher(arguments.flat())
                .results()
                .map(patch ->
                        patch.group(1).equals("\n") ? patch.group(2) : ToolCalls.unquoted('"' + patch.group(2) + '"'))
                .toList();
        return new Edits(
                List.of(),
                patches,
                ONLY_A_NAME.matcher(PATCH.matcher(call.text()).replaceAll("")).matches());
    }

    private static Replacement replacement(JsonValue edit) {
        return edit.first("ReplacementContent", "CodeContent").exists()
                ? new Replacement(
                        ToolCalls.unquoted(edit.text("TargetContent")),
                        ToolCalls.unquoted(
                                edit.first("ReplacementContent", "CodeContent").text()))
                : new Replacement(
                        edit.first("old_string", "old_text", "old_str", "oldString", "oldText")
                                .text(),
                        edit.first(
                                        "new_string",
                                        "new_text",
                                        "new_str",
                                        "newString",
                                        "newText",
                                        "content",
                                        "contents",
                                        "new_source")
                                .text());
    }
}
