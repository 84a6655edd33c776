package pibmo.recall.clients.claudeai;

import java.util.List;
import java.util.Optional;
import pibmo.recall.agent.imports.ExportFormat;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.ImportedClient;
import pibmo.recall.clients.api.ImportedParser;
import pibmo.recall.transcript.Parser;

/** Describes claude.ai, whose conversations come from its data export. That has the texts of attachments, but no files. */
public final class ClaudeAi extends ImportedClient {
    @Override
    public String id() {
        return "claude-ai";
    }

    @Override
    public String title() {
        return "claude.ai";
    }

    @Override
    public String colour() {
        return "#b8926a";
    }

    @Override
    public Parser parser(FileRole role) {
        return new ImportedParser(role.conversation(), new ClaudeAiRecords());
    }

    @Override
    public int parserVersion() {
        return 1;
    }

    @Override
    public Optional<ExportFormat> exportFormat() {
        return Optional.of(new ExportFormat(id(), "chat_messages", List.of("uuid"), "uuid", Optional.empty()));
    }
}
