package pibmo.recall.clients.chatgpt;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import pibmo.recall.agent.imports.ExportFormat;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.ImportedClient;
import pibmo.recall.clients.api.ImportedParser;
import pibmo.recall.transcript.Parser;
import pibmo.recall.transcript.Text;

/** Describes ChatGPT, whose conversations come from its data export. */
public final class ChatGpt extends ImportedClient {
    @Override
    public String id() {
        return "chatgpt";
    }

    @Override
    public String title() {
        return "ChatGPT";
    }

    @Override
    public String colour() {
        return "#5f9c8c";
    }

    @Override
    public Parser parser(FileRole role) {
        return new ImportedParser(role.conversation(), new ChatGptRecords());
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    /** Its newer ids start with the time in seconds. */
    @Override
    public String shortId(String id) {
        return Text.tail(id, 8);
    }

    @Override
    public Optional<ExportFormat> exportFormat() {
        ExportFormat.Attachments files = new ExportFormat.Attachments(
                Pattern.compile("file[-_][A-Za-z0-9]{1,100}"),
                Set.of("id", "asset_pointer"),
                "conversation_asset_file_names.json");
        return Optional.of(
                new ExportFormat(id(), "mapping", List.of("conversation_id", "id"), "id", Optional.of(files)));
    }
}
