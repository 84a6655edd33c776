package pibmo.recall.cli.read;

import java.util.List;
import java.util.Locale;
import pibmo.recall.agent.report.Formats;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.terminal.Terminal;
import pibmo.recall.history.changes.FileVersion;
import pibmo.recall.history.changes.FileVersions;
import pibmo.recall.transcript.secrets.Secrets;

/** Prints the versions of a project's file, or the content of one. */
record FileVersionsDisplay(Invocation invocation) {
    void list(FileVersions versions, int limit) {
        List<FileVersion> all = versions.all();
        List<FileVersion> shown = all.subList(Math.max(0, all.size() - limit), all.size());
        invocation
                .document()
                .put("versions", shown.stream().map(FileVersion::toJson).toList());
        String path = "";
        for (FileVersion version : shown) {
            if (!version.path().equals(path)) {
                path = version.path();
                invocation.print(invocation.host().abbreviate(path));
            }
            invocation.print(String.format(
                    Locale.ROOT,
                    "  %s  %-10s %12s  %s  %-15s  %s",
                    Formats.time(version.time(), invocation.host().clock()),
                    version.shortHash(),
                    version.content().isEmpty() ? "" : Formats.count(version.lines(), "line"),
                    version.ref(),
                    version.how(),
                    version.stateInWords(invocation.host().clock().getZone())));
        }
        ReadingCommand.sayIfCut(invocation, shown.size(), all.size());
        invocation.print(
                all.stream().anyMatch(version -> version.content().isPresent())
                        ? "--at prints a version, by its time or its hash. A replayed one lacks what was changed outside the agents' edits."
                        : "No version can be rebuilt, since no conversation holds the whole file. \"recall show REF\" has each change.");
    }

    /** Only the content goes to standard output, so that it can be saved. */
    void print(FileVersions versions, String at, boolean reveal) {
        FileVersion version = versions.at(at, invocation.host().clock());
        long forgotten = versions.forgottenIn(version);
        String content = version.content().orElseThrow();
        List<Secrets.Found> secrets = reveal ? List.of() : Secrets.find(content);
        String shown = Secrets.mask(content, secrets);
        if (invocation.wantsJson()) {
            invocation
                    .document()
                    .putAll(version.toJson())
                    .put("masked", secrets.size() + forgotten)
                    .put("content", shown);
            return;
        }
        Terminal terminal = invocation.terminal();
        terminal.content(shown);
        terminal.note("This is " + invocation.host().abbreviate(version.path()) + " as of "
                + Formats.time(version.time(), invocation.host().clock()) + " ("
                + version.stateInWords(invocation.host().clock().getZone()) + ", " + version.ref() + ").");
        if (version.state() == FileVersion.State.REPLAYED) {
            terminal.warning(
                    "a replayed version lacks whatever a person, a script or git changed unseen. Check it before you use it.");
        }
        if (forgotten > 0) {
            terminal.warning(
                    "a secret that you had Recall forget stands as [masked] in it, also with --reveal. Put the value back yourself.");
        }
        if (!secrets.isEmpty()) {
            terminal.warning("it has " + Formats.count(secrets.size(), "masked value")
                    + ", so it differs from the file. Add --reveal for the real content.");
        }
    }
}
