package pibmo.recall.agent.source;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.StreamSupport;

/**
 * Says what lies where in one kind of source folder.
 *
 * @param id names the layout in the list of rules
 * @param signs paths in a folder, any of which shows that it has this layout. A name may have a {@code *}
 * @param folderName a name that is sign enough, or empty
 * @param transcriptFolders the folders in which names are projects' or conversations', whatever they look like
 * @param followedLinks the folders that people move to another disk and link to
 * @param companions gives for a transcript's path how the paths of the files that belong to it start
 * @param extraction what to take from the files that its rules class as extracted
 */
public record SourceLayout(
        String id,
        List<String> signs,
        String folderName,
        List<Rule> rules,
        List<String> transcriptFolders,
        List<String> followedLinks,
        UnaryOperator<String> companions,
        Optional<Extraction> extraction) {
    /** Several clients have a folder such as {@code sessions}. Only what lies in it tells them apart. */
    private static final long WEIGHT_OF_A_PATTERN = 10;

    /** One without a database to extract from. */
    public SourceLayout(
            String id,
            List<String> signs,
            String folderName,
            List<Rule> rules,
            List<String> transcriptFolders,
            List<String> followedLinks,
            UnaryOperator<String> companions) {
        this(id, signs, folderName, rules, transcriptFolders, followedLinks, companions, Optional.empty());
    }

    public SourceLayout extracting(Extraction rows) {
        return new SourceLayout(
                id, signs, folderName, rules, transcriptFolders, followedLinks, companions, Optional.of(rows));
    }

    /** How much of this layout a folder shows: 0 for nothing. */
    public long signsIn(Path folder) {
        if (isNameOf(folder)) {
            return Files.isDirectory(folder) ? Long.MAX_VALUE : 0;
        }
        return signs.stream()
                .filter(sign -> has(folder, List.of(sign.split("/", -1))))
                .mapToLong(sign -> sign.contains("*") ? WEIGHT_OF_A_PATTERN : 1)
                .sum();
    }

    private static boolean has(Path folder, List<String> names) {
        if (names.isEmpty()) {
            return Files.exists(folder);
        }
        List<String> below = names.subList(1, names.size());
        if (!names.get(0).contains("*")) {
            return has(folder.resolve(names.get(0)), below);
        }
        if (!Files.isDirectory(folder)) {
            return false;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, names.get(0))) {
            return StreamSupport.stream(entries.spliterator(), false).anyMatch(entry -> has(entry, below));
        } catch (IOException | DirectoryIteratorException e) {
            // It may hold the sign. As part of a source, it fails loudly.
            return Files.exists(folder);
        }
    }

    boolean isNameOf(Path folder) {
        return !folderName.isEmpty() && folder.endsWith(folderName);
    }
}
