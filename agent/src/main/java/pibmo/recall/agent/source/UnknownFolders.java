package pibmo.recall.agent.source;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import pibmo.recall.agent.disk.NameBytes;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.host.Host;

/** Adds up the files that are kept only because no rule knows them, since a client's next large download will be such. */
public final class UnknownFolders {
    public static final long LARGE = 100_000_000;

    /** A folder, or a single file, with more than {@link #LARGE} bytes. */
    public record Large(Source source, RelativePath path, long bytes) {
        public String location() {
            return NameBytes.textOf(path.in(source.folder()));
        }

        /** The pattern that names it. Patterns have no escapes, so {@code ?} stands for their special characters. */
        public String pattern() {
            return source.name() + "/" + path.text().replaceAll("[*{}]|\\s$", "?");
        }
    }

    private final Source source;
    private final Rules rules;
    private final Map<RelativePath, Long> bytesByFolder = new TreeMap<>();

    public UnknownFolders(Source source, Host host) {
        this.source = source;
        this.rules = new Rules(source, new UserRules(List.of(), List.of()), host);
    }

    public void add(SourceFile file, long bytes) {
        if (file.rule().ruleClass() == RuleClass.EVERYTHING_ELSE) {
            bytesByFolder.merge(rules.unknownPartOf(file.path()), bytes, Long::sum);
        }
    }

    public List<Large> large() {
        return bytesByFolder.entrySet().stream()
                .filter(folder -> folder.getValue() > LARGE)
                .map(folder -> new Large(source, folder.getKey(), folder.getValue()))
                .toList();
    }
}
