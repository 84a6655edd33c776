package pibmo.recall.agent.source;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.FileStat;
import pibmo.recall.agent.disk.RelativePath;

/**
 * Describes a regular file or a link in a source, as it looked at one moment.
 *
 * @param journals for a database, the WAL or rollback journal beside it, which are part of its state
 */
public record SourceFile(Source source, RelativePath path, Rule rule, FileStat stat, List<SourceFile> journals) {

    private static final List<String> JOURNAL_SUFFIXES = List.of("-wal", "-journal");
    private static final Pattern TEXT_NAME = Pattern.compile("(?is).*\\.(jsonl?(\\..*)?|txt|md)(?<!\\.zst|\\.gz)");

    /** The file with this stamp, and whatever journals it has now. */
    static SourceFile of(Source source, RelativePath path, Rule rule, FileStat stat) throws DiskException {
        List<SourceFile> journals = new ArrayList<>();
        if (stat.isRegular() && isDatabaseName(path.text())) {
            for (String suffix : JOURNAL_SUFFIXES) {
                RelativePath journal = new RelativePath(path + suffix);
                FileStat.ifPresent(journal.in(source.folder()))
                        .filter(FileStat::isRegular)
                        .ifPresent(found -> journals.add(new SourceFile(source, journal, rule, found, List.of())));
            }
        }
        return new SourceFile(source, path, rule, stat, List.copyOf(journals));
    }

    /** The name of the database that a journal of this name would belong to. */
    static Optional<String> databaseOf(String name) {
        for (String suffix : JOURNAL_SUFFIXES) {
            if (name.endsWith(suffix)) {
                return Optional.of(name.substring(0, name.length() - suffix.length()))
                        .filter(SourceFile::isDatabaseName);
            }
        }
        return Optional.empty();
    }

    /** The same file as it looks now. */
    public SourceFile refreshed() throws DiskException {
        return of(source, path, rule, FileStat.of(location()));
    }

    public Path location() {
        return path.in(source.folder());
    }

    public boolean isDatabase() {
        return stat.isRegular() && isDatabaseName(path.text());
    }

    /** Whether only some of its rows may be kept. */
    public boolean isExtracted() {
        return rule.ruleClass() == RuleClass.EXTRACTED;
    }

    /** Whether it may be kept only without the passwords in its URLs. */
    public boolean isRedacted() {
        return rule.ruleClass() == RuleClass.REDACTED;
    }

    public boolean isTextTranscript() {
        return rule.ruleClass() == RuleClass.TRANSCRIPT && hasTextName();
    }

    boolean hasTextName() {
        return TEXT_NAME.matcher(path.name()).matches();
    }

    /** The file, then its journals. */
    public List<SourceFile> parts() {
        return Stream.concat(Stream.of(this), journals.stream()).toList();
    }

    /** The bytes to be kept, as far as its stamps tell. */
    public long size() {
        return stat.isLink() || isExtracted()
                ? 0
                : parts().stream().mapToLong(part -> part.stat.size()).sum();
    }

    /** Changes whenever the content may have. It is the bare stamp only where no rule can turn against the file. */
    public String fingerprint() {
        if (isExtracted()) {
            // SQLite sets a WAL's owner when root reads it, which moves its ctime.
            return stat.text()
                    + journals.stream()
                            .map(one -> ", " + one.stat.size() + " " + one.stat.modified())
                            .collect(Collectors.joining());
        }
        String stats = journals.isEmpty()
                ? stat.text()
                : parts().stream().map(part -> part.stat.text()).collect(Collectors.joining(", "));
        return rule.ruleClass() == RuleClass.YOUR_INCLUSION ? stats + " included" : stats;
    }

    public static boolean isDatabaseName(String name) {
        return name.endsWith(".db") || name.endsWith(".sqlite") || name.endsWith(".sqlite3") || name.endsWith(".vscdb");
    }
}
