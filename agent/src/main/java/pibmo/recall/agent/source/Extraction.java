package pibmo.recall.agent.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.disk.RunningHash;

/**
 * Lists the rows to take from a database that must never be copied whole. Each conversation's rows go to one file, its
 * extract, at {@code <database>.extract/<conversation>.jsonl}.
 *
 * @param tables the first has a row for each conversation that the client lists
 * @param leftOut the other tables that are known. Any further one is left out too, and reported
 */
public record Extraction(List<Table> tables, Set<String> leftOut) {
    /** For a pattern over paths: what follows a database's name, up to the conversation's. */
    public static final String FOLDER = "\\.extract/";

    private static final String SUFFIX = ".extract/";
    private static final int LONGEST_NAME = 120;

    /**
     * Some rows of one table. All but the name are SQL expressions over a row.
     *
     * @param scope true for the rows to take
     * @param conversation gives the id of a row's conversation
     * @param ofOne true for the rows in scope of the conversation {@code ?1}, by way of an index
     * @param key tells a row from the others in its table
     * @param order a text or number by which the rows of all tables are sorted in an extract
     * @param stamp a whole number that changes with most changes of a row, or 0
     * @param size about its bytes, without reading them
     * @param required whether a database without the table no longer fits
     */
    public record Table(
            String name,
            String scope,
            String conversation,
            String ofOne,
            String key,
            String order,
            String stamp,
            String size,
            boolean required) {
        /** All rows of a table in which an indexed column names the conversation. */
        public static Table of(
                String name, String conversation, String key, String order, String stamp, String content) {
            return new Table(
                    name,
                    "1",
                    conversation,
                    conversation + " = ?1",
                    key,
                    order,
                    stamp,
                    "octet_length(" + content + ")",
                    true);
        }

        public Table optional() {
            return new Table(name, scope, conversation, ofOne, key, order, stamp, size, false);
        }
    }

    public static RelativePath pathOf(RelativePath database, String conversation) {
        String name = URLEncoder.encode(conversation, UTF_8).replace(".", "%2E").replace("*", "%2A");
        if (name.isEmpty() || name.length() > LONGEST_NAME) {
            name = RunningHash.digits(conversation.getBytes(UTF_8), 32);
        }
        return new RelativePath(database + SUFFIX + name + ".jsonl");
    }

    /** Nothing unless the path is an extract's. */
    public static Optional<RelativePath> databaseOf(RelativePath extract) {
        int end = extract.text().lastIndexOf(SUFFIX);
        return Optional.of(extract.text().substring(0, Math.max(0, end)))
                .filter(SourceFile::isDatabaseName)
                .map(RelativePath::new);
    }
}
