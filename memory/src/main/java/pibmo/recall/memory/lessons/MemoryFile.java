package pibmo.recall.memory.lessons;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.memory.evidence.ProjectScope;
import pibmo.recall.transcript.secrets.Secrets;

/**
 * Holds the masked text of a client's memory file, or of a page of the vault.
 *
 * @param path for a client's file, the client's id and then the path in its folder
 * @param repository the folder that its references start from, if it is on this machine
 */
record MemoryFile(String path, String text, Optional<Path> repository) {
    /** Files are compared in pairs, so no more than this many of each sort are read. */
    private static final int MOST_FILES = 300;

    private static final int MOST_BYTES = 1024 * 1024;

    /** The latest version of each that its client still has, those for every project included. */
    static List<MemoryFile> ofClients(SearchIndex index, ProjectScope scope) {
        Set<Long> own = scope.rows(index).stream().map(ConversationRow::key).collect(Collectors.toSet());
        return ProjectScope.ALL.rows(index).stream()
                .filter(row -> row.holds() == FileRole.Holds.MEMORY && !row.isNote())
                .filter(row -> own.contains(row.key())
                        || (row.cwd().isEmpty() && row.projectKey().isEmpty()))
                .map(row -> index.conversation(row.key()))
                .filter(file -> !file.deleted())
                .limit(MOST_FILES)
                .map(file -> new MemoryFile(
                        file.client() + "/"
                                + index.currentPathOf(file)
                                        .map(RelativePath::text)
                                        .orElse(file.title()),
                        latestTextOf(index, file),
                        checkoutOf(file.cwd())))
                .toList();
    }

    /** Follows no link, since a repository's files are anyone's. What cannot be read becomes advice. */
    static List<MemoryFile> ofVault(Path repository, Consumer<Advice> unreadable) {
        Path folder = repository.resolve("EchoesVault/pages");
        List<MemoryFile> pages = new ArrayList<>();
        if (Files.isSymbolicLink(repository.resolve("EchoesVault"))
                || !Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            return pages;
        }
        try (Stream<Path> files = Files.list(folder)) {
            for (Path page : files.filter(file ->
                            file.toString().endsWith(".md") && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                    .sorted()
                    .limit(MOST_FILES)
                    .toList()) {
                try (InputStream in = Files.newInputStream(page)) {
                    String text = new String(in.readNBytes(MOST_BYTES), StandardCharsets.UTF_8);
                    pages.add(new MemoryFile(page.toString(), Secrets.mask(text), Optional.of(repository)));
                } catch (IOException e) {
                    unreadable.accept(adviceOn(page, e));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            unreadable.accept(adviceOn(folder, e));
        }
        return pages;
    }

    /** The top of the checkout that a folder is in, or else the folder. Nothing if it is not on this machine. */
    static Optional<Path> checkoutOf(String folder) {
        try {
            Path start = Path.of(folder);
            if (!start.isAbsolute() || !Files.isDirectory(start)) {
                return Optional.empty();
            }
            for (Path top = start; top != null; top = top.getParent()) {
                if (Files.exists(top.resolve(".git"))) {
                    return Optional.of(top);
                }
            }
            return Optional.of(start);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static Advice adviceOn(Path path, Exception error) {
        return new Advice(path.toString(), "It cannot be read: " + error.getMessage(), "Check its permissions.");
    }

    private static String latestTextOf(SearchIndex index, Conversation file) {
        List<Long> versions = index.versionsOf(file);
        List<TurnLocation> pieces = index.turns(file).stream()
                .filter(turn -> versions.isEmpty()
                        || turn.copies().stream().anyMatch(copy -> copy.file() == versions.get(versions.size() - 1)))
                .toList();
        Map<Long, String> texts = index.texts(pieces, false);
        return pieces.stream().map(turn -> texts.getOrDefault(turn.id(), "")).collect(Collectors.joining("\n"));
    }
}
