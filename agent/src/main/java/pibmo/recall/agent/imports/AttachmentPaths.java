package pibmo.recall.agent.imports;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Imports;

/**
 * Gives each of one client's attachments its one path in the archive. The path is made of the file's id, since each layout
 * of an export names the same file differently.
 */
public final class AttachmentPaths {
    /** A file that no conversation names is taken only with an id too long for a name that somebody chose. */
    private static final int SHORTEST_UNNAMED_ID = 20;

    private static final Pattern EXTENSION = Pattern.compile("\\.[A-Za-z0-9]{1,8}$");

    private final ExportFormat format;
    private final Map<String, RelativePath> paths = new HashMap<>();
    private final Map<String, String> owners = new HashMap<>();
    private final Map<String, String> extensions = new HashMap<>();
    private final Set<String> forgotten = new HashSet<>();

    /** Takes the paths that the client's source has already. */
    public AttachmentPaths(ExportFormat format, Collection<RelativePath> stored) {
        this.format = format;
        for (RelativePath path : stored) {
            if (path.names().get(0).equals(Imports.ATTACHMENTS)) {
                format.attachmentId(path.name()).ifPresent(id -> paths.put(id, path));
            }
        }
    }

    /** A file belongs to the first conversation that names it. */
    public void claim(ExportedConversation conversation) {
        conversation.attachments().forEach(id -> owners.putIfAbsent(id, conversation.id()));
    }

    /** Keeps out the files that only forgotten conversations name. */
    public void leaveOut(ExportedConversation conversation) {
        forgotten.addAll(conversation.attachments());
    }

    /** Takes the extensions from a {@link ExportFormat.Attachments#namesFile list of names}. */
    public void readNames(ExportFile list) {
        try (JsonParser json = JsonDigest.parserOf(list.bytes().open())) {
            json.nextToken();
            while (json.nextToken() == JsonToken.FIELD_NAME && extensions.size() < ZipBudget.MOST_FILES) {
                Optional<String> id = format.attachmentId(json.currentName());
                if (json.nextToken() == JsonToken.VALUE_STRING && id.isPresent()) {
                    extensionOf(json.getText()).ifPresent(extension -> extensions.put(id.get(), extension));
                }
                json.skipChildren();
            }
        } catch (IOException e) {
            // The files are kept all the same, with the extensions that they have in the export.
        }
    }

    /** Nothing for a file that is not to be kept for this client. */
    public Optional<RelativePath> pathOf(ExportFile file) {
        return format.attachmentId(file.name())
                .filter(id -> owners.containsKey(id) || (id.length() >= SHORTEST_UNNAMED_ID && !forgotten.contains(id)))
                .map(id -> paths.computeIfAbsent(id, unknown -> newPath(id, file)));
    }

    private RelativePath newPath(String id, ExportFile file) {
        String extension = extensions.getOrDefault(id, extensionOf(file.name()).orElse(""));
        return Imports.attachmentPath(Optional.ofNullable(owners.get(id)), id + extension);
    }

    private static Optional<String> extensionOf(String name) {
        Matcher match = EXTENSION.matcher(name);
        return match.find() ? Optional.of(match.group().toLowerCase(Locale.ROOT)) : Optional.empty();
    }
}
