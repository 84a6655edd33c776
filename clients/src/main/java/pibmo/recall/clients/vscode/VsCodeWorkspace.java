package pibmo.recall.clients.vscode;

import java.net.URI;
import java.util.List;
import java.util.Objects;
import pibmo.recall.transcript.Turn;
import pibmo.recall.transcript.parse.JsonValue;
import pibmo.recall.transcript.parse.ParseState;
import pibmo.recall.transcript.parse.RecordReader;

/** Reads {@code workspace.json}, which names the folder whose chats lie beside it. */
final class VsCodeWorkspace implements RecordReader {
    @Override
    public void read(JsonValue field, ParseState state, List<Turn> turns) {
        String folder = pathOf(field.text("folder"));
        // A workspace of several folders is named by its file, which mostly lies above or in them.
        String file = pathOf(field.text("workspace"));
        if (!folder.isEmpty()) {
            state.movedTo(folder);
        } else if (file.endsWith(".code-workspace")) {
            state.movedTo(file.substring(0, Math.max(0, file.lastIndexOf('/'))));
        }
    }

    @Override
    public boolean isBookkeeping(JsonValue field) {
        return true;
    }

    /** The path of a URI, also of one on a remote machine. Empty for any other text. */
    static String pathOf(String uri) {
        try {
            return uri.contains("://") ? Objects.toString(URI.create(uri).getPath(), "") : "";
        } catch (IllegalArgumentException e) {
            return "";
        }
    }
}
