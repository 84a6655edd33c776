package pibmo.recall.agent.report;

import pibmo.recall.agent.catalog.Holding;
import pibmo.recall.agent.json.JsonObject;

/**
 * Adds up how much the archive keeps.
 *
 * @param onlyHere files that the source no longer has at their path: deleted, or moved by the client
 */
public record Totals(long files, long transcripts, long versions, long bytes, long onlyHere, long transcriptsOnlyHere) {
    static final Totals NOTHING = new Totals(0, 0, 0, 0, 0, 0);

    static Totals of(Holding file, boolean isTranscript) {
        int transcript = isTranscript ? 1 : 0;
        int onlyHere = file.onlyHere() ? 1 : 0;
        return new Totals(1, transcript, file.versions(), file.bytes(), onlyHere, transcript & onlyHere);
    }

    /** Those beyond one for each file. */
    public long furtherVersions() {
        return versions - files;
    }

    /** Adds these figures to a document. */
    public JsonObject addTo(JsonObject json) {
        return json.put("files", files)
                .put("transcripts", transcripts)
                .put("versions", versions)
                .put("bytes", bytes)
                .put("only_here", onlyHere)
                .put("transcripts_only_here", transcriptsOnlyHere);
    }

    Totals plus(Totals other) {
        return new Totals(
                files + other.files,
                transcripts + other.transcripts,
                versions + other.versions,
                bytes + other.bytes,
                onlyHere + other.onlyHere,
                transcriptsOnlyHere + other.transcriptsOnlyHere);
    }
}
