package pibmo.recall.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Compares what {@code recall blame} answers with the conversations that a real repository's commits name. */
final class BlameAccuracy {
    private BlameAccuracy() {}

    /** Takes a mirror of the repository that the transcripts are about from the variable {@code REPOSITORY}. */
    static String of(Path project, Path home, Map<String, String> variables) throws IOException, InterruptedException {
        Map<String, String> given = new HashMap<>(variables);
        given.put("DATA", project.resolveSibling("shared/data/real-work").toString());
        given.put(
                "REPOSITORY",
                requireNonNull(System.getenv("REPOSITORY"), "set REPOSITORY to a mirror of entireio/git-sync"));
        Sample.of("""
                set -e; tar --zstd -xf "$DATA/home.tar.zst"; "$RECALL" sync --root "$COPY" >/dev/null
                "$RECALL" blame --json --root "$COPY" --repo "$REPOSITORY" $(jq -r .commit "$DATA/commits.jsonl") |
                    jq -r --slurpfile known "$DATA/commits.jsonl" '
                        [[.commits, $known] | transpose[] | . as [$found, $truth] | [$found.conversations[].session_id | IN($truth.sessions[])]]
                        | "Of \\(length) commits, \\(map(select(length > 0)) | length) were answered, and \\(map(select(length > 0 and all)) | length) with only right conversations."' >../result
                """, home, given);
        return Files.readString(home.resolveSibling("result"));
    }
}
