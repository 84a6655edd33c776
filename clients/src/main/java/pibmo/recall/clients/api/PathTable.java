package pibmo.recall.clients.api;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import pibmo.recall.agent.disk.RelativePath;

/**
 * Tells a file's role from patterns over its path; the first that matches decides. A pattern may have the groups
 * {@code id}, {@code identity} and {@code project}.
 */
public record PathTable(List<Row> rows) {
    public static final String UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

    /** One kind of file. */
    public record Row(FileRole.Holds holds, FileRole.Part part, boolean needsHeader, Pattern path) {
        /** For a kind of file whose path does not settle its conversation. */
        public Row byHeader() {
            return new Row(holds, part, true, path);
        }

        private String group(Matcher match, String name) {
            return path.pattern().contains("(?<" + name + ">") ? Objects.toString(match.group(name), "") : "";
        }
    }

    public PathTable(Row... rows) {
        this(List.of(rows));
    }

    public static Row row(FileRole.Holds holds, FileRole.Part part, String path) {
        return new Row(holds, part, false, Pattern.compile(path, Pattern.DOTALL));
    }

    public FileRole classify(RelativePath path) {
        return classify(path, path.text());
    }

    /** Matches only {@code inner}, the end of the path. */
    public FileRole classify(RelativePath path, String inner) {
        for (Row row : rows) {
            Matcher match = row.path.matcher(inner);
            if (match.matches()) {
                return new FileRole(
                        path,
                        row.holds,
                        row.part,
                        row.group(match, "id"),
                        row.needsHeader,
                        row.group(match, "identity"),
                        row.group(match, "project"));
            }
        }
        return new FileRole(path, FileRole.Holds.NOTHING, FileRole.Part.NONE, "", false, "", "");
    }
}
